"""What Postgres knows of the vector index: enough to refill it without the model."""

from datetime import datetime
from enum import StrEnum, auto
from uuid import UUID

from sqlalchemy import BigInteger, Index, func
from sqlmodel import Field, SQLModel

from app.db.tables.base import choice, counter, now


class CollectionState(StrEnum):
    NEW = auto()
    """It takes changes, but the memories from before it are not queued yet."""
    BUILDING = auto()
    ACTIVE = auto()
    RETIRED = auto()


class Collection(SQLModel, table=True):
    __tablename__ = "index_collections"

    name: str = Field(primary_key=True)
    state: CollectionState = choice(CollectionState)
    model: str
    probe: bytes
    """The model's vector of a fixed text, which tells models of one name and size apart."""
    space: UUID
    """Collections of one model share a space, and so their stored vectors."""
    error: str | None = None
    changed_at: datetime = Field(default_factory=now)


class IndexTask(SQLModel, table=True):
    """A memory to bring up to date in a collection. Writers only ever append."""

    __tablename__ = "index_tasks"
    __table_args__ = (Index("index_tasks_in_order", "collection", "bulk", "id"),)

    id: int = counter(primary_key=True)
    collection: str
    memory_number: int = Field(sa_type=BigInteger)
    bulk: bool
    attempts: int = Field(sa_column_kwargs={"server_default": "0"})
    leased_until: datetime | None = None
    created_at: datetime = Field(sa_column_kwargs={"server_default": func.now()})


class MemoryVector(SQLModel, table=True):
    __tablename__ = "memory_vectors"

    memory_number: int = Field(sa_type=BigInteger, primary_key=True)
    space: UUID = Field(primary_key=True)
    content_version: int
    vectors: bytes
    """One float16 row for each piece of the memory; empty when the model refused it."""
