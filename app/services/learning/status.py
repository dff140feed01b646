"""How learning stands for one user."""

from sqlalchemy import func
from sqlmodel import col, select

from app.db.tables import Job, Turn
from app.inference.errors import ModelUnavailable
from app.schemas.learning import Status
from app.services.access import Caller
from app.services.index.status import index_status
from app.services.learning import jobs
from app.services.reviews.listing import count_pending
from app.services.runtime import Runtime
from app.vocabulary import JobStatus


async def learning_status(runtime: Runtime, caller: Caller) -> Status:
    own = jobs.visible_to(caller)
    by_status = select(Job.status, func.count()).join(Turn).where(own).group_by(Job.status)
    errors = select(Job).join(Turn).where(own, col(Job.last_error_at).is_not(None))
    newest_error = errors.order_by(col(Job.last_error_at).desc()).limit(1)
    async with runtime.db.transaction() as session:
        counts = dict((await session.execute(by_status)).all())
        latest = await session.scalar(newest_error)
        reviews_pending = await count_pending(session, caller)
    return Status(
        learner=runtime.learners.name,
        learn_from_turns=caller.settings.learn_from_turns,
        turns_waiting=sum(counts.get(status, 0) for status in jobs.WAITING),
        turns_ready=counts.get(JobStatus.SUCCEEDED, 0),
        jobs_failed=counts.get(JobStatus.FAILED, 0),
        reviews_pending=reviews_pending,
        waiting_reason=_waiting_reason(runtime, latest),
        last_error=latest.last_error if latest else None,
        last_error_at=latest.last_error_at if latest else None,
        index=await index_status(runtime),
    )


def _waiting_reason(runtime: Runtime, latest_to_fail: Job | None) -> str | None:
    try:
        runtime.embedding.require()
    except ModelUnavailable as error:
        return str(error)
    if latest_to_fail and latest_to_fail.status in jobs.UNFINISHED:
        return latest_to_fail.last_error
    return None
