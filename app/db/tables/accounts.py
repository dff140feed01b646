"""Who there is, and what they may reach."""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import BigInteger, Index, text
from sqlmodel import Field, SQLModel

from app.db.tables.base import choice, counter, document, now, owned_by
from app.vocabulary import Role, ScopeKind

_NO_SERVICE = text("service IS NULL")


class Instance(SQLModel, table=True):
    """One row, written by the first migration."""

    __tablename__ = "instance"

    hash_key: bytes = Field(primary_key=True)


class User(SQLModel, table=True):
    __tablename__ = "users"
    __table_args__ = (
        Index("users_name_key", "name", unique=True, postgresql_where=_NO_SERVICE),
        Index("users_external_id_key", "external_id", unique=True, postgresql_where=_NO_SERVICE),
        Index("users_of_service", "service", "external_id", unique=True),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    name: str
    external_id: str | None = None
    service: str | None = None
    """For an end user, the name of the service tokens that reach them."""
    is_admin: bool = False
    settings: dict[str, Any] = document()
    """Only what the user changed."""
    created_at: datetime = Field(default_factory=now)


class Token(SQLModel, table=True):
    __tablename__ = "tokens"

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    user_id: UUID = owned_by("users.id", index=True)
    name: str
    digest: bytes = Field(unique=True)
    configured: bool = False
    """It came from BANZ_ADMIN_TOKEN, and ends when that changes."""
    used_by_server: bool = Field(default=False, sa_column_kwargs={"server_default": "false"})
    """`banz serve` hands it to the CLI on its computer."""
    issues_lasting: bool = Field(default=False, sa_column_kwargs={"server_default": "false"})
    """It expires, but stands for a token that does not, so its own need not either."""
    read_only: bool = False
    service: dict[str, Any] | None = document(nullable=True)
    """What a service token was granted."""
    expires_at: datetime | None = None
    created_at: datetime = Field(default_factory=now)


class SignInCode(SQLModel, table=True):
    __tablename__ = "sign_in_codes"

    digest: bytes = Field(primary_key=True)
    token_id: UUID = owned_by("tokens.id", index=True)
    expires_at: datetime


class ServiceVisit(SQLModel, table=True):
    """When a user's events last said that a service acted for them."""

    __tablename__ = "service_visits"

    token_id: UUID = owned_by("tokens.id", primary_key=True)
    user_id: UUID = owned_by("users.id", primary_key=True, index=True)
    recorded_at: datetime


class Scope(SQLModel, table=True):
    __tablename__ = "scopes"
    __table_args__ = (
        Index("scopes_external_id_key", "external_id_owner", "external_id", unique=True),
        Index("scopes_projects", "parent_id", postgresql_where=text("kind = 'project'")),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    kind: ScopeKind = choice(ScopeKind)
    name: str
    parent_id: UUID | None = owned_by("scopes.id", default=None, index=True)
    root_id: UUID = Field(index=True)
    external_id: str | None = None
    external_id_owner: UUID | None = None
    """The parent, or a root's creator: no tenant can take another's external ids."""
    revision: int = Field(default=0, sa_type=BigInteger)
    """Grows with every change to the scope's memories or reviews."""
    withheld_revision: int = Field(default=0, sa_type=BigInteger)
    """Grows when a text is forgotten, rejected, corrected away or given an end, or back."""
    active_count: int = Field(default=0, sa_type=BigInteger)
    forgotten_count: int = Field(default=0, sa_type=BigInteger)
    term_total: int = Field(default=0, sa_type=BigInteger)
    """The summed lengths of the active memories, for BM25."""
    created_at: datetime = Field(default_factory=now)


class Member(SQLModel, table=True):
    __tablename__ = "members"

    scope_id: UUID = owned_by("scopes.id", primary_key=True)
    user_id: UUID = owned_by("users.id", primary_key=True, index=True)
    role: Role = choice(Role)


class IdempotencyRecord(SQLModel, table=True):
    __tablename__ = "idempotency_records"

    user_id: UUID = owned_by("users.id", primary_key=True)
    key_digest: bytes = Field(primary_key=True)
    request_digest: bytes
    result: dict[str, Any] | None = document(nullable=True)
    """Ids and counts, never text."""
    created_at: datetime = Field(default_factory=now, index=True)


class Event(SQLModel, table=True):
    """Ids only, and no foreign keys: an event outlives what it tells of."""

    __tablename__ = "events"
    __table_args__ = (
        Index("events_unnumbered", "id", postgresql_where=text("number IS NULL")),
        Index("events_number", "number", postgresql_where=text("number IS NOT NULL")),
        Index("events_in_scope", "scope_id", "number", postgresql_where=text("number IS NOT NULL")),
    )

    id: int = counter(primary_key=True)
    number: int | None = Field(default=None, sa_type=BigInteger)
    """Given after the commit, so that no event appears behind a reader's position."""
    type: str
    scope_id: UUID
    subject_id: UUID
    version: int | None = None
    actor_id: UUID
    service_token_id: UUID | None = None
    created_at: datetime = Field(default_factory=now)
