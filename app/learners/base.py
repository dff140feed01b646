"""What a learner is given and what it answers. A learner never touches the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

Relation = Literal["new", "duplicate", "supplement", "conflict"]


@dataclass(frozen=True)
class Message:
    role: str
    text: str


@dataclass(frozen=True)
class Turn:
    messages: Sequence[Message]
    ended_at: datetime
    """Aware, with the turn's own offset: "tomorrow" is counted from its calendar day."""
    earlier: Sequence[Message] = ()
    """A few earlier turns, oldest first. They give context and are not learned from again."""
    known: Sequence[str] = ()
    """The nearest memories."""


@dataclass(frozen=True)
class Fact:
    text: str
    personal: bool
    """It is about the speaker's own person, or may be."""
    title: str | None = None
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verdict:
    relation: Relation
    target: int | None = None
    """An index into the neighbours; None exactly when the relation is "new"."""
    merged_text: str | None = None
    """For a supplement only: the target's next text, checked to keep every old detail."""


class Learner(Protocol):
    """Its methods may raise any `ModelError`."""

    name: str

    async def extract(self, turn: Turn) -> list[Fact]:
        """The lasting facts that the user stated or confirmed in this turn."""
        ...

    async def judge(self, text: str, neighbours: Sequence[str]) -> Verdict:
        """How `text` relates to the nearest memories, many of which may be unrelated."""
        ...

    async def repeats(self, text: str, withheld: Sequence[str]) -> bool:
        """Whether `text` says again what one of these forgotten or rejected texts said.

        A rewording, a translation or an added detail does. Another fact on the same subject
        does not.
        """
        ...
