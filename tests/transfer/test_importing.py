"""Preview, import and export through the API."""

import asyncio
import json
import re
from uuid import UUID

import httpx
import pytest

from app import limits
from app.schemas.settings import Settings
from app.search.vector_index import unpack_vectors
from app.services.access import Caller, load_access
from app.services.memories import writes
from app.services.transfer import export
from tests.support.endpoints import EMBEDDINGS
from tests.transfer.files import SAMPLES, as_bytes, folder


async def exported(user):
    return (await user.send("GET", "/v1/export")).content


async def preview(user, file, /, **options):
    return await user.post("/v1/import/preview", content=as_bytes(file), **options)


async def lived_in(user):
    edited = await user.save(
        "办公室在三楼", tags=["办公", "a, b"], pinned=True, metadata={"floor": 3}
    )
    await user.patch(f"/v1/memories/{edited['id']}", {"text": "办公室在七楼", "reason": "搬了"})
    times = {"said_at": "2026-01-02T03:04:05Z", "expires_at": "2026-06-01T00:00:00Z"}
    await user.patch(
        f"/v1/memories/{edited['id']}", times | {"pinned": False, "metadata": {"a": ""}}
    )
    await user.act("forget", await user.save("Drinks oat milk", title="Milk"))
    await user.save('  Cafe\u0301 😀\r\n\t"quoted" \\ \u2028 @{x}  ')
    await user.import_file(as_bytes(SAMPLES["note.md"]))


@pytest.mark.parametrize(
    ("file", "kind", "total"),
    [
        (SAMPLES["export.json"], "banz-memory", 2),
        (SAMPLES["mem0.json"], "mem0", 2),
        (SAMPLES["graph.jsonl"], "mcp-memory", 4),
        (SAMPLES["note.md"], "note", 1),
        (SAMPLES["list.md"], "list", 4),
        (folder({"a.md": SAMPLES["note.md"]}), "banz-notes", 1),
    ],
    ids=["export", "mem0", "graph", "note", "list", "folder"],
)
async def test_each_kind_is_previewed_then_imported_once(ann, file, kind, total):
    seen = await preview(ann, file)
    assert (seen["format"], seen["total"], seen["new"]) == (kind, total, total)
    assert json.loads(await exported(ann))["memories"] == []

    assert await ann.import_file(as_bytes(file)) == {"total": total, "new": total, "duplicate": 0}
    stored = json.loads(await exported(ann))["memories"]
    assert [m["text"] for m in stored] == [m["text"] for m in seen["sample"]]
    assert stored[0]["text"] in await ann.searched(stored[0]["text"])
    assert (await ann.import_file(as_bytes(file)))["new"] == 0


async def test_ones_own_export_is_nothing_new_and_comes_back_exactly(service, ann):
    await lived_in(ann)
    file = await exported(ann)
    assert await ann.import_file(file) == {"total": 4, "new": 0, "duplicate": 4}

    bob = await service.user("bob")
    await bob.import_file(file)
    assert json.loads(await exported(bob))["memories"] == json.loads(file)["memories"]
    assert await bob.texts(status="forgotten") == ["Drinks oat milk"]


async def test_export_is_personal_only_and_named_by_the_day(ann):
    await ann.save("mine")
    await ann.save("the team's", (await ann.team()).project)
    answer = await ann.send("GET", "/v1/export")
    assert [memory["text"] for memory in answer.json()["memories"]] == ["mine"]
    assert re.search(r'"memories-\d{4}-\d\d-\d\d\.json"', answer.headers["Content-Disposition"])


async def test_export_streams_every_memory_in_order(service, ann):
    wanted = [f"fact {n}" for n in range(1_050)]
    await ann.import_entries(wanted)
    db, user_id = service.runtime.db, UUID(ann.id)
    caller = Caller(user_id, await load_access(db, user_id), Settings())
    chunks = [chunk async for chunk in await export.export_file(db, caller, everything=False)]
    assert [m["text"] for m in json.loads(b"".join(chunks))["memories"]] == wanted
    assert max(map(len, chunks)) < sum(map(len, chunks)) / 4


