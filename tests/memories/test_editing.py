import asyncio

import pytest


async def test_a_save_is_stored_word_for_word(ann):
    text = "  茶水间门禁每周一重置\n\n  Second line.  "
    saved = await ann.save(text, tags=[" 行政 ", "行政", ""])
    assert saved == await ann.get(f"/v1/memories/{saved['id']}")
    assert (saved["text"], saved["title"]) == (text, "茶水间门禁每周一重置")
    assert (saved["tags"], saved["scope_id"]) == (["行政"], ann.personal)
    assert (saved["origin"], saved["editable_by"], saved["version"]) == ("manual", "owner", 1)


@pytest.mark.parametrize(
    "twin",
    ["用 Redis 缓存, ttl 10 min。", "用ＲＥＤＩＳ缓存，TTL  10 min!", " 用redis 缓存, TTL 10 min "],
)
async def test_the_same_text_is_a_duplicate(ann, twin):
    first = await ann.save("用 Redis 缓存, TTL 10 min")
    problem = await ann.post("/v1/memories", {"text": twin}, expect=409)
    assert (problem["code"], problem["memory_id"]) == ("duplicate", first["id"])


async def test_texts_that_differ_in_more_are_not_the_same(ann):
    for text in ("now here", "nowhere", "1.5 days", "15 days", "C", "C++", "C#", "?", "!"):
        await ann.save(text)
    assert len(await ann.texts()) == 9


async def test_concurrent_saves_of_one_text_make_one_memory(ann):
    saves = [ann.send("POST", "/v1/memories", {"text": "Only once"}) for _ in range(8)]
    assert sorted(a.status_code for a in await asyncio.gather(*saves)) == [201] + [409] * 7


async def test_saving_a_forgotten_text_restores_it(ann):
    first = await ann.save("Lunch is at noon", tags=["food"])
    await ann.act("forget", first)
    again = await ann.save("lunch is at noon.", tags=["time"])
    assert (again["id"], again["status"], again["tags"]) == (
        first["id"],
        "active",
        ["food", "time"],
    )


async def test_changing_only_the_text_keeps_the_rest(ann):
    team = await ann.team()
    before = await ann.save("办公室在三楼", team.project, title="位置", tags=["行政"])
    after = await ann.patch(f"/v1/memories/{before['id']}", {"text": "办公室在七楼"})
    for field in ("title", "tags", "scope_id", "created_at"):
        assert after[field] == before[field]
    assert (after["text"], after["version"]) == ("办公室在七楼", 2)


async def test_a_derived_title_follows_the_text(ann):
    memory = await ann.save("办公室在三楼")
    changed = await ann.patch(f"/v1/memories/{memory['id']}", {"text": "办公室在七楼"})
    assert changed["title"] == "办公室在七楼"


async def test_owner_and_scope_fields_in_an_edit_have_no_effect(service, ann):
    bob = await service.user("bob")
    memory = await ann.save("Mine")
    foreign = {"scope_id": bob.personal, "user_id": bob.id, "status": "forgotten", "version": 9}
    assert await ann.patch(f"/v1/memories/{memory['id']}", foreign) == memory


async def test_every_change_adds_a_version_and_revert_adds_one_too(ann):
    memory = await ann.save("First", tags=["a"])
    path = f"/v1/memories/{memory['id']}"
    await ann.patch(path, {"text": "Second", "tags": [], "reason": "It changed."})
    await ann.act("forget", memory)
    await ann.act("restore", memory)
    reverted = await ann.post(f"{path}/versions/1/revert")
    assert (reverted["text"], reverted["tags"], reverted["version"]) == ("First", ["a"], 5)
    versions = (await ann.get(f"{path}/versions"))["items"]
    actions = [version["action"] for version in versions]
    assert actions == ["reverted", "restored", "forgotten", "corrected", "created"]
    assert (versions[3]["reason"], versions[3]["actor_name"]) == ("It changed.", "ann")
    await ann.post(f"{path}/versions/9/revert", expect=404)


