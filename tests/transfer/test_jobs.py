"""An import as a job."""

import pytest

from app.services.jobs import worker
from app.services.memories import writes
from app.services.transfer import reading

FILE = b"- walrus one\n- walrus two\n- walrus three\n"


@pytest.fixture
async def service(start):
    return await start(embedding_model="none", run_workers=False)


async def started(user, file=FILE, fingerprint=None, **options):
    fingerprint = (
        fingerprint or (await user.post("/v1/import/preview", content=file))["fingerprint"]
    )
    job = await user.post("/v1/import/jobs", content=file, fingerprint=fingerprint, **options)
    return f"/v1/import/jobs/{job.get('id')}"


async def waiting_files(service):
    return await service.sql("SELECT 1 FROM job_files")


def between_batches(monkeypatch, step):
    add = writes.add

    async def add_after_the_step(*arguments):
        await step()
        return await add(*arguments)

    monkeypatch.setattr(reading, "_BATCH_ENTRIES", 1)
    monkeypatch.setattr(writes, "add", add_after_the_step)


async def test_it_reports_progress_and_shows_nothing_until_it_ends(service, ann, monkeypatch):
    path, seen = await started(ann, expect=202), []

    async def look():
        job = await ann.get(path)
        seen.append((job["status"], job["done"], job["total"], await ann.texts()))

    between_batches(monkeypatch, look)
    assert await worker.run_one(service.runtime)
    assert seen == [("running", 0, None, []), ("running", 1, 3, []), ("running", 2, 3, [])]
    job = await ann.get(path)
    assert (job["status"], job["done"], job["result"]["new"]) == ("succeeded", 3, 3)
    assert len(await ann.texts()) == 3
    assert not await waiting_files(service)
    await ann.post(f"{path}/cancel", expect=409)
    await (await service.user("bob")).get(path, expect=404)


async def test_cancelled_midway_it_leaves_nothing(service, ann, monkeypatch):
    path, steps = await started(ann), []

    async def cancel_at_the_second():
        steps.append(await ann.post(f"{path}/cancel") if steps else None)

    between_batches(monkeypatch, cancel_at_the_second)
    await worker.run_one(service.runtime)
    assert (await ann.get(path))["status"] == "cancelled"
    assert await service.tables_holding("walrus") == []
    assert not await waiting_files(service)


@pytest.mark.parametrize(
    ("file", "code"),
    [(FILE, "fingerprint_mismatch"), (b'[{"text": "a", "created_at": "walrus"}]', "bad_date")],
)
async def test_a_failed_job_keeps_no_text(service, ann, file, code):
    path = await started(ann, file, "stale", name="walrus.txt")
    await worker.run_one(service.runtime)
    job = await ann.get(path)
    assert (job["status"], job["error_code"]) == ("failed", code)
    assert await service.tables_holding("walrus") == []
    assert not await waiting_files(service)


async def test_erasing_drops_a_waiting_file(service, ann):
    memory = await ann.save("walrus one")
    path = await started(ann)
    await ann.delete(f"/v1/memories/{memory['id']}")
    assert not await waiting_files(service)
    await worker.run_one(service.runtime)
    assert (await ann.get(path))["error_code"] == "file_dropped"


async def test_a_retry_is_one_job_and_a_user_has_few(ann):
    once = {"headers": {"Idempotency-Key": "k"}}
    assert await started(ann, **once) == await started(ann, **once)
    for status in (202, 202, 429):
        await started(ann, expect=status)
