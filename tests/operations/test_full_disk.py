import asyncio

import pytest

from app.db.database import Lock, hold
from app.server.stores import connected
from testkit.small_disk import CannotMount, small_disk
from tests.support.api import eventually

pytestmark = pytest.mark.outages


@pytest.fixture
def disk(tmp_path, banz):
    try:
        with small_disk(tmp_path / "disk", 256) as disk:
            banz.environment["BANZ_DATA_DIR"] = str(disk.folder / "data")
            yield disk
    except CannotMount as error:
        pytest.skip(str(error))


async def test_writes_are_refused_while_reads_go_on_and_then_all_works_again(
    disk, banz, models, owner_at, run
):
    embedder = {"BANZ_EMBEDDING_URL": models.url, "BANZ_EMBEDDING_MODEL": "words"}
    server = await asyncio.to_thread(banz.serve, **embedder)
    owner = owner_at(server)

    async def indexed():
        return (await owner.get("/v1/index"))["state"] == "ready"

    await owner.save("The spare key is under the blue pot")
    await eventually(indexed)
    await owner.import_entries([f"Locker {n} is taken" for n in range(1500)])
    disk.fill()
    assert (await owner.post("/v1/memories", {"text": "More"}, expect=503))["code"] == "disk_full"
    # Whatever filled the disk also takes the room that was held back.
    disk.fill()
    for _ in range(10):
        assert "The spare key is under the blue pot" in await owner.recalled("spare key")
        await asyncio.sleep(0.1)
    assert (await owner.get("/v1/memories"))["total"] == 1501

    disk.make_room()
    await owner.save("More")
    await eventually(indexed)

    for _ in range(2):
        disk.fill()
        await owner.post("/v1/memories", {"text": "Still more"}, expect=503)
    assert await asyncio.to_thread(server.stop) == 0
    disk.fill()
    refused = await run("serve", **embedder)
    assert (refused.returncode, "No space" in refused.stderr) == (1, True)

    disk.make_room()
    owner = owner_at(await asyncio.to_thread(banz.serve, **embedder))
    await eventually(indexed)
    assert (await owner.get("/v1/memories"))["total"] == 1502


async def test_sigterm_is_obeyed_during_the_start(banz, database_url):
    blocked = """SELECT FROM pg_stat_activity
                 WHERE datname = current_database() AND wait_event = 'advisory'"""
    async with connected(database_url, "test") as db, db.transaction() as session:
        await hold(session, Lock.MIGRATION)
        server = banz.start("serve", BANZ_DATABASE_URL=database_url)
        await eventually(lambda: db.fetch(blocked))
        assert await asyncio.to_thread(server.stop) == 0
