"""What a learner is given and what it answers. A learner never touches the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol, runtime_checkable

Relation = Literal["new", "duplicate", "supplement", "conflict"]
DropReason = Literal[
    "not_to_keep", "secret", "not_own_words", "not_lasting", "not_said", "too_many"
]

MAX_FACTS = 24
"""From one turn."""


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
    standing: bool = False
    """It is a rule on how the agent should behave in every task."""
    expires_at: datetime | None = None
    """When it stops being true, if it has an end."""
    asked: bool = False
    """The user asked to have it remembered."""
    changes: bool = False
    """It says that something is no longer as it was."""


@dataclass(frozen=True)
class Dropped:
    text: str
    """Empty where it must not be kept even in a report."""
    reason: DropReason


@dataclass(frozen=True)
class Reading:
    """All that a learner makes of one turn."""

    facts: Sequence[Fact] = ()
    forget: Sequence[str] = ()
    """What the user asked to have forgotten: "I work at Norda", or only "my old address"."""
    private: Sequence[str] = ()
    """What the user asked not to keep, copied exactly from this turn or the message before it."""
    dropped: Sequence[Dropped] = ()
    """What might have been a fact, and why it is not."""


@dataclass(frozen=True)
class Verdict:
    relation: Relation
    target: int | None = None
    """An index into the neighbours; None exactly when the relation is "new"."""
    merged_text: str | None = None
    """For a supplement only: the target's next text, checked to keep every old detail."""
    sure: bool = False
    """For a conflict only: it is clear enough for the later text to replace the other unseen."""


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


@runtime_checkable
class Reader(Protocol):
    """A learner that makes more of a turn than its facts."""

    async def read(self, turn: Turn) -> Reading: ...


async def read_turn(learner: Learner, turn: Turn) -> Reading:
    """The fullest reading that this learner can give."""
    if isinstance(learner, Reader):
        return await learner.read(turn)
    return Reading(await learner.extract(turn))
