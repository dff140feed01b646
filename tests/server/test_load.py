"""Rate limits, overload, and fairness between users."""

import asyncio
from contextlib import asynccontextmanager

from tests.support.api import eventually


@asynccontextmanager
async def scope_locked(service, scope_id):
    """As it is during an import."""
    connection = await service.runtime.db.connect()
    try:
        async with connection.transaction():
            await connection.execute("SELECT FROM scopes WHERE id = $1 FOR NO KEY UPDATE", scope_id)
            yield
    finally:
        await connection.close()


async def writers_waiting(service, number):
    async def waiting():
        blocked = "SELECT FROM pg_stat_activity WHERE datname = current_database()"
        return len(await service.sql(f"{blocked} AND wait_event_type = 'Lock'")) >= number

    await eventually(waiting)


async def test_the_rate_limit_is_each_users_own(start):
    service = await start(embedding_model="none", requests_per_minute=10)
    ann, bob = await service.user("ann"), await service.user("bob")
    answers = [await ann.send("GET", "/v1/me") for _ in range(21)]
    refused = next(answer for answer in answers if answer.status_code == 429)
    assert refused.json()["code"] == "rate_limited"
    assert 1 <= int(refused.headers["Retry-After"]) <= 60
    await bob.get("/v1/me")


async def test_overload_is_refused_at_once_and_passes(start):
    service = await start(embedding_model="none", max_requests=3)
    ann = await service.user("ann")
    async with scope_locked(service, ann.personal):
        saving = asyncio.gather(*(ann.save(f"Note {n}") for n in range(3)))
        await writers_waiting(service, 3)
        refused = await ann.send("GET", "/v1/me")
        assert (refused.status_code, refused.json()["code"]) == (503, "overloaded")
        assert "Retry-After" in refused.headers
        assert (await service.http.get("/readyz")).status_code == 200
    await saving
    await ann.get("/v1/me")


async def test_one_users_import_and_waiting_writes_do_not_starve_another(service, ann):
    bob = await service.user("bob")
    async with scope_locked(service, ann.personal):
        stuck = asyncio.gather(
            ann.import_entries(["Imported"]), *(ann.save(f"Note {n}") for n in range(40))
        )
        await writers_waiting(service, 9)
        await bob.import_entries(["Bob's import"])
        await bob.save("Bob's save")
        assert len(await bob.searched("bob")) == 2
        assert await ann.texts() == []
    await stuck
    assert len(await ann.texts()) == 41
