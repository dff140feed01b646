"""What a client needs to word a refusal in its own language."""


async def test_each_invalid_field_has_a_code_and_its_bounds(ann):
    body = {"text": " ", "title": "x" * 201, "scope_id": "private words"}
    problem = await ann.post("/v1/memories", body, expect=422)
    faults = {each["field"]: (each["code"], each["params"]) for each in problem["errors"]}
    assert faults["text"] == ("blank", {})
    assert faults["title"][1] == {"max_length": 200}
    assert faults["scope_id"] == ("uuid_parsing", {})
    assert (problem["code"], problem["reason"]) == ("invalid", "invalid_fields")


async def test_a_reason_tells_apart_the_cases_of_one_code(service, ann):
    org, bob = await ann.scope("organization"), await service.user("bob")
    await ann.grant(org, bob, "viewer")
    low = await bob.patch(f"/v1/scopes/{org}", {"name": "Ours"}, expect=403)
    assert (low["code"], low["reason"]) == ("forbidden", "role_too_low")
    assert low["params"] == {"needed": "admin", "held": "viewer"}
    assert (await bob.get("/v1/users", expect=403))["reason"] == "server_admin_only"


async def test_fields_that_had_no_effect_are_named(ann):
    async def ignored(method, path, body=None, **params):
        answer = await ann.send(method, path, body, **params)
        assert answer.is_success, answer.text
        return answer.headers.get("Banz-Ignored")

    assert await ignored("POST", "/v1/recall", {"query": "tea"}) is None
    assert await ignored("GET", "/v1/memories", limit=5, status="active") is None
    assert await ignored("GET", "/v1/memories", limit=5, scope="x") == "scope"
    odd = {"text": "Tea", "owner": 1, "备注\r\nX": 2}
    assert await ignored("POST", "/v1/memories", odd) == "owner, %E5%A4%87%E6%B3%A8%0D%0AX"
    messages = [{"role": "user", "text": "Hi", "mood": "fine"}] * 2
    turn = {"session_id": "s", "turn_id": "1", "messages": messages}
    assert await ignored("POST", "/v1/turns", turn) == "messages.mood"
    many = {"query": "tea"} | {f"{n}{'k' * 500}": 0 for n in range(900)}
    assert len(await ignored("POST", "/v1/recall", many)) < 2_000


async def test_a_body_of_too_many_parts_is_refused_by_a_stated_limit(ann):
    keys = await ann.patch("/v1/settings", dict.fromkeys(map(hex, range(300_000)), 0), expect=422)
    assert (keys["reason"], keys["params"]) == ("too_many_keys", {"limit": 1_000})
    for path in ("/v1/recall", "/mcp"):
        values = await ann.post(path, {"query": "tea", "more": [[0] * 500] * 500}, expect=422)
        assert (values["reason"], values["params"]) == ("too_many_values", {"limit": 100_000})
