"""Learning jobs as workers see them: claimed under a lease, and ended only by the claim."""

from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import func, update
from sqlmodel import col

from app.db.database import Database, Session
from app.db.tables import Job
from app.vocabulary import JobStatus

LEASE = timedelta(seconds=15)

# Only each user's oldest job can be claimed: facts are learned in the order said, and no user's
# backlog holds up another's.
_CLAIM = """
WITH next AS MATERIALIZED (
    SELECT id FROM jobs
    WHERE status IN ('queued', 'running') AND due_at <= now() AND id IN (
        SELECT DISTINCT ON (user_id) id FROM jobs WHERE status IN ('queued', 'running')
        ORDER BY user_id, created_at, id
    )
    ORDER BY due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
)
UPDATE jobs SET status = 'running', claim = gen_random_uuid(), attempts = attempts + 1,
    due_at = now() + $1::interval
FROM next WHERE jobs.id = next.id
RETURNING jobs.id, claim, attempts, user_id, turn_id, service_token_id
"""


class Claim(NamedTuple):
    job_id: UUID
    token: UUID
    attempts: int
    user_id: UUID
    turn_id: UUID
    service_token_id: UUID | None


class ClaimLost(Exception):
    """The job was cancelled, or another worker took it over."""


async def take(db: Database) -> Claim | None:
    return next((Claim(*row) for row in await db.fetch(_CLAIM, LEASE)), None)


async def renew(session: Session, claim: Claim) -> None:
    await _change(session, claim, due_at=func.now() + LEASE)


async def finish(session: Session, claim: Claim, status: JobStatus, **values: Any) -> None:
    await _change(session, claim, status=status, claim=None, finished_at=func.now(), **values)


async def put_back(session: Session, claim: Claim, seconds: float, **values: Any) -> None:
    due_at = func.now() + timedelta(seconds=seconds)
    await _change(session, claim, status=JobStatus.QUEUED, claim=None, due_at=due_at, **values)


def error_values(cause: str) -> dict[str, Any]:
    return {"last_error": cause, "last_error_at": func.now()}


async def _change(session: Session, claim: Claim, /, **values: Any) -> None:
    held = update(Job).where(col(Job.id) == claim.job_id, col(Job.claim) == claim.token)
    if not await session.scalar(held.values(values).returning(col(Job.id))):
        raise ClaimLost
