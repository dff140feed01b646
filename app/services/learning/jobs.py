"""Learning jobs as their owner sees them. A turn has one job, which can run again."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, func, update
from sqlmodel import col, select

from app.db.database import Session, among
from app.db.tables import Job, Turn, now
from app.errors import Conflict, NotFound
from app.inference.errors import ModelUnavailable
from app.schemas import learning as schemas
from app.services.access import Caller
from app.services.index.status import index_status
from app.services.jobs import queue
from app.services.jobs.queue import UNFINISHED
from app.services.learning import turn_text
from app.services.paging import AnyRow, AnySelect, Order, StoredTime, id_range, paged
from app.services.reviews.listing import count_pending
from app.services.runtime import Runtime
from app.vocabulary import JobStatus, Outcome

WAITING = (*UNFINISHED, JobStatus.FAILED)

_NEWEST_FIRST = Order([col(Job.created_at), col(Job.id)], tuple[StoredTime, UUID], descending=True)


async def list_jobs(session: Session, caller: Caller, asked: schemas.JobQuery) -> schemas.JobPage:
    query = _with_turns(caller)
    if asked.status:
        query = query.where(col(Job.status) == asked.status)
    if asked.session_id:
        query = query.where(col(Turn.session_id) == asked.session_id)
    if asked.id_prefix:
        query = query.where(col(Job.id).between(*id_range(asked.id_prefix)))
    rows, page = await paged(session, query, _NEWEST_FIRST, asked)
    return schemas.JobPage(items=[_present(caller, row) for row in rows], **page)


async def get(session: Session, caller: Caller, job_id: UUID) -> schemas.Job:
    return _present(caller, await _find(session, caller, job_id))


async def resume(session: Session, caller: Caller, job_id: UUID) -> schemas.Job:
    """A job that waits for a model is tried at once."""
    found = await _find(session, caller, job_id)
    if found.Job.status is JobStatus.SUCCEEDED:
        raise Conflict("This job has succeeded already.", code="job_finished")
    if not found.has_text:
        raise Conflict("This job's turn is no longer kept.", code="turn_text_gone")
    await queue_again(session, caller, [job_id])
    return await get(session, caller, job_id)


async def queue_again(session: Session, caller: Caller, job_ids: Sequence[UUID]) -> None:
    if not caller.settings.learn_from_turns:
        raise Conflict("Learning from turns is off in your settings.", code="learning_off")
    these = among(col(Job.id), job_ids)
    # Turns are locked before the queue, as erasing does: changing a job twice would lock its turn.
    turns = select(Turn.id).join(Job).where(these).order_by(col(Turn.id))
    await session.execute(turns.with_for_update(read=True, key_share=True, of=Turn))
    # One that gave nothing has no findings stored, and would pass for a new one.
    gave_nothing = turns.where(Job.status == JobStatus.SUCCEEDED, col(Turn.findings).is_(None))
    ids = (await session.scalars(gave_nothing.with_for_update(key_share=True, of=Turn))).all()
    await session.execute(update(Turn).where(among(col(Turn.id), ids)).values(findings=[]))
    await queue.run_again(session, caller, these)


async def cancel(session: Session, caller: Caller, job_id: UUID) -> schemas.Job:
    await _find(session, caller, job_id)
    await queue.cancel(session, (col(Job.id) == job_id) & col(Job.status).in_(WAITING))
    job = await get(session, caller, job_id)
    if job.status is JobStatus.SUCCEEDED:
        raise Conflict("This job has succeeded already.", code="job_finished")
    return job


async def cancel_unfinished(session: Session, user_id: UUID) -> None:
    learning = (col(Job.user_id) == user_id) & col(Job.turn_id).is_not(None)
    await queue.cancel(session, learning & col(Job.status).in_(UNFINISHED))


def _visible_to(caller: Caller) -> ColumnElement[bool]:
    return (col(Job.user_id) == caller.user_id) & turn_text.visible_to(caller)


def _with_turns(caller: Caller) -> AnySelect:
    has_text = col(Turn.messages).is_not(None).label("has_text")
    query = select(Job, Turn.session_id, Turn.turn_id, Turn.findings)
    query = query.join(Turn).where(_visible_to(caller))
    return query.add_columns(has_text, turn_text.OPENING.label("opening"))


async def _find(session: Session, caller: Caller, job_id: UUID) -> AnyRow:
    query = _with_turns(caller).where(col(Job.id) == job_id)
    if found := (await session.execute(query.execution_options(populate_existing=True))).first():
        return found
    raise NotFound("There is no such job.")


def _present(caller: Caller, row: AnyRow) -> schemas.Job:
    job, counts = row.Job, row.Job.result
    done = counts is not None
    return schemas.Job(
        **job.model_dump() | {"session_id": row.session_id, "turn_id": row.turn_id},
        outcomes={each.value: counts.get(each, 0) for each in Outcome} if done else None,
        preview=row.opening if caller.access.personal else None,
        facts=turn_text.findings_for(caller, row.findings if done else None),
    )


class _Trouble(NamedTuple):
    message: str | None = None
    code: str | None = None
    at: datetime | None = None


async def learning_status(runtime: Runtime, caller: Caller) -> schemas.Status:
    own = _visible_to(caller)
    by_status = select(Job.status, func.count()).join(Turn).where(own).group_by(Job.status)
    errors = select(Job).join(Turn).where(own, col(Job.last_error_at).is_not(None))
    newest_error = errors.order_by(col(Job.last_error_at).desc()).limit(1)
    async with runtime.db.transaction() as session:
        counts = dict((await session.execute(by_status)).all())
        latest = await session.scalar(newest_error)
        reviews_pending = await count_pending(session, caller)
    index = await index_status(runtime)
    error = waiting = _Trouble()
    if latest:
        error = _Trouble(latest.last_error, latest.last_error_code, latest.last_error_at)
        waiting = error if latest.status in UNFINISHED else waiting
    if index.error:
        error = _Trouble(index.error, index.error_code, now())
    try:
        runtime.embedding.require()
    except ModelUnavailable as failure:
        waiting = _Trouble(str(failure), failure.reason)
    return schemas.Status(
        learner=runtime.learners.name,
        learn_from_turns=caller.settings.learn_from_turns,
        turns_waiting=sum(counts.get(status, 0) for status in WAITING),
        turns_ready=counts.get(JobStatus.SUCCEEDED, 0),
        jobs_failed=counts.get(JobStatus.FAILED, 0),
        reviews_pending=reviews_pending,
        waiting_reason=waiting.message,
        waiting_reason_code=waiting.code,
        last_error=error.message,
        last_error_code=error.code,
        last_error_at=error.at,
        index=index,
    )
