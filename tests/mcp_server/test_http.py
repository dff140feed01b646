"""What is particular to `/mcp`: tokens, hosts and having no sessions."""

import asyncio

from tests.mcp_server.calls import call, refusal
from tests.support.api import User

ACCEPT = {"Accept": "application/json, text/event-stream"}
SEARCH = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "tools/call",
    "params": {"name": "search", "arguments": {"query": "seats"}},
}


async def test_a_missing_unknown_or_expired_token_is_401(service, ann):
    bare = await service.http.post("/mcp", json=SEARCH, headers=ACCEPT)
    assert (bare.status_code, bare.headers["WWW-Authenticate"]) == (401, "Bearer")
    await User(service.http, "unknown").post("/mcp", SEARCH, headers=ACCEPT, expect=401)

    await ann.post("/mcp", SEARCH, headers=ACCEPT)
    await service.sql("UPDATE tokens SET expires_at = now() WHERE user_id = $1", ann.id)
    problem = await ann.post("/mcp", SEARCH, headers=ACCEPT, expect=401)
    assert problem["code"] == "token_expired"


async def test_a_call_needs_no_session_and_no_loopback_name(ann):
    await ann.save("Prefers aisle seats")
    answer = await ann.send("POST", "/mcp", SEARCH, headers=ACCEPT | {"Host": "memory.example"})
    assert "aisle" in answer.json()["result"]["content"][0]["text"]
    assert "Mcp-Session-Id" not in answer.headers


async def test_a_page_of_another_site_is_refused(ann):
    for host, origin, status in [
        ("127.0.0.1:8765", "https://other.example", 403),
        ("127.0.0.1:8765", "http://127.0.0.1:9999", 403),
        ("127.0.0.1:8765", "null", 403),
        ("rebound.example:8765", "http://rebound.example:8765", 403),
        ("127.0.0.1:8765", "http://127.0.0.1:8765", 200),
        ("memory.example", "https://memory.example", 200),
    ]:
        headers = ACCEPT | {"Host": host, "Origin": origin}
        assert (await ann.send("POST", "/mcp", SEARCH, headers=headers)).status_code == status


async def test_the_path_is_exactly_mcp(ann):
    await ann.post("/mcp/mcp", SEARCH, headers=ACCEPT, expect=404)
    await ann.get("/mcp", headers=ACCEPT, expect=405)


async def test_bad_bodies_are_4xx(ann):
    headers = ACCEPT | {"Content-Type": "application/json"}
    for body in (b"{", b"[]", b"\xff", b"[" * 100_000, b" " * 5_000_000):
        answer = await ann.send("POST", "/mcp", content=body, headers=headers)
        assert 400 <= answer.status_code < 500


async def test_callers_at_once_each_see_their_own(over_http, service):
    async def found_by(name):
        user = await service.user(name)
        await user.save(f"{name} prefers aisle seats")
        async with over_http(user.token) as client:
            _, fields = await call(client, "search", query="seats")
        return [item["text"].split()[0] for item in fields["items"]]

    assert await asyncio.gather(found_by("ann"), found_by("bob")) == [["ann"], ["bob"]]


async def test_a_service_is_held_to_its_operations_and_scopes(over_http, service, ann):
    team = await ann.team()
    await ann.save("The team books aisle seats", team.org)
    await ann.save("I like window seats")
    grant = {"organization_ids": [team.org], "operations": ["search_memories"]}
    issued = await service.admin.post("/v1/service-tokens", {"name": "desk", "service": grant})

    async with over_http(issued["token"], **{"Banz-Act-As": "ann"}) as client:
        _, fields = await call(client, "search", query="seats")
        assert [item["text"] for item in fields["items"]] == ["The team books aisle seats"]
        assert "remember_fact" in await refusal(client, "remember", text="a", scope_id=team.org)
    async with over_http(issued["token"]) as client:
        assert "act_as_required" in await refusal(client, "search", query="seats")