@pytest.mark.parametrize("spelling", ['"1"', "1", 'W/"1"'])
async def test_a_stale_version_is_refused(ann, spelling):
    path = f"/v1/memories/{(await ann.save('First'))['id']}"
    await ann.patch(path, {"text": "Second"}, headers={"If-Match": spelling})
    problem = await ann.patch(path, {"text": "Third"}, headers={"If-Match": spelling}, expect=412)
    assert problem["version"] == 2
    assert (await ann.send("GET", path)).headers["ETag"] == '"2"'


async def test_an_edit_or_revert_onto_a_forgotten_twin_is_refused(ann):
    memory = await ann.save("Old")
    path = f"/v1/memories/{memory['id']}"
    await ann.patch(path, {"text": "New"})
    twin = await ann.act("forget", await ann.save("Old"))
    assert (await ann.patch(path, {"text": "old"}, expect=409))["memory_id"] == twin["id"]
    assert (await ann.post(f"{path}/versions/1/revert", expect=409))["memory_id"] == twin["id"]


async def test_a_forgotten_memory_is_neither_listed_nor_found_until_restored(ann):
    memory = await ann.act("forget", await ann.save("The wifi is called Heron"))
    assert await ann.texts() == await ann.searched("heron") == await ann.recalled("heron") == []
    assert await ann.texts(status="forgotten") == [memory["text"]]
    await ann.act("restore", memory)
    assert await ann.texts() == await ann.searched("heron") == [memory["text"]]


async def test_a_batch_applies_wholly_or_not_at_all(service, ann):
    ids = [(await ann.save(f"Note {n}", tags=["old"]))["id"] for n in range(3)]
    foreign = (await (await service.user("bob")).save("Not ann's"))["id"]
    batch = {"action": "forget", "ids": [*ids, foreign]}
    assert (await ann.post("/v1/memories/batch", batch, expect=404))["ids"] == [foreign]
    assert len(await ann.texts()) == 3

    await ann.post("/v1/memories/batch", {"action": "add_tags", "ids": ids, "tags": ["new"]})
    await ann.post("/v1/memories/batch", {"action": "remove_tags", "ids": ids, "tags": ["old"]})
    done = await ann.post("/v1/memories/batch", {"action": "forget", "ids": ids * 2})
    assert [(m["status"], m["tags"]) for m in done["items"]] == [("forgotten", ["new"])] * 3


async def test_a_batch_names_the_memory_with_too_many_tags(ann):
    full = await ann.save("Full", tags=[str(n) for n in range(32)])
    batch = {
        "action": "add_tags",
        "ids": [(await ann.save("Bare"))["id"], full["id"]],
        "tags": ["x"],
    }
    assert (await ann.post("/v1/memories/batch", batch, expect=422))["ids"] == [full["id"]]
    assert await ann.texts(tag="x") == []


@pytest.mark.parametrize("action", ["forget", "promote"])
async def test_an_empty_batch_selects_nothing(ann, action):
    await ann.save("Stays")
    assert await ann.post("/v1/memories/batch", {"action": action, "ids": []}) == {
        "items": [],
        "changed": [],
    }
    assert await ann.texts() == ["Stays"]


async def test_a_retry_with_its_key_does_nothing_twice(service, ann):
    key = {"Idempotency-Key": "k1"}
    tries = [ann.post("/v1/memories", {"text": "Once"}, headers=key) for _ in range(4)]
    assert len({memory["id"] for memory in await asyncio.gather(*tries)}) == 1
    other = await ann.post("/v1/memories", {"text": "Other"}, headers=key, expect=422)
    assert other["code"] == "idempotency_key_reused"
    await (await service.user("bob")).post("/v1/memories", {"text": "Other"}, headers=key)


async def test_a_batch_names_what_it_changed_and_leaves_what_moved_on(ann):
    mine, theirs, already = [await ann.save(text) for text in ("Tea", "Coffee", "Water")]
    await ann.act("forget", already)
    ids = [mine["id"], theirs["id"], already["id"]]

    forgot = await ann.post("/v1/memories/batch", {"action": "forget", "ids": ids})
    assert set(forgot["changed"]) == set(ids[:2])

    await ann.act("restore", theirs)
    await ann.act("forget", theirs)
    undo = {"action": "restore", "ids": ids[:2], "versions": dict.fromkeys(ids[:2], 2)}
    assert (await ann.post("/v1/memories/batch", undo))["changed"] == [mine["id"]]
    assert await ann.texts() == ["Tea"]
