"""A candidate fact, and what the gate decides about it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from app import limits
from app.schemas.settings import ReviewMode
from app.services.access import Caller
from app.services.memories.content import Content
from app.text.normalize import clean
from app.text.secrets import scrub
from app.vocabulary import Relation


class Correction(NamedTuple):
    memory_id: UUID
    reason: str


@dataclass(frozen=True)
class Proposal:
    scope_id: UUID
    content: Content
    own_scope: bool
    """The scope is the proposer's alone."""
    needs_review: bool
    from_turn: bool = False
    says_a_change: bool = False
    corrects: Correction | None = None

    @classmethod
    def of(
        cls,
        caller: Caller,
        scope_id: UUID,
        content: Content,
        *,
        needs_review: bool = False,
        from_turn: bool = False,
        says_a_change: bool = False,
    ) -> "Proposal":
        own_scope = caller.access.is_private(caller.access.grants[scope_id])
        # In a team's scope only a person pins.
        content = content.edited(pinned=content.pinned and own_scope)
        needs_review |= caller.settings.review_mode is ReviewMode.MANUAL
        return cls(scope_id, content, own_scope, needs_review, from_turn, says_a_change)


def tidy_content(title: str | None, text: str, tags: Iterable[str], **fields: Any) -> Content:
    """Whether a model or an agent wrote it, it is scrubbed and kept within the limits."""
    kept_tags = dict.fromkeys(filter(None, (tidy(tag, limits.TAG_CHARS) for tag in tags)))
    return Content.new(
        tidy(title or "", limits.TITLE_CHARS),
        tidy(text, limits.TEXT_CHARS),
        list(kept_tags)[: limits.TAGS],
        **fields,
    )


def tidy(text: str, max_chars: int) -> str:
    return scrub(clean(text)).strip()[:max_chars]


class Target(NamedTuple):
    """An active memory as the gate saw it."""

    id: UUID
    scope_id: UUID
    text: str


@dataclass(frozen=True)
class Decision:
    proposal: Proposal
    """Without the parts that were withheld."""
    relation: Relation | None
    """None: blocked."""
    target: Target | None = None
    merged_text: str | None = None
    sure: bool = False
    review_id: UUID | None = None
    """A pending review that proposes the same."""
    earlier_fact: int | None = None
    """The fact of the same turn that it bears on, in place of a target."""
    withheld_as: str | None = None
    """Why it was blocked, or a part of it was left out: forgotten, erased or rejected."""
