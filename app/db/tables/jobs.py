"""Background work of every kind."""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import Index, text
from sqlmodel import Field, SQLModel

from app.db.tables.base import choice, document, id_list, now, owned_by
from app.vocabulary import JobStatus


class Job(SQLModel, table=True):
    __tablename__ = "jobs"
    __table_args__ = (
        Index("jobs_of_user", "user_id", "created_at", "id"),
        Index("jobs_to_claim", "bulk", "due_at", postgresql_where=text("is_next")),
        Index("jobs_next_of_key", "ordering_key", postgresql_where=text("is_next")),
        Index(
            "jobs_unfinished",
            "ordering_key",
            "created_at",
            "id",
            postgresql_where=text("status IN ('queued', 'running')"),
        ),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    kind: str
    ordering_key: str
    """Jobs of one key run one at a time, oldest first."""
    is_next: bool = False
    """Its key's turn has come to it. Claiming looks at no other jobs."""
    bulk: bool = False
    """It yields to jobs that someone is waiting for."""
    payload: dict[str, Any] | None = document(nullable=True)
    result: dict[str, Any] | None = document(nullable=True)
    """How far it has come, and at last what came of it. Like the payload, never users' text."""
    user_id: UUID | None = owned_by("users.id", default=None)
    turn_id: UUID | None = owned_by("turns.id", default=None, unique=True)
    """The turn that a learning job learns from."""
    service_token_id: UUID | None = None
    root_ids: list[UUID] | None = id_list()
    """The root scopes that its service token reached. Null for a user's own token."""
    status: JobStatus = choice(JobStatus, default=JobStatus.QUEUED)
    attempts: int = 0
    claim: UUID | None = None
    due_at: datetime = Field(default_factory=now)
    """When a queued job may start, or a running job's lease ends."""
    last_error: str | None = None
    last_error_code: str | None = None
    last_error_at: datetime | None = None
    created_at: datetime = Field(default_factory=now)
    finished_at: datetime | None = None


class JobFile(SQLModel, table=True):
    """A part of what a user sent for a job to work on. It goes when the job ends."""

    __tablename__ = "job_files"

    job_id: UUID = owned_by("jobs.id", primary_key=True)
    number: int = Field(primary_key=True)
    part: bytes
