import shutil

import httpx
import pytest

from app.server.lifecycle import running_workers
from app.services.index import collections
from tests.support.api import eventually
from tests.support.endpoints import EMBEDDINGS

NOTES = [f"Shelf {word} holds the spare cables" for word in "abcdefghijkl"]


async def points(service):
    (collection,) = await collections.of_this_model(service.runtime)
    return await service.runtime.index.count(collection.name)


async def with_vectors(user, query):
    explained = await user.post("/v1/tools/recall", {"query": query})
    return sorted(c["text"] for c in explained["candidates"] if c["similarity"] is not None)


@pytest.fixture
async def filled(start):
    service = await start(**EMBEDDINGS)
    await (await service.user("ann")).import_entries(NOTES)
    await service.indexed()
    return service


async def test_without_a_model_the_index_is_not_configured(service, ann):
    assert (await ann.get("/v1/index"))["state"] == "not_configured"
    await service.admin.post("/v1/index/rebuild", expect=409)


async def test_old_text_is_never_returned_while_the_index_is_behind(start):
    service = await start(**EMBEDDINGS, run_workers=False)
    ann = await service.user("ann")
    corrected, forgotten = await ann.save("办公室在三楼"), await ann.save("办公室的仓库在三楼")
    async with running_workers(service.runtime):
        await service.indexed()
    await ann.patch(f"/v1/memories/{corrected['id']}", {"text": "办公室在七楼"})
    await ann.act("forget", forgotten)
    for _ in ("behind", "rebuilding"):
        answer = await ann.recall("办公室在三楼", min_score=0)
        assert [item["text"] for item in answer["items"]] == ["办公室在七楼"]
        assert "三楼" not in str(answer)
        await service.admin.post("/v1/index/rebuild")


async def test_stale_points_do_not_use_up_the_places(start):
    service = await start(**EMBEDDINGS, run_workers=False)
    ann = await service.user("ann")
    await ann.import_entries([f"printer toner {n}" for n in range(150)])
    stale = [memory["id"] for memory in (await ann.get("/v1/memories", limit=200))["items"]]
    await ann.save("Shares no word with the query")
    async with running_workers(service.runtime):
        await service.indexed()
    await ann.post("/v1/memories/batch", {"action": "forget", "ids": stale})
    assert await points(service) == 151
    assert await with_vectors(ann, "printer toner") == ["Shares no word with the query"]


@pytest.mark.parametrize("change", [{"dimensions": 32}, {"seed": 1}])
async def test_another_model_under_the_same_name_is_noticed(start, filled, endpoints, change):
    vars(endpoints.embeddings).update(change, inputs=[])
    service = await start(**EMBEDDINGS, run_workers=False)
    ann = await service.user("ann")
    assert (await service.index_in("building"))["pending"] == len(NOTES)
    assert await ann.recalled("spare cables")
    async with running_workers(service.runtime):
        assert (await service.indexed())["progress"] == 1
    assert set(NOTES) <= set(endpoints.embeddings.inputs)
    assert await with_vectors(ann, "cables") == NOTES


@pytest.mark.parametrize("harm", ["none", "deleted", "not closed", "of 0.1.0", "overwritten"])
async def test_a_lost_index_is_refilled_without_the_model(start, filled, endpoints, tmp_path, harm):
    folder = tmp_path / "data" / "vectors"
    await start(**EMBEDDINGS, data_dir=tmp_path / "elsewhere", run_workers=False)
    if harm == "deleted":
        shutil.rmtree(folder)
    elif harm == "not closed":
        next(folder.glob("*/closed-cleanly")).unlink()
    elif harm == "of 0.1.0":
        next(folder.glob("*/closed-cleanly")).write_bytes(b"")
    elif harm == "overwritten":
        for file in folder.rglob("*.json"):
            file.write_bytes(b"rubbish")
    endpoints.embeddings.inputs.clear()
    service = await start(**EMBEDDINGS)
    await service.indexed()
    assert not set(NOTES) & set(endpoints.embeddings.inputs)
    assert await points(service) == len(NOTES)


async def test_a_rebuild_serves_from_the_old_collection_until_the_switch(start, filled):
    service = await start(**EMBEDDINGS, run_workers=False)
    ann = await service.user("ann")
    await service.indexed()
    (old,) = await collections.of_this_model(service.runtime)
    await ann.post("/v1/index/rebuild", expect=403)
    assert (await service.admin.post("/v1/index/rebuild", expect=202))["state"] == "building"
    assert (await ann.recall("cables"))["notes"] == []
    await ann.save("Saved during the rebuild")
    async with running_workers(service.runtime):
        await service.indexed()
        assert await points(service) == len(NOTES) + 1

        async def dropped():
            return not await service.runtime.index.exists(old.name)

        await eventually(dropped)


async def test_the_index_follows_promotion_erasure_and_deleted_scopes(filled):
    ann = await filled.user("ann")
    team = await ann.team()
    moved = await ann.act("promote", await ann.save("Moves up", team.project))
    await ann.save("Goes with its scope", team.topic)
    erased = await ann.save("Goes for good")
    await filled.indexed()
    await ann.delete(f"/v1/memories/{erased['id']}")
    await ann.delete(f"/v1/scopes/{team.project}", confirm=True)
    await filled.indexed()
    assert await points(filled) == len(await filled.sql("SELECT 1 FROM memory_vectors")) == 13
    assert moved["text"] in await ann.recalled("unrelated", scope_id=team.org, min_score=0)


async def test_an_endpoints_failure_shows_and_clears(filled, endpoints):
    endpoints.embeddings.interfere = lambda texts: httpx.Response(401, text="bad key sk-123")
    await (await filled.user("ann")).save("Waits for the endpoint")
    failed = await filled.index_in("failed")
    assert (failed["pending"], "401" in failed["error"], "sk-123" in failed["error"]) == (
        1,
        True,
        False,
    )
    endpoints.embeddings.interfere = lambda texts: None
    await filled.indexed()
    assert await points(filled) == len(NOTES) + 1


@pytest.mark.parametrize("status", [400, 500])
async def test_one_bad_text_does_not_block_its_batch(filled, endpoints, status):
    endpoints.embeddings.interfere = lambda texts: "poison" in texts and httpx.Response(status)
    await (await filled.user("ann")).import_entries(["before", "poison", "after"])
    await filled.indexed()
    assert await points(filled) == len(NOTES) + 2