async def test_an_older_export_revives_nothing_forgotten_or_erased(service, ann):
    forgotten, reworded, erased = [await ann.save(text) for text in ("one", "two", "the secret")]
    older = await exported(ann)
    await ann.patch(f"/v1/memories/{reworded['id']}", {"text": "two, reworded"})
    await ann.act("forget", forgotten)
    await ann.act("forget", reworded)
    await ann.delete(f"/v1/memories/{erased['id']}")

    assert (await ann.import_file(older))["new"] == 0
    assert (await ann.import_file(b"- The Secret.\n- ONE"))["new"] == 0
    assert await ann.texts() == []
    assert await service.tables_holding("the secret") == []


async def test_of_twins_in_a_file_the_forgotten_one_counts(ann):
    result = await ann.import_entries(["Tea", "tea.", {"text": "TEA", "status": "forgotten"}])
    assert result == {"total": 3, "new": 1, "duplicate": 2}
    assert await ann.texts() == []


async def test_the_preview_says_what_is_forgotten_and_that_there_are_more(ann):
    await ann.act("forget", await ann.save("fact 0"))
    entries = ["fact 0", {"text": "old", "status": "forgotten"}, *map(str, range(48))]
    seen = await preview(ann, entries)
    assert (seen["total"], seen["more"], seen["forgotten"]) == (50, 40, 2)
    assert [(one["duplicate"], one["status"]) for one in seen["sample"][:3]] == [
        (True, "forgotten"),
        (False, "forgotten"),
        (False, "active"),
    ]


async def test_several_users_memories_are_imported_only_once_one_is_chosen(ann):
    file = as_bytes([{"memory": f"of {name}", "user_id": name} for name in ("lin", "kai")])
    seen = await preview(ann, file)
    assert seen["users"] == [{"id": "lin", "memories": 1}, {"id": "kai", "memories": 1}]
    refused = await ann.post(
        "/v1/import", content=file, fingerprint=seen["fingerprint"], expect=422
    )
    assert refused["reason"] == seen["warnings"][0]["reason"] == "choose_user"
    sent = {"content": file, "fingerprint": (await preview(ann, file, user="kai"))["fingerprint"]}
    await ann.post("/v1/import", **sent, user="lin", expect=409)
    await ann.post("/v1/import", **sent, user="kai")
    assert await ann.texts() == ["of kai"]


async def test_without_said_at_a_text_was_said_when_it_was_written(ann):
    await ann.import_file(as_bytes(SAMPLES["dated.txt"]))
    said = {m["text"]: m["said_at"] for m in (await ann.get("/v1/memories"))["items"]}
    assert said["Moved to Oslo"] == "2026-03-02T00:00:00Z"


async def test_the_fingerprint_binds_user_file_and_outcome(service, ann):
    file = b"- one\n- two\n"
    fingerprint = (await preview(ann, file))["fingerprint"]

    async def refused(user, content):
        answer = await user.post("/v1/import", content=content, fingerprint=fingerprint, expect=409)
        return answer["code"] == "fingerprint_mismatch"

    assert await refused(await service.user("bob"), file)
    assert await refused(ann, b"- one\n- six\n")
    await ann.post("/v1/import", content=file, expect=422)
    await ann.save("unrelated")
    assert (await preview(ann, file))["fingerprint"] == fingerprint
    await ann.save("two")
    assert await refused(ann, file)
    assert await ann.texts() == ["two", "unrelated"]


async def test_two_imports_at_once_write_once(ann):
    file = b"- one\n- two\n"
    sent = {"content": file, "fingerprint": (await preview(ann, file))["fingerprint"]}
    answers = await asyncio.gather(*(ann.send("POST", "/v1/import", **sent) for _ in range(2)))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert await ann.texts() == ["one", "two"]


