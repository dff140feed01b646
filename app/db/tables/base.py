"""What every table shares."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ARRAY, BigInteger, Column, Enum, Identity, Text, Uuid
from sqlalchemy.dialects.postgresql import JSONB
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "pk": "%(table_name)s_pk",
    "fk": "%(table_name)s_%(column_0_name)s_fk",
    "uq": "%(table_name)s_%(column_0_N_name)s_key",
    "ix": "%(table_name)s_%(column_0_N_name)s_index",
}


def now() -> datetime:
    return datetime.now(UTC)


def choice(words: type[StrEnum], **options: Any) -> Any:
    """An enum kept as text, so that a new word needs no migration."""
    values = [word.value for word in words]
    kind = Enum(words, native_enum=False, length=32, values_callable=lambda _: values)
    return Field(sa_column=Column(kind, nullable=False), **options)


def counter(**options: Any) -> Any:
    """A number that Postgres hands out."""
    return Field(default=None, sa_column=Column(BigInteger, Identity(), nullable=False, **options))


def owned_by(column: str, **options: Any) -> Any:
    return Field(foreign_key=column, ondelete="CASCADE", **options)


def mentions(column: str) -> Any:
    """A reference that outlives what it refers to."""
    return Field(default=None, foreign_key=column, ondelete="SET NULL", index=True)


def text_list() -> Any:
    return Field(default_factory=list, sa_type=ARRAY(Text))


def id_list() -> Any:
    return Field(default=None, sa_column=Column(ARRAY(Uuid)))


def document(*, nullable: bool = False) -> Any:
    return Field(default=None, sa_column=Column(JSONB(none_as_null=True), nullable=nullable))
