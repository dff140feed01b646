import asyncio
from contextlib import suppress

import asyncpg
import pytest
from sqlalchemy import text

from app.db.database import Database, is_outage
from testkit import postgres_faults
from tests.support.api import eventually
from tests.support.endpoints import EMBEDDINGS


async def assert_unavailable(user):
    answers = await asyncio.gather(
        user.send("POST", "/v1/memories", {"text": "Said during the outage"}),
        user.send("POST", "/v1/recall", {"query": "standup"}),
        user.send("GET", "/v1/memories"),
        user.send("GET", "/readyz"),
    )
    for answer in answers:
        assert (answer.status_code, answer.json()["code"]) == (503, "database_unavailable")
        assert int(answer.headers["Retry-After"]) > 0
    assert (await user.send("GET", "/healthz")).status_code == 200


async def ready_again(user):
    async def ready():
        return (await user.send("GET", "/readyz")).is_success

    await eventually(ready)


async def test_a_stopped_database_is_503_and_then_all_goes_on(start, own_cluster):
    service = await start(database_url=own_cluster.url, **EMBEDDINGS)
    await service.admin.save("The standup is at ten")
    await own_cluster.stop()
    await assert_unavailable(service.admin)

    await own_cluster.start()
    await service.admin.save("The retro is on Friday")
    assert await service.admin.texts() == ["The retro is on Friday", "The standup is at ten"]
    assert (await service.indexed())["total"] == 2


async def test_a_frozen_database_is_503_and_then_all_goes_on(start, own_cluster):
    service = await start(database_url=own_cluster.url, embedding_model="none")
    await service.admin.save("The standup is at ten")
    # So that the requests meet connections that are open already.
    await asyncio.gather(*(service.sql("SELECT pg_sleep(0.2)") for _ in range(8)))
    with postgres_faults.frozen(own_cluster.folder):
        await asyncio.wait_for(assert_unavailable(service.admin), 180)
    await ready_again(service.admin)
    assert await service.admin.recalled("standup") == ["The standup is at ten"]


async def test_a_transaction_ends_when_the_database_freezes_inside_it(own_cluster):
    async def write(db):
        async with db.transaction() as session:
            await session.execute(text("CREATE TABLE half_done ()"))
            with postgres_faults.frozen(own_cluster.folder):
                await session.execute(text("SELECT 1"))

    async with Database(own_cluster.url) as db:
        (error,) = await asyncio.wait_for(asyncio.gather(write(db), return_exceptions=True), 180)
        assert is_outage(error)
        assert await db.fetch("SELECT 1 FROM pg_tables WHERE tablename = 'half_done'") == []


async def test_reads_share_a_single_connection_and_outlive_its_end(database_url):
    async def backend():
        ((process_id,),) = await db.fetch("SELECT pg_backend_pid()")
        return process_id

    async def is_replaced():
        with suppress(OSError, asyncpg.PostgresError, asyncpg.InternalClientError):
            return await backend() != first

    async with Database(database_url, pool_size=1) as db:
        first = await backend()
        assert await asyncio.gather(*(backend() for _ in range(5))) == [first] * 5
        async with db.transaction() as session:
            await session.execute(text(f"SELECT pg_terminate_backend({first})"))
        await eventually(is_replaced)


@pytest.mark.outages
async def test_a_long_statement_on_a_sound_database_is_left_alone(database_url):
    async with Database(database_url) as db:
        assert (await db.fetch("SELECT 7, pg_sleep(5)"))[0][0] == 7


@pytest.mark.outages
async def test_a_lock_that_is_never_released_is_503(start, database_url):
    service = await start(embedding_model="none", database_timeout_seconds=5)
    holder = await asyncpg.connect(database_url)
    try:
        await holder.execute("BEGIN; SELECT FROM scopes FOR UPDATE")
        await service.admin.post("/v1/memories", {"text": "It waits"}, expect=503)
    finally:
        await holder.close()
    assert await service.admin.texts() == []


async def test_the_embedded_database_is_started_again_after_a_kill(banz, owner_at):
    owner = owner_at(banz.serve())
    await owner.save("The standup is at ten")
    postgres_faults.kill(banz.folder / "data" / "postgres")

    async def listed():
        answer = await owner.send("GET", "/v1/memories")
        assert answer.status_code in (200, 503)
        return answer.json().get("items")

    assert [memory["text"] for memory in await eventually(listed)] == ["The standup is at ten"]
