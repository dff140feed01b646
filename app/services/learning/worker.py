"""Running learning jobs. Any number of these may run."""

import asyncio
import logging
from contextlib import suppress

from app import metrics
from app.db.database import is_outage
from app.db.signals import Channel
from app.inference.errors import ModelError, ModelRefused, ModelUnavailable
from app.services.learning import claims
from app.services.learning.claims import Claim, ClaimLost
from app.services.learning.gate import ScopeBusy
from app.services.learning.learn_turn import TurnTextGone, learn_turn
from app.services.runtime import Runtime
from app.vocabulary import JobStatus

LANES = 4
MAX_ATTEMPTS = 3

_POLL_SECONDS = 2
_RENEW_SECONDS = 3
_WAIT_FOR_MODEL_SECONDS = 5
_LONGEST_WAIT_SECONDS = 3_600

log = logging.getLogger(__name__)


async def run(runtime: Runtime) -> None:
    if runtime.embedding.name:
        await runtime.embedding.loaded.wait()
    with runtime.signals.waiter(Channel.JOBS) as waiter:
        while True:
            if not await run_one(runtime):
                await waiter.wait(_POLL_SECONDS)


async def run_one(runtime: Runtime) -> bool:
    """Whether there was a job."""
    claim = await claims.take(runtime.db)
    if claim is None:
        return False
    with suppress(ClaimLost):
        try:
            await _learn_under_lease(runtime, claim)
        except ClaimLost:
            raise
        except (Exception, asyncio.CancelledError) as error:
            try:
                await _settle_failure(runtime, claim, error)
            finally:
                if isinstance(error, asyncio.CancelledError):
                    raise error
    return True


async def _learn_under_lease(runtime: Runtime, claim: Claim) -> None:
    if claim.attempts > MAX_ATTEMPTS + 1:
        raise ModelRefused("Workers stopped again and again while learning from this turn.")
    learning = asyncio.ensure_future(learn_turn(runtime, claim))
    try:
        while not (await asyncio.wait([learning], timeout=_RENEW_SECONDS))[0]:
            async with runtime.db.transaction() as session:
                await claims.renew(session, claim)
        learning.result()
    finally:
        learning.cancel()
        await asyncio.gather(learning, return_exceptions=True)


async def _settle_failure(runtime: Runtime, claim: Claim, error: BaseException) -> None:
    if isinstance(error, ModelError):
        metrics.count_model_error("learn", error)
    uncounted = {"attempts": claim.attempts - 1}
    async with runtime.db.transaction() as session:
        if isinstance(error, asyncio.CancelledError | ScopeBusy) or is_outage(error):
            await claims.put_back(session, claim, 0, **uncounted)
            return
        cause = claims.error_values(_cause(error))
        if isinstance(error, ModelUnavailable):
            seconds = min(error.retry_after or _WAIT_FOR_MODEL_SECONDS, _LONGEST_WAIT_SECONDS)
            await claims.put_back(session, claim, seconds, **uncounted, **cause)
        elif isinstance(error, ModelRefused | TurnTextGone) or claim.attempts >= MAX_ATTEMPTS:
            await claims.finish(session, claim, JobStatus.FAILED, **cause)
        else:
            await claims.put_back(session, claim, claim.attempts - 1, **cause)


def _cause(error: BaseException) -> str:
    """Only our own errors' messages are known to hold no user text."""
    if isinstance(error, ModelError | TurnTextGone):
        return str(error)
    log.error("A learning job failed.", exc_info=error)
    return f"An internal error ({type(error).__name__}); the server's log has more."
