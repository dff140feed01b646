"""Two replicas and two workers, as real processes."""

import asyncio
from functools import partial

import pytest

from app.db.migrate import migrate
from app.server.stores import connected
from tests.support.api import User, eventually


@pytest.fixture
async def shared(banz, new_database, qdrant, models):
    """The processes share an empty database and Qdrant, and no folder."""
    url = await new_database("template0")
    banz.environment |= qdrant.variables | models.variables(models.url)
    banz.environment |= {"BANZ_DATABASE_URL": url, "BANZ_RUN_WORKERS": "false"}
    yield url
    for started in banz.started:
        started.kill()


async def started(process, pattern="Ctrl-C"):
    return await asyncio.to_thread(process.wait_for, pattern)


async def test_replicas_and_workers_start_together_and_agree(banz, shared, owner_at, qdrant):
    replicas = [banz.start("serve"), banz.start("serve")]
    workers = [banz.start("worker"), banz.start("worker")]
    for process in replicas + workers:
        await started(process, "is ready")
        await started(process)
    for replica in replicas:
        replica.url = (await started(replica, r"running at (\S+)"))[1]
    one, two = map(owner_at, replicas)
    assert (await one.get("/v1/me"))["id"] == (await two.get("/v1/me"))["id"]

    # One write sent to both at once happens once.
    new, key = {"text": "The standup is at ten"}, {"Idempotency-Key": "first"}
    saved = await asyncio.gather(
        *(each.post("/v1/memories", new, headers=key) for each in (one, two))
    )
    assert saved[0]["id"] == saved[1]["id"]
    await one.import_entries([f"Locker {n} belongs to team {n % 7}" for n in range(300)])
    assert (await two.learn("I drink oolong tea every morning"))["created"] == 1

    async def indexed():
        return (await one.get("/v1/index"))["state"] == "ready"

    await eventually(indexed)
    # The memories, and the passage of the turn.
    assert [len(each.points) for each in qdrant.collections.values()] == [302 + 1]

    async def recalled_by_meaning(user):
        answer = await user.recall("which team has locker 12", min_score=0)
        return not answer["notes"] and answer["prompt"]

    prompts = [await eventually(partial(recalled_by_meaning, each)) for each in (one, two)]
    assert prompts[0] == prompts[1]

    # What one takes away, the other no longer gives.
    assert new["text"] in await two.recalled(new["text"])
    await one.act("forget", saved[0])
    assert new["text"] not in await two.recalled(new["text"])
    guest = await one.post("/v1/users", {"name": "guest"})
    token = await one.post(f"/v1/users/{guest['id']}/tokens", {"name": "laptop"})
    await User(two.http, token["token"]).get("/v1/me")
    await one.delete(f"/v1/users/{guest['id']}")
    await User(two.http, token["token"]).get("/v1/me", expect=401)

    assert not (banz.folder / "data").exists()
    assert [await asyncio.to_thread(each.stop) for each in replicas + workers] == [0] * 4
    assert not any("Traceback" in each.output for each in replicas + workers)


@pytest.mark.parametrize("end", ["kill", "stop"])
async def test_a_job_whose_worker_ends_is_finished_once_by_another(
    banz, shared, owner_at, models, end
):
    first = banz.start("worker")
    owner = owner_at(await asyncio.to_thread(banz.serve))
    models.chat_answers.clear()
    job_id = await owner.say("I drink oolong tea every morning")

    async def asking_the_model():
        return models.chats_waiting

    await eventually(asking_the_model)
    await asyncio.to_thread(getattr(first, end))
    # A worker that is asked to stop hands its job back; a killed one leaves it to its lease.
    left = await owner.get(f"/v1/jobs/{job_id}")
    assert left["status"] == {"kill": "running", "stop": "queued"}[end]

    models.chat_answers.set()
    banz.start("worker")
    job = await owner.job(job_id)
    assert (job["status"], job["outcomes"]["created"]) == ("succeeded", 1)
    (memory,) = (await owner.get("/v1/memories"))["items"]
    assert (memory["text"], memory["version"]) == ("I drink oolong tea every morning", 1)


async def test_migrations_that_start_in_the_same_instant_run_once(new_database):
    url = await new_database("template0")

    async def start():
        async with connected(url, "test") as db:
            await migrate(db)
            return await db.fetch("SELECT hash_key FROM instance")

    first, *others = await asyncio.gather(*(start() for _ in range(4)))
    assert len(first) == 1
    assert others == [first] * 3
