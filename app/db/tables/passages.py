"""Conversations, cut up to be searched."""

from datetime import datetime
from uuid import UUID, uuid4

from sqlalchemy import BigInteger, Column, Identity, Index
from sqlmodel import Field, SQLModel

from app.db.tables.base import owned_by

FIRST_PASSAGE_NUMBER = 2**48
"""Passages share postings and the vector index with memories, whose numbers stay below this."""


class Transcript(SQLModel, table=True):
    """All that one user said and heard in one scope.

    In postings and the vector index its id stands where a memory has its scope's, so no search of
    a scope or of another user's transcript can reach its passages.
    """

    __tablename__ = "transcripts"

    id: UUID = Field(primary_key=True)
    user_id: UUID = owned_by("users.id", index=True)
    scope_id: UUID = owned_by("scopes.id", index=True)
    passage_count: int = Field(sa_type=BigInteger)
    term_total: int = Field(sa_type=BigInteger)
    last_said_at: datetime
    utc_offset_seconds: int
    """Of the last turn: the best guess at the user's calendar day."""


class Passage(SQLModel, table=True):
    __tablename__ = "passages"
    __table_args__ = (Index("passages_by_said", "transcript_id", "said_at", "number"),)

    number: int = Field(
        default=None,
        sa_column=Column(BigInteger, Identity(start=FIRST_PASSAGE_NUMBER), primary_key=True),
    )
    id: UUID = Field(default_factory=uuid4)
    transcript_id: UUID = owned_by("transcripts.id")
    turn_id: UUID = owned_by("turns.id", index=True)
    role: str
    text: str
    in_reply_to: str
    """The start of what it answers, or empty."""
    asked_in: UUID | None = owned_by("turns.id", default=None, index=True)
    """The earlier turn that `in_reply_to` comes from, with whose text this passage must go."""
    said_at: datetime
    terms: bytes
