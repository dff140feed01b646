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
