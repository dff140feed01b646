"""A memory's fields, and the rows that follow from them.

`Content` is the one list of what a memory says. Saving, correcting, versions, recall and export
all go by it. docs/architecture.md lists what else a new field needs.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from pydantic_core import to_json
from sqlmodel import SQLModel

from app import limits
from app.db.tables import now
from app.search.terms import sort_key
from app.services.literal import pack_terms
from app.text.normalize import canonical, derive_title, fold, own_title
from app.vocabulary import MemoryStatus, Metadata, Origin, VersionAction


def text_hash(text: str) -> bytes:
    return sha256(canonical(text).encode()).digest()


def joined_metadata(first: Metadata, second: Metadata) -> Metadata:
    """The first has the say on a key that both have, and stands alone if both are too much."""
    both = second | first
    return both if len(to_json(both)) <= limits.METADATA_BYTES else first


@dataclass(slots=True, kw_only=True)
class Content:
    """What a person can set, and each version keeps."""

    title: str
    text: str
    tags: list[str] = field(default_factory=list)
    said_at: datetime | None = None
    """None until it is stored, which then takes the time of the save."""
    expires_at: datetime | None = None
    pinned: bool = False
    metadata: Metadata = field(default_factory=dict)

    @staticmethod
    def new(title: str | None, text: str, tags: Iterable[str] = (), **more: Any) -> "Content":
        distinct = list(dict.fromkeys(tags))
        return Content(title=title or derive_title(text), text=text, tags=distinct, **more)

    @staticmethod
    def of(source: object) -> "Content":
        """Of a row, a request or an exported entry."""
        names = _COLUMNS if isinstance(source, SQLModel) else _SAME_NAMES
        return Content.new(**{name: getattr(source, there) for name, there in names.items()})

    def edited(self, title: str | None = None, text: str | None = None, **others: Any) -> "Content":
        """A derived title follows the text, or it would keep the old text alive.

        Another text was said now, unless `said_at` says when.
        """
        kept_title = own_title(self.title if title is None else title, self.text)
        words: dict[str, Any] = {"title": kept_title, "text": text or self.text}
        if text and canonical(text) != canonical(self.text):
            others.setdefault("said_at", None)
        return Content.new(**self.values() | others | words)

    def dated(self, moment: datetime) -> "Content":
        return self if self.said_at else replace(self, said_at=moment)

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= now()

    def with_tags(self, more: Iterable[str]) -> "Content":
        """As many of them as fit."""
        return replace(self, tags=list(dict.fromkeys([*self.tags, *more]))[: limits.TAGS])

    def joined(self, twin: "Content") -> "Content":
        """Of two with the same text, one that is recalled wherever either was."""
        ends = self.expires_at, twin.expires_at
        return replace(
            self.with_tags(twin.tags),
            said_at=max(filter(None, [self.said_at, twin.said_at]), default=None),
            expires_at=max(filter(None, ends)) if all(ends) else None,
            pinned=self.pinned or twin.pinned,
            metadata=joined_metadata(self.metadata, twin.metadata),
        )

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FIELDS}

    def version_columns(self) -> dict[str, Any]:
        stored = {column: getattr(self, name) for name, column in _COLUMNS.items()}
        return stored | {"text_hash": text_hash(self.text)}

    def columns(self) -> dict[str, Any]:
        searched = [own_title(self.title, self.text) or "", self.text, *self.tags]
        return self.version_columns() | {
            "title_key": sort_key(self.title),
            "folded": fold("\n".join(searched)),
            "terms": pack_terms(*searched),
        }


FIELDS = [one.name for one in fields(Content)]
_SAME_NAMES = {name: name for name in FIELDS}
# SQLAlchemy keeps the name `metadata` for itself.
_COLUMNS = _SAME_NAMES | {"metadata": "meta"}


def content_columns(table: str) -> str:
    """SQL that selects a memory's or a version's fields under their own names."""
    return ", ".join(f"{table}.{column} AS {name}" for name, column in _COLUMNS.items())


@dataclass(frozen=True)
class PastVersion:
    content: Content
    status: MemoryStatus
    action: VersionAction
    reason: str | None = None
    created_at: datetime | None = None


class NewRows(NamedTuple):
    memory: dict[str, Any]
    versions: list[dict[str, Any]]


@dataclass(frozen=True)
class Draft:
    """A memory to add. Only an import brings a status, times and a history."""

    content: Content
    status: MemoryStatus = MemoryStatus.ACTIVE
    created_at: datetime | None = None
    updated_at: datetime | None = None
    history: Sequence[PastVersion] = ()

    def rows(self, actor_id: UUID, scope_id: UUID, origin: Origin) -> NewRows:
        memory_id = uuid4()
        created_at = self.created_at or self.updated_at or now()
        updated_at = self.updated_at or created_at
        history = list(self.history)
        if not history or (history[-1].content, history[-1].status) != (self.content, self.status):
            action = VersionAction.IMPORTED if origin is Origin.IMPORTED else VersionAction.CREATED
            history.append(PastVersion(self.content, self.status, action, created_at=updated_at))
        history = list(_with_times_said(history, created_at))
        memory = history[-1].content.columns() | {
            "id": memory_id,
            "scope_id": scope_id,
            "status": self.status,
            "origin": origin,
            "version": len(history),
            "content_version": len(history),
            "created_at": created_at,
            "updated_at": updated_at,
        }
        versions = [
            past.content.version_columns()
            | {
                "memory_id": memory_id,
                "version": number,
                "scope_id": scope_id,
                "status": past.status,
                "action": past.action,
                "reason": past.reason,
                "actor_id": actor_id,
                "created_at": past.created_at or created_at,
            }
            for number, past in enumerate(history, start=1)
        ]
        return NewRows(memory, versions)


def _with_times_said(history: Sequence[PastVersion], created_at: datetime) -> Iterator[PastVersion]:
    """Where a version does not say, its text was said when it was first written."""
    text, said_at = history[0].content.text, created_at
    for past in history:
        if past.content.text != text:
            text, said_at = past.content.text, past.created_at or said_at
        said_at = past.content.said_at or said_at
        yield replace(past, content=past.content.dated(said_at))
