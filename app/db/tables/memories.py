"""Memories, their history, and what literal search keeps of them."""

from datetime import datetime
from uuid import UUID, uuid4

from sqlalchemy import BigInteger, Column, Index, PrimaryKeyConstraint, Text, UniqueConstraint, text
from sqlalchemy.dialects.postgresql import JSONB
from sqlmodel import Field, SQLModel

from app.db.tables.base import choice, counter, mentions, owned_by, text_list
from app.vocabulary import MemoryStatus, Metadata, Origin, VersionAction


class ContentColumns(SQLModel):
    """What a memory and each of its versions say."""

    title: str
    text: str
    tags: list[str] = text_list()
    said_at: datetime
    expires_at: datetime | None = None
    pinned: bool = False
    meta: Metadata = Field(default_factory=dict, sa_type=JSONB)
    text_hash: bytes


class Memory(ContentColumns, table=True):
    __tablename__ = "memories"
    __table_args__ = (
        UniqueConstraint("scope_id", "text_hash"),
        Index("memories_by_created", "scope_id", "status", "created_at", "number"),
        Index("memories_by_updated", "scope_id", "status", "updated_at", "number"),
        Index("memories_by_title", "scope_id", "status", "title_key", "number"),
        Index("memories_by_said", "scope_id", "status", "said_at", "number"),
        Index("memories_pinned", "scope_id", postgresql_where=text("pinned")),
        Index("memories_ending", "scope_id", postgresql_where=text("expires_at IS NOT NULL")),
        Index("memories_rewritten", "scope_id", postgresql_where=text("content_version > 1")),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    number: int = counter(unique=True)
    """The short key that postings and the vector index use. Never shown."""
    scope_id: UUID = owned_by("scopes.id")
    status: MemoryStatus = choice(MemoryStatus)
    origin: Origin = choice(Origin)
    version: int
    content_version: int
    """The last version that changed the title or text: older vectors are stale."""
    created_at: datetime
    updated_at: datetime

    title_key: str = Field(sa_column=Column(Text(collation="C"), nullable=False))
    folded: str
    """Title, text and tags for the substring filter, which must not depend on the locale."""
    terms: bytes


class MemoryVersion(ContentColumns, table=True):
    __tablename__ = "memory_versions"

    memory_id: UUID = owned_by("memories.id", primary_key=True)
    version: int = Field(primary_key=True)
    scope_id: UUID
    """Where it was written, and so who may see it. It outlives that scope, with its memory."""
    status: MemoryStatus = choice(MemoryStatus)
    action: VersionAction = choice(VersionAction)
    reason: str | None = None
    actor_id: UUID | None = mentions("users.id")
    created_at: datetime


class ErasedText(SQLModel, table=True):
    __tablename__ = "erased_texts"

    scope_id: UUID = owned_by("scopes.id", primary_key=True)
    keyed_hash: bytes = Field(primary_key=True)
    tokens: int | None = None
    """Its length where that is known, which says what stretches of a longer text to hash."""


class Posting(SQLModel, table=True):
    """A term of an active memory. Foreign keys would double the cost of an import."""

    __tablename__ = "postings"
    __table_args__ = (
        PrimaryKeyConstraint(
            "scope_id", "term", "memory_number", postgresql_include=["count", "length"]
        ),
    )

    scope_id: UUID
    term: int = Field(sa_type=BigInteger)
    memory_number: int = Field(sa_type=BigInteger)
    count: int
    length: int


class TermCount(SQLModel, table=True):
    """How many active memories of a scope hold a term."""

    __tablename__ = "term_counts"

    scope_id: UUID = Field(primary_key=True)
    term: int = Field(sa_type=BigInteger, primary_key=True)
    memories: int
