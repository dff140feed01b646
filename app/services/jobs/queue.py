"""The one queue of background work. A job is a row: claimed under a lease, ended by the claim.

Of the jobs that share an ordering key, only one is marked as next, so a claim costs the same
however many wait. Whoever may move that mark first locks the key.
"""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, bindparam, delete, func, text, update
from sqlalchemy.dialects.postgresql import JSONB
from sqlmodel import col, select

from app.db.database import Database, Session
from app.db.signals import Channel
from app.db.tables import Job, JobFile, now
from app.schemas.settings import Settings
from app.services.access import Access, Caller, grants_of
from app.services.runtime import Runtime
from app.vocabulary import JobStatus

LEASE = timedelta(seconds=15)
KEPT_FOR = timedelta(days=7)
UNFINISHED = (JobStatus.QUEUED, JobStatus.RUNNING)

_CLAIM = """
WITH next AS MATERIALIZED (
    SELECT id FROM jobs WHERE is_next AND due_at <= now() AND kind = ANY($2) AND bulk <= $3
    ORDER BY bulk, due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
)
UPDATE jobs SET status = 'running', claim = gen_random_uuid(), attempts = attempts + 1,
    due_at = now() + $1::interval
FROM next WHERE jobs.id = next.id
RETURNING jobs.id, claim, kind, ordering_key, bulk, attempts, payload, result, user_id, turn_id,
    service_token_id, root_ids
"""
_USER = f"SELECT id, settings, {grants_of('$1')} AS grants FROM users WHERE id = $1"
_LOCK_KEY = text("SELECT pg_advisory_xact_lock(hashtextextended(:key, 0))")
_FIRST = """(
    SELECT id FROM jobs WHERE ordering_key = :key AND status IN ('queued', 'running')
    ORDER BY created_at, id LIMIT 1
)"""
# Not one that stays first: changing a job twice in a transaction locks its turn, out of order.
_UNMARK_OVERTAKEN = text(f"""
UPDATE jobs SET is_next = false
WHERE ordering_key = :key AND is_next AND status <> 'running' AND id <> {_FIRST}
""")
# It is due from now, behind other keys' jobs, so that a long backlog holds up nobody else.
_MARK_NEXT = text(f"""
UPDATE jobs SET is_next = true, due_at = greatest(due_at, now())
WHERE id = {_FIRST} AND NOT EXISTS (SELECT FROM jobs WHERE ordering_key = :key AND is_next)
RETURNING pg_notify('{Channel.JOBS}', '')
""")
_FINISH = text("""
WITH ended AS (
    UPDATE jobs SET status = :status, result = coalesce(:result, result), claim = NULL,
        is_next = false, finished_at = now()
    WHERE id = :id AND claim = :claim RETURNING id
), dropped AS (
    DELETE FROM job_files WHERE job_id IN (SELECT id FROM ended)
), following AS (
    UPDATE jobs SET is_next = true, due_at = greatest(due_at, now())
    WHERE EXISTS (SELECT FROM ended) AND id = (
        SELECT id FROM jobs
        WHERE ordering_key = :key AND status IN ('queued', 'running') AND id <> :id
        ORDER BY created_at, id LIMIT 1
    )
)
SELECT id FROM ended
""").bindparams(bindparam("result", type_=JSONB(none_as_null=True)))


class Claim(NamedTuple):
    """A job in one worker's hands."""

    job_id: UUID
    token: UUID
    kind: str
    ordering_key: str
    bulk: bool
    attempts: int
    payload: dict[str, Any]
    progress: dict[str, Any] | None
    """What an earlier attempt last reported."""
    user_id: UUID | None
    turn_id: UUID | None
    service_token_id: UUID | None
    root_ids: list[UUID] | None


@dataclass(frozen=True)
class Kind:
    """A kind of job. Workers run those that are listed in `worker.KINDS`."""

    name: str
    run: Callable[[Runtime, Claim], Awaitable[None]]
    """It calls `finish` in the transaction of its last write, so its work is done once."""
    needs_embedder: bool = False


class ClaimLost(Exception):
    """The job was cancelled, or another worker took it over."""


class JobFailed(Exception):
    """Trying again would not help. The job's owner sees the message."""

    def __init__(self, message: str, *, reason: str = "job_failed") -> None:
        super().__init__(message)
        self.reason = reason


async def enqueue(
    session: Session,
    kind: Kind,
    key: object,
    payload: dict[str, Any] | None = None,
    *,
    caller: Caller | None = None,
    turn_id: UUID | None = None,
    bulk: bool = False,
) -> UUID:
    """Jobs of one kind and key run in order. Bulk ones have an order of their own."""
    job = new_job(kind, key, payload, caller=caller, turn_id=turn_id, bulk=bulk)
    session.add(job)
    await session.flush()
    await session.execute(_LOCK_KEY, {"key": job.ordering_key})
    await session.execute(_MARK_NEXT, {"key": job.ordering_key})
    return job.id


