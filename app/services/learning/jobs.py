"""Learning jobs as their owner sees them. A turn has one job, which can run again."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import ARRAY, ColumnElement, Uuid, any_, literal, update
from sqlmodel import col, select

from app.db.database import Session
from app.db.signals import Channel, signal
from app.db.tables import Job, Turn, now
from app.errors import Conflict, NotFound
from app.schemas import learning as schemas
from app.services.access import Caller
from app.services.paging import Order, StoredTime, id_range, paged
from app.vocabulary import JobStatus

UNFINISHED = (JobStatus.QUEUED, JobStatus.RUNNING)
WAITING = (*UNFINISHED, JobStatus.FAILED)

_NEWEST_FIRST = Order([col(Job.created_at), col(Job.id)], tuple[StoredTime, UUID], descending=True)


def visible_to(caller: Caller) -> ColumnElement[bool]:
    """Of jobs joined with their turns."""
    own = col(Job.user_id) == caller.user_id
    if caller.service_token_id:
        return own & col(Turn.scope_id).in_(caller.access.readable_ids)
    return own


async def list_jobs(session: Session, caller: Caller, asked: schemas.JobQuery) -> schemas.JobPage:
    query = select(Job, Turn.session_id, Turn.turn_id).join(Turn).where(visible_to(caller))
    if asked.status:
        query = query.where(Job.status == asked.status)
    if asked.session_id:
        query = query.where(Turn.session_id == asked.session_id)
    if asked.id_prefix:
        query = query.where(col(Job.id).between(*id_range(asked.id_prefix)))
    rows, page = await paged(session, query, _NEWEST_FIRST, asked)
    return schemas.JobPage(items=[_present(row[0], row[1], row[2]) for row in rows], **page)


async def get(session: Session, caller: Caller, job_id: UUID) -> schemas.Job:
    job, turn = await _find(session, caller, job_id)
    return _present(job, turn.session_id, turn.turn_id)


async def resume(session: Session, caller: Caller, job_id: UUID) -> schemas.Job:
    """A job that waits for a model is tried at once."""
    job, turn = await _find(session, caller, job_id)
    if job.status is JobStatus.SUCCEEDED:
        raise Conflict("This job has succeeded already.", code="job_finished")
    if turn.messages is None:
        raise Conflict("This job's turn is no longer kept.", code="turn_text_gone")
    await queue_again(session, caller, [job_id])
    return await get(session, caller, job_id)


async def queue_again(session: Session, caller: Caller, job_ids: Sequence[UUID]) -> None:
    if not caller.settings.learn_from_turns:
        raise Conflict("Learning from turns is off in your settings.", code="learning_off")
    named = col(Job.id) == any_(literal(job_ids, ARRAY(Uuid)))
    await session.execute(
        update(Job)
        .where(named, col(Job.status) != JobStatus.RUNNING)
        .values(status=JobStatus.QUEUED, attempts=0, due_at=now(), outcomes=None, finished_at=None)
    )
    await signal(session, Channel.JOBS)


async def cancel(session: Session, caller: Caller, job_id: UUID) -> schemas.Job:
    await _find(session, caller, job_id)
    await _cancel(session, (col(Job.id) == job_id) & col(Job.status).in_(WAITING))
    job = await get(session, caller, job_id)
    if job.status is JobStatus.SUCCEEDED:
        raise Conflict("This job has succeeded already.", code="job_finished")
    return job


async def cancel_unfinished(session: Session, user_id: UUID) -> None:
    await _cancel(session, (col(Job.user_id) == user_id) & col(Job.status).in_(UNFINISHED))


async def _cancel(session: Session, which: ColumnElement[bool]) -> None:
    """Without its claim, a running job can commit nothing."""
    cancelled = update(Job).values(status=JobStatus.CANCELLED, claim=None, finished_at=now())
    await session.execute(cancelled.where(which))
    await signal(session, Channel.JOBS)


async def _find(session: Session, caller: Caller, job_id: UUID) -> tuple[Job, Turn]:
    query = select(Job, Turn).join(Turn).where(visible_to(caller), Job.id == job_id)
    if found := (await session.execute(query.execution_options(populate_existing=True))).first():
        return found[0], found[1]
    raise NotFound("There is no such job.")


def _present(job: Job, session_id: str, turn_id: str) -> schemas.Job:
    return schemas.Job(**job.model_dump() | {"session_id": session_id, "turn_id": turn_id})