async def test_a_bad_last_entry_imports_nothing(ann):
    file = as_bytes([{"text": "fine"}, {"text": " "}])
    problem = await ann.post("/v1/import", content=file, fingerprint="any", expect=422)
    assert (problem["code"], problem["detail"][:7]) == ("bad_file", "Entry 2")
    assert problem["params"] == {"line": 1, "entry": 2, "field": "text"}
    assert await ann.texts() == []


async def test_a_failure_midway_imports_nothing(service, ann, monkeypatch):
    add, calls = writes.add, []

    async def add_until_the_database_goes(*arguments):
        if calls:
            raise ConnectionResetError
        calls.append(await add(*arguments))

    monkeypatch.setattr(writes, "add", add_until_the_database_goes)
    file = as_bytes([f"imported fact {n}" for n in range(2_500)])
    fingerprint = (await preview(ann, file))["fingerprint"]
    await ann.post("/v1/import", content=file, fingerprint=fingerprint, expect=503)
    assert calls[0]
    assert await service.tables_holding("imported fact") == []
    assert await service.sql("SELECT 1 FROM postings") == []


async def test_owner_scope_and_id_fields_have_no_effect(service, ann):
    bob, team = await service.user("bob"), await ann.team()
    his = await bob.save("his own")
    claims = {"id": his["id"], "owner": bob.id, "user_id": bob.id, "origin": "manual"}
    await ann.import_entries(
        [
            claims | {"text": "one", "scope_id": bob.personal},
            claims
            | {"text": "two", "scope_id": team.project, "versions": [claims | {"text": "2"}]},
        ]
    )
    memories = (await ann.get("/v1/memories"))["items"]
    assert [(m["scope_id"], m["origin"]) for m in memories] == [(ann.personal, "imported")] * 2
    assert await bob.texts() == ["his own"]


async def test_nul_and_half_an_emoji_in_every_field(ann):
    state = dict.fromkeys(("text", "title", "tags", "reason"), "a\0b\ud83d")
    await ann.import_file(as_bytes([state | {"versions": [state]}]))
    (memory,) = json.loads(await exported(ann))["memories"]
    assert (memory["text"], memory["title"], memory["tags"]) == ("ab", "ab", ["ab"])
    await preview(ann, [{"text": "a", "created_at": "\0\ud83d"}], expect=422)


async def test_a_file_may_be_larger_than_other_bodies_up_to_its_own_limit(ann, monkeypatch):
    file = as_bytes([f"{n} {'a' * 8_000}" for n in range(600)])
    assert len(file) > limits.BODY_BYTES
    assert (await preview(ann, file))["new"] == 600
    monkeypatch.setattr(limits, "IMPORT_BYTES", len(file) - 1)
    assert (await preview(ann, file, expect=413))["code"] == "too_large"


async def test_each_imported_memory_gets_its_own_vector(start, endpoints):
    """The endpoint takes 10 inputs at most, answers out of order, and refuses one text."""
    refusal = httpx.Response(400, json={"error": {"message": "content refused"}})
    endpoints.embeddings.interfere = lambda texts: "poison" in " ".join(texts) and refusal
    service = await start(**EMBEDDINGS)
    ann = await service.user("ann")
    good = [f"subject{n} detail{n}" for n in range(36)]
    await ann.import_entries([*good[:17], "poison pill", *good[17:]])
    await service.indexed()

    stored = await service.sql(
        "SELECT text, vectors FROM memories JOIN memory_vectors ON memory_number = number"
        " WHERE length(vectors) > 0"
    )
    assert sorted(text for text, _ in stored) == sorted(good)
    for text, packed in stored:
        (vector,) = unpack_vectors(packed, endpoints.embeddings.dimensions)
        assert vector @ endpoints.embeddings.vector(text) > 0.99
    assert await ann.recalled("poison pill") == ["poison pill"]
