from contextlib import aclosing
from uuid import uuid4

import numpy as np
import pytest
from fastapi.responses import HTMLResponse, JSONResponse

from app.config import Config
from app.search.qdrant import QdrantIndex
from app.search.vector_index import IndexUnavailable, Point
from testkit.loopback import free_port
from testkit.qdrant_double import error_reply, reply

POINT = Point(1, uuid4(), np.ones((1, 4), np.float32))


def opened(qdrant, **settings):
    config = Config(**qdrant.settings | settings)
    return aclosing(QdrantIndex.at(config.qdrant_url, config))


async def test_shards_replication_and_the_tenant_index_reach_the_server(qdrant):
    async with opened(qdrant, qdrant_shards=6, qdrant_replication=2) as index:
        await index.create("c", 4)
    made = qdrant.collections["c"]
    assert (made.settings.shard_number, made.settings.replication_factor) == (6, 2)
    assert made.indexes["scope"].is_tenant


async def test_a_wrong_key_is_named_but_not_shown(qdrant):
    async with opened(qdrant, qdrant_api_key="wrong-key") as index:
        with pytest.raises(IndexUnavailable, match="BANZ_QDRANT_API_KEY") as raised:
            await index.exists("c")
    assert "wrong-key" not in str(raised.value)


@pytest.mark.parametrize(
    "answer",
    [
        *(error_reply(status, "No.") for status in (400, 403, 404, 408, 429, 500, 503, 507)),
        error_reply(429, "Rate limiting exceeded", {"Retry-After": "3"}),
        HTMLResponse("<h1>Bad gateway</h1>", 502),
        HTMLResponse("<h1>Sign in</h1>"),
        JSONResponse({}),
    ],
    ids=lambda answer: str(answer.status_code),
)
async def test_every_error_reply_is_unavailable(qdrant, answer):
    qdrant.interfere = lambda request: answer
    async with opened(qdrant) as index:
        for call in (
            lambda: index.exists("c"),
            lambda: index.upsert("c", [POINT]),
            lambda: index.scan("c", 0, 1),
            lambda: index.search("c", POINT.vectors[0], [POINT.scope_id], 1),
        ):
            with pytest.raises(IndexUnavailable):
                await call()


async def test_a_server_that_is_down_is_unavailable(qdrant):
    async with opened(qdrant, qdrant_url=f"http://127.0.0.1:{free_port()}") as index:
        with pytest.raises(IndexUnavailable, match="ConnectError"):
            await index.exists("c")


async def test_a_change_that_qdrant_stopped_waiting_for_is_not_done(qdrant):
    qdrant.interfere = lambda request: reply({"operation_id": 1, "status": "wait_timeout"})
    async with opened(qdrant) as index:
        with pytest.raises(IndexUnavailable):
            await index.upsert("c", [POINT])
        with pytest.raises(IndexUnavailable):
            await index.delete("c", [1])


async def test_a_half_made_collection_is_removed(qdrant):
    qdrant.interfere = lambda r: error_reply(500, "No.") if r.url.path.endswith("/index") else None
    async with opened(qdrant) as index:
        with pytest.raises(IndexUnavailable):
            await index.create("c", 4)
    assert not qdrant.collections


async def test_a_batch_of_long_memories_stays_under_the_request_limit(qdrant):
    vectors = np.random.default_rng(0).normal(size=(32, 1024)).astype(np.float32) / 32
    async with opened(qdrant) as index:
        await index.create("c", 1024)
        await index.upsert("c", [Point(n, POINT.scope_id, vectors) for n in range(64)])
        assert await index.count("c") == 64


async def test_a_400_gives_qdrants_own_cause(qdrant):
    qdrant.interfere = lambda _: error_reply(400, f"Strict mode: limit exceeded ({qdrant.api_key})")
    async with opened(qdrant) as index:
        with pytest.raises(IndexUnavailable, match=r"400\. Strict mode: limit exceeded") as raised:
            await index.exists("c")
    assert qdrant.api_key not in str(raised.value)
