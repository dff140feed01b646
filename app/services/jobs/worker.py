"""Running jobs. Any number of workers may run."""

import asyncio
import logging
import os
from contextlib import suppress

from app import metrics
from app.db.database import is_outage
from app.db.signals import Channel
from app.errors import Unavailable
from app.inference.errors import ModelError, ModelRefused, ModelUnavailable
from app.services.jobs import queue
from app.services.jobs.queue import Claim, ClaimLost, JobFailed
from app.services.learning.learn_turn import LEARN
from app.services.learning.quoting import QUOTE_STORED_TURNS
from app.services.runtime import Runtime
from app.services.transfer.jobs import IMPORT
from app.vocabulary import JobStatus

KINDS = {kind.name: kind for kind in [LEARN, QUOTE_STORED_TURNS, IMPORT]}
LANES = 4
BULK_LANES = 2
MAX_ATTEMPTS = 3
PATIENT_ATTEMPTS = 6
"""For trouble that may pass by itself, with waits that double from a second."""

_POLL_SECONDS = 2
_RENEW_SECONDS = 3
_WAIT_FOR_MODEL_SECONDS = 5
_LONGEST_WAIT_SECONDS = 3_600

log = logging.getLogger(__name__)


async def run(runtime: Runtime) -> None:
    """Keep up to `LANES` jobs running."""
    running: dict[asyncio.Task[None], Claim] = {}
    with runtime.signals.waiter(Channel.JOBS) as waiter:

        def look_again(ended: "asyncio.Task[None] | asyncio.Task[bool]") -> None:
            waiter.signalled.set()

        loading = asyncio.create_task(runtime.embedding.loaded.wait())
        loading.add_done_callback(look_again)
        try:
            while True:
                running = {task: claim for task, claim in running.items() if not task.done()}
                bulk_too = sum(claim.bulk for claim in running.values()) < BULK_LANES
                if len(running) < LANES and (claim := await take(runtime, bulk_too=bulk_too)):
                    task = asyncio.create_task(_run_and_settle(runtime, claim))
                    task.add_done_callback(look_again)
                    running[task] = claim
                else:
                    await waiter.wait(_POLL_SECONDS)
        finally:
            for each in [loading, *running]:
                each.cancel()
            await asyncio.gather(loading, *running, return_exceptions=True)


async def run_one(runtime: Runtime) -> bool:
    """Whether there was a job."""
    if claim := await take(runtime):
        await _run_and_settle(runtime, claim)
    return claim is not None


async def take(runtime: Runtime, *, bulk_too: bool = True) -> Claim | None:
    loading = runtime.embedding.name and not runtime.embedding.loaded.is_set()
    kinds = [name for name, kind in KINDS.items() if not (loading and kind.needs_embedder)]
    return await queue.take(runtime.db, kinds, bulk_too=bulk_too)


async def _run_and_settle(runtime: Runtime, claim: Claim) -> None:
    try:
        with suppress(ClaimLost):
            await _run_under_lease(runtime, claim)
    except (Exception, asyncio.CancelledError) as error:
        try:
            await _settle_failure(runtime, claim, error)
        except ClaimLost:
            pass
        except Exception as second:
            name = type(second).__name__
            log.warning("A job could not be put back (%s). It runs when its lease ends.", name)
        if isinstance(error, asyncio.CancelledError):
            raise


async def _run_under_lease(runtime: Runtime, claim: Claim) -> None:
    if claim.attempts > PATIENT_ATTEMPTS:
        raise JobFailed("Workers stopped again and again while running this job.")
    work = asyncio.ensure_future(KINDS[claim.kind].run(runtime, claim))
    try:
        while not (await asyncio.wait([work], timeout=_RENEW_SECONDS))[0]:
            async with runtime.db.transaction() as session:
                await queue.renew(session, claim)
        work.result()
    finally:
        work.cancel()
        await asyncio.gather(work, return_exceptions=True)


async def _settle_failure(runtime: Runtime, claim: Claim, error: BaseException) -> None:
    if isinstance(error, ModelError):
        metrics.count_model_error(claim.kind, error)
    async with runtime.db.transaction() as session:
        if isinstance(error, asyncio.CancelledError):
            await queue.put_back(session, claim, 0, counted=False)
            return
        await queue.note_error(session, claim, *_cause(error))
        if isinstance(error, ModelUnavailable):
            seconds = min(error.retry_after or _WAIT_FOR_MODEL_SECONDS, _LONGEST_WAIT_SECONDS)
            await queue.put_back(session, claim, seconds, counted=False)
        elif _may_pass(error) and claim.attempts < PATIENT_ATTEMPTS:
            await queue.put_back(session, claim, 2 ** (claim.attempts - 1))
        elif isinstance(error, ModelRefused | JobFailed) or claim.attempts >= MAX_ATTEMPTS:
            await queue.finish(session, claim, JobStatus.FAILED)
        else:
            await queue.put_back(session, claim, claim.attempts - 1)


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, OSError | Unavailable) or is_outage(error)


def _cause(error: BaseException) -> tuple[str, str]:
    """A message and its code. Only our own errors' messages are known to hold no user text."""
    if isinstance(error, ModelError | JobFailed | Unavailable):
        return str(error), error.reason
    name = type(error).__name__
    if _may_pass(error):
        number = getattr(error, "errno", None)
        detail = f"{name}: {os.strerror(number)}" if number else name
        return f"The database, the disk or the network failed ({detail}).", "storage_failed"
    log.error("A job failed.", exc_info=error)
    return f"An internal error ({name}); the server's log has more.", "internal_error"
