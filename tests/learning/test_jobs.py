import asyncio
import re

import httpx
import pytest

from app.services.jobs import queue, worker
from app.services.learning.gate import Gate, Outdated
from app.services.learning.learn_turn import learn_turn
from tests.support.api import eventually
from tests.support.endpoints import CHAT

FACT = "The staging database is called Heron"


@pytest.fixture
async def service(start, model):
    """With no workers: the tests run jobs themselves."""
    return await start(embedding_model="none", run_workers=False, **CHAT)


async def test_a_job_cancelled_while_it_runs_writes_nothing(service, ann, model):
    model.gate.shut()
    job_id = await ann.say(FACT)
    running = asyncio.ensure_future(worker.run_one(service.runtime))
    await model.gate.reached.wait()
    assert (await ann.get(f"/v1/jobs/{job_id}"))["status"] == "running"
    await ann.post(f"/v1/jobs/{job_id}/cancel")
    model.gate.open()
    await running
    assert ((await ann.job(job_id))["status"], await ann.texts()) == ("cancelled", [])


async def test_a_lost_workers_job_is_finished_once_by_another(service, ann):
    job_id = await ann.say(FACT)
    lost = await worker.take(service.runtime)
    assert not await worker.run_one(service.runtime)
    await service.sql("UPDATE jobs SET due_at = now()")
    assert await worker.run_one(service.runtime)
    with pytest.raises(queue.ClaimLost):
        await learn_turn(service.runtime, lost)
    assert (await ann.job(job_id))["outcomes"]["created"] == 1
    assert await ann.texts() == [FACT]
    await ann.post(f"/v1/jobs/{job_id}/cancel", expect=409)


async def test_a_stopping_worker_hands_its_job_back(service, ann, model):
    model.gate.shut()
    job_id = await ann.say(FACT)
    running = asyncio.ensure_future(worker.run_one(service.runtime))
    await model.gate.reached.wait()
    running.cancel()
    await asyncio.wait([running])
    job = await ann.get(f"/v1/jobs/{job_id}")
    assert (running.cancelled(), job["status"], job["attempts"]) == (True, "queued", 0)


async def test_jobs_wait_for_an_unavailable_model_and_status_says_why(service, ann, model):
    model.wrap = lambda answer: httpx.Response(503, headers={"Retry-After": "600"})
    job_id = await ann.say(FACT)
    for _ in range(worker.MAX_ATTEMPTS + 2):
        await ann.post(f"/v1/jobs/{job_id}/resume")
        await eventually(lambda: worker.run_one(service.runtime))
        assert not await worker.run_one(service.runtime)
    assert (await ann.get(f"/v1/jobs/{job_id}"))["status"] == "queued"
    assert "503" in (await ann.get("/v1/status"))["waiting_reason"]


async def test_a_users_turns_run_in_order_and_hold_up_nobody_else(service, ann):
    bob = await service.user("bob")
    first, _, bobs = await ann.say("One"), await ann.say("Two"), await bob.say("Three")
    taken = [await worker.take(service.runtime) for _ in range(3)]
    assert [claim and str(claim.job_id) for claim in taken] == [first, bobs, None]


async def test_two_workers_learning_one_fact_make_one_memory(service, ann, model):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.project, bob, "editor")
    for user in (ann, bob):
        await user.say(FACT, scope_id=team.topic)
    assert await asyncio.gather(*(worker.run_one(service.runtime) for _ in range(2))) == [True] * 2
    (memory,) = (await ann.get("/v1/memories"))["items"]
    assert (await ann.get(f"/v1/memories/{memory['id']}/sources"))["total"] == 2


async def test_bulk_turns_yield_to_live_ones(service, ann):
    past, live = await ann.say("Long ago", bulk=True), await ann.say("Just now")
    assert str((await worker.take(service.runtime)).job_id) == live
    assert await worker.take(service.runtime, bulk_too=False) is None
    assert str((await worker.take(service.runtime)).job_id) == past


async def test_the_next_job_runs_once_the_one_before_is_cancelled_or_erased(service, ann):
    first = await ann.say("One")
    await ann.say("Two", session_id="other")
    await ann.say(FACT)
    await ann.post(f"/v1/jobs/{first}/cancel")
    await ann.delete("/v1/sessions/other")
    assert await worker.run_one(service.runtime)
    assert await ann.texts() == [FACT]


async def test_claiming_does_not_read_the_jobs_that_wait(service, ann):
    await ann.say(FACT)
    await service.sql("""
        INSERT INTO jobs (id, kind, ordering_key, is_next, bulk, status, attempts, due_at,
            created_at)
        SELECT gen_random_uuid(), 'learn', 'key' || n % 2000, n < 2000, false, 'queued', 0, now(),
            now()
        FROM generate_series(0, 9999) n
    """)
    await service.sql("ANALYZE jobs")
    explain = f"EXPLAIN (ANALYZE, FORMAT TEXT) {queue._CLAIM}"
    plan = "".join(row[0] for row in await service.sql(explain, queue.LEASE, ["learn"], True))
    assert max(map(float, re.findall(r"rows=([\d.]+) loops", plan))) == 1
    assert "Rows Removed" not in plan


async def test_another_kind_of_job_shares_the_queue_but_not_the_list(service, ann, monkeypatch):
    async def double(runtime, claim):
        async with runtime.db.transaction() as session:
            await queue.finish(session, claim, result={"n": claim.payload["n"] * 2})

    kind = queue.Kind("double", double)
    monkeypatch.setitem(worker.KINDS, kind.name, kind)
    async with service.runtime.db.transaction() as session:
        await queue.enqueue(session, kind, "any", {"n": 2})
    assert await worker.run_one(service.runtime)
    assert [tuple(row) for row in await service.sql("SELECT status, result FROM jobs")] == [
        ("succeeded", {"n": 4})
    ]
    assert (await ann.get("/v1/jobs"))["items"] == []


@pytest.mark.parametrize(
    ("trouble", "code"),
    [(OSError(28, "No space"), "storage_failed"), (Outdated(), "scope_busy")],
)
async def test_passing_trouble_is_counted_and_costs_no_second_extraction(
    service, ann, model, monkeypatch, trouble, code
):
    async def commit(*_):
        raise trouble

    job_id = await ann.say(FACT)
    with monkeypatch.context() as broken:
        broken.setattr(Gate, "commit", commit)
        for attempt in range(1, worker.PATIENT_ATTEMPTS + 1):
            await service.sql("UPDATE jobs SET due_at = now()")
            assert await worker.run_one(service.runtime)
            job = await ann.get(f"/v1/jobs/{job_id}")
            assert (job["attempts"], job["last_error_code"]) == (attempt, code)
            if attempt == worker.PATIENT_ATTEMPTS - 1:
                assert not await worker.run_one(service.runtime)
    assert job["status"] == "failed"
    await ann.post(f"/v1/jobs/{job_id}/resume")
    assert await worker.run_one(service.runtime)
    assert (await ann.texts(), len(model.requests)) == ([FACT], 1)
