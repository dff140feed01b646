"""When a memory was said and when it ends, its pin and its metadata."""

import json
from datetime import UTC, datetime, timedelta

import pytest

MARCH = "2025-03-02T08:00:00Z"
FIELDS = {
    "said_at": MARCH,
    "expires_at": "2025-03-10T00:00:00Z",
    "pinned": True,
    "metadata": {"agent": "travel", "nights": 8, "paid": False, "rate": 1.5},
}


def fields_of(memory):
    return {name: memory[name] for name in FIELDS}


def is_now(moment):
    return abs(datetime.fromisoformat(moment) - datetime.now(UTC)) < timedelta(minutes=10)


async def test_they_are_saved_versioned_and_reverted(ann):
    memory = await ann.save("I am in Oslo", **FIELDS)
    assert fields_of(memory) == FIELDS
    assert (memory["expired"], memory["status"]) == (True, "active")

    path = f"/v1/memories/{memory['id']}"
    changed = await ann.patch(path, {"expires_at": None, "pinned": False, "metadata": {}})
    assert fields_of(changed) == {
        "said_at": MARCH,
        "expires_at": None,
        "pinned": False,
        "metadata": {},
    }
    assert (changed["version"], changed["expired"]) == (2, False)
    assert fields_of((await ann.get(f"{path}/versions"))["items"][1]) == FIELDS
    assert fields_of(await ann.post(f"{path}/versions/1/revert")) == FIELDS


async def test_only_another_text_is_said_anew(ann):
    assert is_now((await ann.save("Plain"))["said_at"])
    path = f"/v1/memories/{(await ann.save('I am in Oslo', **FIELDS))['id']}"
    assert fields_of(await ann.patch(path, {"tags": ["trip"], "text": "I am in Oslo."})) == FIELDS
    moved = await ann.patch(path, {"text": "I am in Bergen"})
    assert is_now(moved["said_at"])
    assert fields_of(moved) | {"said_at": MARCH} == FIELDS


@pytest.mark.parametrize(
    "metadata", [{"a": {"b": 1}}, {"a": [1]}, {"a": None}, {"a": "长" * 1_400}, [1]]
)
async def test_metadata_is_flat_and_small(ann, metadata):
    await ann.post("/v1/memories", {"text": "x", "metadata": metadata}, expect=422)
    await ann.get("/v1/memories", metadata=json.dumps(metadata), expect=422)


async def test_lists_are_filtered(ann):
    await ann.save("old", tags=["a"], **FIELDS)
    await ann.save("new", tags=["b"], metadata={"agent": "travel", "nights": "8"})
    await ann.save("bare")

    assert await ann.texts(tags=["a", "b"]) == ["new", "old"]
    assert await ann.texts(metadata='{"agent": "travel"}') == ["new", "old"]
    assert await ann.texts(metadata='{"agent": "travel", "nights": 8}') == ["old"]
    assert await ann.texts(since="2025-03-02", until="2025-03-02") == ["old"]
    assert await ann.texts(since="2025-03-02T08:00:01Z") == ["bare", "new"]
    assert await ann.texts(pinned=True) == await ann.texts(expired=True) == ["old"]
    assert (await ann.get("/v1/memories", expired=False))["total"] == 2
    await ann.get("/v1/memories", metadata="{", expect=422)


async def test_chinese_titles_sort_by_pinyin(ann):
    titles = ["安排", "Bank", "北京", "Éclair", "西安", "先生", "张三"]
    for title in reversed(titles):
        await ann.save(title)
    assert [m["title"] for m in (await ann.get("/v1/memories", sort="title"))["items"]] == titles


async def test_the_server_caps_how_long_conversations_are_kept(start):
    ann = await (await start(embedding_model="none", turn_retention_days=90)).user("ann")
    assert (await ann.get("/v1/settings"))["keep_conversations_days"] == 90
    await ann.patch("/v1/settings", {"keep_conversations_days": 91}, expect=422)
    assert (await ann.patch("/v1/settings", {"keep_conversations_days": 7}))[
        "keep_conversations_days"
    ] == 7


async def test_saving_a_forgotten_text_says_it_anew(ann):
    old = await ann.save("I am in Oslo", said_at="2020-03-01T00:00:00Z", expires_at="2020-03-10")
    await ann.act("forget", old)
    again = await ann.save("I am in Oslo")
    assert (again["id"], again["said_at"]) == (old["id"], again["updated_at"])
    assert await ann.recalled("Oslo") == ["I am in Oslo"]
