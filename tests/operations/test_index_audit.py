from uuid import uuid4

import pytest

from app.search.vector_index import Point
from app.services.index import collections
from app.services.index.audit import alike
from testkit.qdrant_double import reply
from tests.support.api import eventually
from tests.support.endpoints import EMBEDDINGS


@pytest.mark.parametrize("engine", ["edge", "server"])
async def test_lost_wrong_and_stray_points_are_mended_without_the_model(
    start, qdrant, endpoints, engine
):
    outside = qdrant.settings if engine == "server" else {}
    service = await start(**EMBEDDINGS, **outside, index_check_seconds=0.1)
    await service.admin.import_entries([f"Locker {n} belongs to team {n % 7}" for n in range(300)])
    await service.indexed()
    index, (collection,) = service.runtime.index, await collections.of_this_model(service.runtime)
    sound = await index.scan(collection.name, 0, 1000)
    embedded = len(endpoints.embeddings.inputs)

    await index.delete(collection.name, [point.number for point in sound[100:260]])
    moved = Point(sound[0].number, uuid4(), sound[0].vectors)
    garbled = Point(sound[-1].number, sound[-1].scope_id, -sound[-1].vectors)
    stray = Point(10**9, sound[0].scope_id, sound[0].vectors)
    await index.upsert(collection.name, [moved, garbled, stray])

    async def mended():
        held = await index.scan(collection.name, 0, 1000)
        return len(held) == len(sound) and all(map(alike, held, sound))

    await eventually(mended)
    assert len(endpoints.embeddings.inputs) == embedded


async def test_a_collection_that_finds_nothing_is_replaced(start, qdrant):
    service = await start(**EMBEDDINGS, **qdrant.settings, index_check_seconds=0.1)
    await service.admin.save("The cat is called Doubao")
    await service.indexed()
    (blind,) = qdrant.collections
    searches = f"/collections/{blind}/points/query/batch"
    qdrant.interfere = lambda r: reply([{"points": []}]) if r.url.path == searches else None

    async def replaced():
        return blind not in qdrant.collections

    await eventually(replaced)
    assert [len(each.points) for each in qdrant.collections.values()] == [1]
