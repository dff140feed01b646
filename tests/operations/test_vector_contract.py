"""What the service relies on, asked of every engine. BANZ_TEST_QDRANT_URL adds a real server."""

import os
import warnings
from contextlib import aclosing
from uuid import uuid4

import numpy as np
import pytest
from qdrant_client import AsyncQdrantClient

from app.config import Config
from app.inference.embedder import unit_rows
from app.search.edge import EdgeIndex
from app.search.qdrant import QdrantIndex
from app.search.vector_index import IndexUnavailable, Point
from app.services.index.audit import alike

SIZE = 64
AXES = np.eye(SIZE, dtype=np.float32)
HERE, THERE, ELSEWHERE = uuid4(), uuid4(), uuid4()


@pytest.fixture(params=["edge", "local mode", "double", "server"])
async def index(request, tmp_path, qdrant):
    if request.param == "edge":
        index = EdgeIndex(tmp_path)
    elif request.param == "local mode":
        index = QdrantIndex(AsyncQdrantClient(":memory:"))
    elif request.param == "double":
        index = QdrantIndex.at(qdrant.url, Config(**qdrant.settings))
    elif url := os.environ.get("BANZ_TEST_QDRANT_URL"):
        key = os.environ.get("BANZ_TEST_QDRANT_API_KEY")
        index = QdrantIndex.at(url, Config(qdrant_api_key=key))
    else:
        pytest.skip("BANZ_TEST_QDRANT_URL names no Qdrant server")
    async with aclosing(index):
        yield index


@pytest.fixture
async def name(index):
    name = f"banz-test-{uuid4().hex}"
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Payload indexes have no effect")
        await index.create(name, SIZE)
    yield name
    await index.drop(name)


def point(number, scope, *rows):
    return Point(number, scope, unit_rows(np.array(rows, np.float32)))


async def test_search_gives_the_nearest_first_up_to_the_limit(index, name):
    await index.upsert(name, [point(n, HERE, AXES[0] + n * AXES[1]) for n in (3, 1, 9, 2)])
    assert await index.search(name, AXES[0], [HERE], 3) == [1, 2, 3]


async def test_search_stays_inside_the_scopes(index, name):
    scopes = {1: HERE, 2: THERE, 3: ELSEWHERE}
    await index.upsert(name, [point(n, scope, AXES[0]) for n, scope in scopes.items()])
    assert await index.search(name, AXES[0], [THERE], 10) == [2]
    assert sorted(await index.search(name, AXES[0], [HERE, THERE], 10)) == [1, 2]
    assert await index.search(name, AXES[0], [uuid4()], 10) == []
    assert await index.search(name, AXES[0], [], 10) == []


async def test_the_nearest_piece_counts_and_a_memory_is_found_once(index, name):
    long = point(1, HERE, AXES[1], AXES[2], AXES[0], AXES[0])
    await index.upsert(name, [long, point(2, HERE, AXES[0] + AXES[1])])
    assert await index.search(name, AXES[0], [HERE], 10) == [1, 2]


async def test_many_near_pieces_crowd_out_no_memory_and_all_go_with_theirs(index, name):
    long = point(1, HERE, *[AXES[0]] * 33)
    await index.upsert(name, [long, point(2, HERE, AXES[0] + AXES[1])])
    assert await index.search(name, AXES[0], [HERE], 2) == [1, 2]
    assert [len(one.vectors) for one in await index.scan(name, 0, 1)] == [33]
    await index.delete(name, [1])
    assert await index.search(name, AXES[0], [HERE], 2) == [2]


async def test_upsert_replaces_vectors_and_scope(index, name):
    await index.upsert(name, [point(1, HERE, AXES[0], AXES[2]), point(2, THERE, AXES[0] + AXES[1])])
    await index.upsert(name, [point(1, THERE, AXES[1])])
    assert await index.count(name) == 2
    assert await index.search(name, AXES[0], [HERE], 10) == []
    assert await index.search(name, AXES[0], [THERE], 10) == [2, 1]


async def test_delete_takes_only_what_it_names(index, name):
    await index.upsert(name, [point(n, HERE, AXES[n]) for n in (1, 2)])
    await index.delete(name, [])
    await index.upsert(name, [])
    assert await index.count(name) == 2
    await index.delete(name, [1, 77])
    assert await index.search(name, AXES[1], [HERE], 10) == [2]


async def test_scan_pages_in_order_and_gives_back_what_was_stored(index, name):
    random = np.random.default_rng(0)
    numbers = [10, 2, 2**40, 9, 100]
    stored = {n: point(n, uuid4(), *random.normal(size=(1 + n % 3, SIZE))) for n in numbers}
    await index.upsert(name, list(stored.values()))
    first, rest = await index.scan(name, 0, 3), await index.scan(name, 10, 3)
    assert [one.number for one in first + rest] == sorted(numbers)
    assert all(alike(one, stored[one.number]) for one in first + rest)
    assert await index.scan(name, 2**40, 3) == []


async def test_a_dropped_collection_is_unavailable(index, name):
    assert await index.exists(name)
    await index.drop(name)
    await index.drop(name)
    assert not await index.exists(name)
    for call in (
        lambda: index.search(name, AXES[0], [HERE], 1),
        lambda: index.upsert(name, [point(1, HERE, AXES[0])]),
        lambda: index.delete(name, [1]),
        lambda: index.scan(name, 0, 1),
        lambda: index.count(name),
    ):
        with pytest.raises(IndexUnavailable):
            await call()
