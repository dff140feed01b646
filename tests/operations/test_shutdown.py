import asyncio

import asyncpg
import httpx

from app.db.embedded.cluster import url_of_running
from app.db.embedded.leftovers import processes_of
from testkit import postgres_faults
from tests.support.api import eventually


async def test_requests_under_way_are_finished_and_new_ones_refused(banz, owner_at):
    server, data = banz.serve(), banz.folder / "data"
    owner = owner_at(server)
    polling = asyncio.ensure_future(owner.get("/v1/events", after=10**6, wait_seconds=30))
    holder = await asyncpg.connect(url_of_running(data))
    await holder.execute("BEGIN; SELECT FROM scopes FOR NO KEY UPDATE")
    saving = asyncio.ensure_future(owner.save("Saved while the server was stopping"))
    await eventually(lambda: holder.fetch("SELECT FROM pg_locks WHERE NOT granted"))

    server.process.terminate()

    async def refuses():
        try:
            await owner_at(server).send("GET", "/healthz")
        except httpx.TransportError:
            return True

    await eventually(refuses)
    await holder.close()
    assert (await polling)["items"] == []
    saved = await saving
    assert await asyncio.to_thread(server.process.wait, 120) == 0
    assert not processes_of(data / "postgres")
    assert await owner_at(banz.serve()).texts() == [saved["text"]]


async def test_a_frozen_database_does_not_keep_a_server_from_stopping(banz, owner_at, own_cluster):
    server = banz.serve(BANZ_DATABASE_URL=own_cluster.url)
    await owner_at(server).save("The standup is at ten")
    with postgres_faults.frozen(own_cluster.folder):
        assert await asyncio.to_thread(server.stop) == 0
