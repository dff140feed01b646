"""Turns, and what waits for a person's review."""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import Index, UniqueConstraint, text
from sqlalchemy.dialects.postgresql import JSONB
from sqlmodel import Field, SQLModel

from app.db.tables.base import choice, document, id_list, now, owned_by, text_list
from app.vocabulary import Metadata, Relation, ReviewStatus


class Turn(SQLModel, table=True):
    __tablename__ = "turns"
    __table_args__ = (
        UniqueConstraint("user_id", "session_id", "turn_id"),
        Index("turns_in_order", "user_id", "session_id", "created_at"),
        Index(
            "turns_awaiting_passages",
            "user_id",
            "created_at",
            postgresql_where=text("awaits_passages"),
        ),
        Index(
            "turns_with_text",
            "user_id",
            "created_at",
            postgresql_where=text("messages IS NOT NULL"),
        ),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    user_id: UUID = owned_by("users.id")
    session_id: str
    turn_id: str
    scope_id: UUID = Field(index=True)
    """No foreign key: a turn whose scope is gone must not pass for a personal one."""
    messages: list[dict[str, str]] | None = document(nullable=True)
    meta: Metadata = Field(default_factory=dict, sa_type=JSONB)
    root_ids: list[UUID] | None = id_list()
    """The root scopes that the service which handed it over reached. Null for the user's own."""
    progress: dict[str, Any] | None = document(nullable=True)
    """What its unfinished job has read from it."""
    findings: list[dict[str, Any]] | None = document(nullable=True)
    """What its job found, and what became of each."""
    awaits_passages: bool = False
    """It was stored as learned already, so another job makes it quotable."""
    ended_at: datetime
    utc_offset_seconds: int
    created_at: datetime = Field(default_factory=now)


class Review(SQLModel, table=True):
    __tablename__ = "reviews"
    __table_args__ = (
        Index("reviews_in_scope", "scope_id", "status", "created_at", "id"),
        Index("reviews_by_text", "scope_id", "text_hash"),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    scope_id: UUID = owned_by("scopes.id")
    status: ReviewStatus = choice(ReviewStatus, default=ReviewStatus.PENDING)
    relation: Relation = choice(Relation)
    title: str | None = None
    text: str
    proposed_text: str
    """For a supplement, only the new fact: `text` is merged with the target's."""
    text_hash: bytes
    """Of `proposed_text`."""
    tags: list[str] = text_list()
    said_at: datetime = Field(default_factory=now)
    expires_at: datetime | None = None
    pinned: bool = False
    meta: Metadata = Field(default_factory=dict, sa_type=JSONB)
    version: int = 1
    seen_by: list[UUID] | None = id_list()
    """Who has fetched it since it was last edited. Null until it is edited."""
    from_turn: bool = False
    reason: str | None = None
    target_id: UUID | None = owned_by("memories.id", default=None, index=True)
    target_version: int | None = None
    promoted_id: UUID | None = owned_by("memories.id", default=None, index=True)
    """The memory that approval moves up into this scope."""
    memory_id: UUID | None = owned_by("memories.id", default=None, index=True)
    """The memory that approval made or changed."""
    made_version: int | None = None
    """The version that approval gave that memory, if it gave one."""
    proposer_id: UUID = owned_by("users.id", index=True)
    created_at: datetime = Field(default_factory=now)
    settled_at: datetime | None = None


class ReviewSource(SQLModel, table=True):
    __tablename__ = "review_sources"

    review_id: UUID = owned_by("reviews.id", primary_key=True)
    turn_id: UUID = owned_by("turns.id", primary_key=True, index=True)


class MemorySource(SQLModel, table=True):
    __tablename__ = "memory_sources"

    memory_id: UUID = owned_by("memories.id", primary_key=True)
    turn_id: UUID = owned_by("turns.id", primary_key=True, index=True)
