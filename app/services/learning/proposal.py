"""A candidate fact, and what the gate decides about it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from app import limits
from app.text.normalize import clean
from app.text.secrets import scrub
from app.vocabulary import Relation


@dataclass(frozen=True)
class Proposal:
    scope_id: UUID
    text: str
    title: str | None
    tags: tuple[str, ...]
    needs_review: bool
    turn_id: UUID | None

    @classmethod
    def of(
        cls,
        scope_id: UUID,
        text: str,
        title: str | None = None,
        tags: Iterable[str] = (),
        needs_review: bool = False,
        turn_id: UUID | None = None,
    ) -> "Proposal":
        """Whether a model or an agent wrote it, it is scrubbed and kept within the limits."""
        kept_tags = dict.fromkeys(filter(None, (tidy(tag, limits.TAG_CHARS) for tag in tags)))
        return cls(
            scope_id,
            tidy(text, limits.TEXT_CHARS),
            tidy(title or "", limits.TITLE_CHARS) or None,
            tuple(kept_tags)[: limits.TAGS],
            needs_review,
            turn_id,
        )


def tidy(text: str, max_chars: int) -> str:
    return scrub(clean(text)).strip()[:max_chars]


class Target(NamedTuple):
    """An active memory as the gate saw it."""

    id: UUID
    scope_id: UUID
    version: int
    text: str


@dataclass(frozen=True)
class Decision:
    relation: Relation | None
    """None: blocked."""
    target: Target | None = None
    merged_text: str | None = None
    review_id: UUID | None = None
    """A pending review that proposes the same."""


BLOCKED = Decision(None)