def new_job(
    kind: Kind,
    key: object,
    payload: dict[str, Any] | None = None,
    *,
    caller: Caller | None = None,
    turn_id: UUID | None = None,
    bulk: bool = False,
) -> Job:
    return Job(
        kind=kind.name,
        ordering_key=f"{kind.name}:{key}{':bulk' if bulk else ''}",
        bulk=bulk,
        payload=payload,
        turn_id=turn_id,
        **_on_behalf_of(caller) if caller else {},
    )


def limits_of(caller: Caller) -> list[UUID] | None:
    """The root scopes that a service may reach. A user's own token has no such limit."""
    if not caller.service_token_id:
        return None
    return list({grant.root_id for grant in caller.access.grants.values()})


async def caller_of(db: Database, claim: Claim) -> Caller:
    """The job's user with their roles as they are now, within the limits that it was given."""
    for user in await db.fetch(_USER, claim.user_id):
        access = Access.of_rows(user["grants"])
        if claim.root_ids is not None:
            access = access.within(claim.root_ids)
        settings = Settings(**user["settings"])
        return Caller(user["id"], access, settings, service_token_id=claim.service_token_id)
    raise ClaimLost


async def take(db: Database, kinds: Collection[str], *, bulk_too: bool = True) -> Claim | None:
    for row in await db.fetch(_CLAIM, LEASE, list(kinds), bulk_too):
        return Claim(*row)._replace(payload=row["payload"] or {})
    return None


async def renew(session: Session, claim: Claim) -> None:
    await _change(session, claim, due_at=func.now() + LEASE)


async def report(session: Session, claim: Claim, progress: dict[str, Any]) -> None:
    await _change(session, claim, result=progress)


async def finish(
    session: Session,
    claim: Claim,
    status: JobStatus = JobStatus.SUCCEEDED,
    *,
    result: dict[str, Any] | None = None,
) -> None:
    await session.execute(_LOCK_KEY, {"key": claim.ordering_key})
    held = {"id": claim.job_id, "claim": claim.token, "key": claim.ordering_key}
    if not await session.scalar(_FINISH, held | {"status": status.value, "result": result}):
        raise ClaimLost


async def note_error(session: Session, claim: Claim, message: str, code: str) -> None:
    await _change(session, claim, last_error=message, last_error_code=code, last_error_at=now())


async def put_back(session: Session, claim: Claim, seconds: float, *, counted: bool = True) -> None:
    """It keeps its place in its key's order."""
    due_at = func.now() + timedelta(seconds=seconds)
    queued = {"status": JobStatus.QUEUED, "claim": None, "due_at": due_at}
    await _change(session, claim, **queued, attempts=claim.attempts - (not counted))


async def cancel(session: Session, which: ColumnElement[bool]) -> None:
    """Without its claim, a running job can commit nothing. Cancel a job before deleting it."""
    keys = await _lock_keys(session, which)
    await drop_files(session, which)
    ended = update(Job).values(
        status=JobStatus.CANCELLED, claim=None, is_next=False, finished_at=now()
    )
    await session.execute(ended.where(which))
    for key in keys:
        await session.execute(_MARK_NEXT, {"key": key})


async def drop_files(session: Session, which: ColumnElement[bool]) -> None:
    """What users sent for these jobs to work on."""
    await session.execute(
        delete(JobFile).where(col(JobFile.job_id).in_(select(Job.id).where(which)))
    )


async def run_again(session: Session, caller: Caller, which: ColumnElement[bool]) -> None:
    """From the start and at once, in their old order. Those that are running are left alone."""
    keys = await _lock_keys(session, which)
    idle = update(Job).where(col(Job.status) != JobStatus.RUNNING)
    fresh: dict[str, Any] = {"attempts": 0, "due_at": now(), "result": None, "finished_at": None}
    fresh |= {"status": JobStatus.QUEUED, **_on_behalf_of(caller)}
    await session.execute(idle.where(which).values(fresh))
    for key in keys:
        await session.execute(_UNMARK_OVERTAKEN, {"key": key})
        await session.execute(_MARK_NEXT, {"key": key})
    # One that was next already is due sooner now.
    await session.execute(select(func.pg_notify(Channel.JOBS.value, "")))


async def drop_long_ended(session: Session) -> None:
    """A learning job stays as long as its turn."""
    ended = col(Job.finished_at) < now() - KEPT_FOR
    await session.execute(delete(Job).where(col(Job.turn_id).is_(None), ended))


def _on_behalf_of(caller: Caller) -> dict[str, Any]:
    return {
        "user_id": caller.user_id,
        "service_token_id": caller.service_token_id,
        "root_ids": limits_of(caller),
    }


async def _lock_keys(session: Session, which: ColumnElement[bool]) -> list[str]:
    keys = sorted(await session.scalars(select(Job.ordering_key).where(which).distinct()))
    for key in keys:
        await session.execute(_LOCK_KEY, {"key": key})
    return keys


async def _change(session: Session, claim: Claim, /, **values: Any) -> None:
    held = update(Job).where(col(Job.id) == claim.job_id, col(Job.claim) == claim.token)
    if not await session.scalar(held.values(values).returning(col(Job.id))):
        raise ClaimLost
