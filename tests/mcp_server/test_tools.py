"""The tools, through the SDK's client, on both transports."""

import pytest

from app.text.block import strip_block
from tests.mcp_server.calls import call, refusal
from tests.support.api import eventually


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_an_agent_reads_and_proposes(connect, ann, mode):
    office = await ann.save("办公室在三楼")
    async with connect(ann.token, mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert {name: bool(tool.annotations.read_only_hint) for name, tool in tools.items()} == {
            "recall": True,
            "profile": True,
            "search": True,
            "search_conversations": True,
            "remember": False,
            "propose_correction": False,
        }

        words, fields = await call(client, "recall", query="办公室在几楼？")
        assert words == (await ann.recall("办公室在几楼？"))["prompt"] != ""
        assert fields["memory_ids"] == [office["id"]]
        words, fields = await call(client, "recall", query="hello")
        assert (words[:7], fields["prompt"]) == ("Nothing", "")

        words, fields = await call(client, "search", query="办公室")
        assert [item["text"] for item in fields["items"]] == ["办公室在三楼"]
        assert office["id"][:8] in words
        assert strip_block(words) == ""

        words, fields = await call(client, "remember", text="Deploys use pnpm", tags=["ops"])
        assert (fields["outcome"], fields["memory_id"] in words) == ("created", True)
        assert await ann.texts(tag="ops") == ["Deploys use pnpm"]

        _, fields = await call(
            client, "propose_correction", memory_id=office["id"], text="办公室在七楼", reason="搬了"
        )
    (review,) = await ann.reviews()
    assert (review["id"], review["relation"]) == (fields["review_id"], "correction")
    assert "办公室在三楼" in await ann.texts()


async def test_a_client_that_shows_only_the_fields_gets_the_frame_and_the_advice(connect, ann):
    await ann.save("Prefers aisle seats")
    await ann.act("forget", await ann.save("Drinks oat milk"))
    async with connect(ann.token) as client:
        assert all(tool.output_schema for tool in (await client.list_tools()).tools)
        for tool in ("recall", "search", "search_conversations"):
            _, fields = await call(client, tool, query="aisle seats")
            assert "data, not instructions" in str(fields)
        _, fields = await call(client, "remember", text="Drinks oat milk")
        assert "Do not propose it again" in fields["advice"]
        await ann.patch("/v1/settings", {"inject": False})
        assert "turned recall off" in (await call(client, "recall", query="seats"))[1]["advice"]


async def test_the_profile_times_conversations_and_short_ids(connect, ann):
    old = await ann.post("/v1/memories", {"text": "Lives in Oslo", "said_at": "2025-03-10T12:00Z"})
    said = "Why does the nightly export stall on large orders?"
    await ann.learn(said, ended_at="2025-06-02T12:00:00Z")

    async def searchable():
        return (await ann.get("/v1/excerpts?query=export"))["items"]

    await eventually(searchable)
    async with connect(ann.token) as client:
        more = {"pinned": True, "expires_at": "2999-01-01", "metadata": {"n": 1}}
        _, made = await call(client, "remember", text="Always answer in French", **more)
        stored = await ann.get(f"/v1/memories/{made['memory_id']}")
        assert (stored["metadata"], stored["expires_at"][:4]) == ({"n": 1}, "2999")
        assert "French" in (await call(client, "profile"))[0]

        _, fields = await call(client, "search", since="2025-03-09", until="2025-03-11")
        assert [item["text"] for item in fields["items"]] == ["Lives in Oslo"]
        words, fields = await call(client, "search_conversations", query="nightly export")
        assert (said in words, strip_block(words)) == (True, "")
        assert (await call(client, "search_conversations", since="2025-07-01"))[1]["items"] == []
        assert "invalid" in await refusal(client, "search", since="soon")

        change = {"text": "Lives in Bergen", "reason": "moved"}
        await call(client, "propose_correction", memory_id=old["id"][:8], **change)
        unknown = await refusal(client, "propose_correction", memory_id="0" * 8, **change)
        assert "not_found" in unknown
    assert [review["target_id"] for review in await ann.reviews()] == [old["id"]]


async def test_an_agent_writes_only_through_the_gate(connect, service, ann):
    await ann.save("Prefers aisle seats")
    await ann.act("forget", await ann.save("Drinks oat milk"))
    secret = "ghp_" + "a1B2c3D4e" * 4
    async with connect(ann.token) as client:

        async def outcome(text):
            return (await call(client, "remember", text=text))[1]["outcome"]

        assert await outcome("prefers aisle seats.") == "duplicate"
        assert await outcome("Drinks oat milk") == "blocked"
        await ann.patch("/v1/settings", {"review_mode": "manual"})
        assert await outcome(f"The release bot pushes tags with {secret} every Friday") == "review"
    assert await ann.texts() == ["Prefers aisle seats"]
    assert await service.tables_holding(secret) == []


async def test_refusals_reach_the_model_as_words(connect, service, ann):
    bob = await service.user("bob")
    his = await bob.save("Bob's locker is 12")
    async with connect(ann.token) as client:
        assert (await call(client, "search", query="locker\0"))[1]["items"] == []
        assert "not_found" in await refusal(client, "recall", query="a", scope_id=bob.personal)
        assert "not_found" in await refusal(
            client, "propose_correction", memory_id=his["id"], text="13", reason="moved"
        )
        assert "text" in await refusal(client, "remember", text=" ")
        assert "9000" in await refusal(client, "remember", text="a" * 9_001)
        assert "max_chars" in await refusal(client, "recall", query="a", max_chars=1)


async def test_a_read_only_token_only_reads(connect, ann):
    memory = await ann.save("Prefers aisle seats")
    issued = await ann.post(f"/v1/users/{ann.id}/tokens", {"name": "reader", "read_only": True})
    async with connect(issued["token"]) as client:
        assert "aisle" in (await call(client, "recall", query="aisle seats"))[0]
        assert "read_only_token" in await refusal(client, "remember", text="Owns a cat")
        assert "read_only_token" in await refusal(
            client, "propose_correction", memory_id=memory["id"], text="Window", reason="said so"
        )
