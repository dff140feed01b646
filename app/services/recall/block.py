"""Filling the prompt block with whole memories and excerpts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from app.schemas.recall import Excerpt, PendingChange, RecalledMemory, RecallReason, SkippedMemory
from app.services.access import Access
from app.services.recall.candidates import MemoryCandidate
from app.text.block import Budget, excerpt_entry, memory_entry

_PINNED_SHARE = 0.4


@dataclass
class Block:
    access: Access
    max_chars: int
    now: datetime
    excluded: Collection[UUID] = ()
    pending: Mapping[UUID, PendingChange] = field(default_factory=dict)
    items: list[RecalledMemory] = field(default_factory=list)
    excerpts: list[Excerpt] = field(default_factory=list)
    skipped: dict[UUID, SkippedMemory] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._budget = Budget(self.max_chars)
        self._taken: set[UUID] = set()

    def offer(self, memory: MemoryCandidate, score: float, reason: RecallReason) -> None:
        """One that does not fit is listed, and later ones still fill."""
        if memory.id not in self.excluded or reason is RecallReason.HAND_PICKED:
            self._take(memory, score, reason, self.max_chars)

    def pin(self, memories: list[MemoryCandidate]) -> None:
        limit = self._budget.used + int(_PINNED_SHARE * self.max_chars)
        if not self.items:
            limit = int(_PINNED_SHARE * self.max_chars)
        for memory in memories:
            if memory.id not in self.excluded:
                self._take(memory, 1.0, RecallReason.HAND_PICKED, limit, standing=True)

    def quote(self, excerpt: Excerpt, share: float) -> None:
        """The first may use all of the budget, and later ones this share of it."""
        limit = int(share * self.max_chars) if self.excerpts else self.max_chars
        if excerpt.id not in self.excluded and self._budget.take(
            excerpt_entry(vars(excerpt)), limit
        ):
            self.excerpts.append(excerpt)

    def skip(self, memory_id: UUID, reason: RecallReason) -> None:
        self.skipped[memory_id] = SkippedMemory(id=memory_id, reason=reason)

    def describe(
        self, memory: MemoryCandidate, score: float, reason: RecallReason
    ) -> RecalledMemory:
        fields = self._fields(memory, standing=False)
        chars = len(memory_entry(fields).lines)
        return RecalledMemory(**fields, score=score, reason=reason, chars=chars)

    @property
    def prompt(self) -> str:
        return self._budget.prompt

    def _take(
        self,
        memory: MemoryCandidate,
        score: float,
        reason: RecallReason,
        limit: int,
        *,
        standing: bool = False,
    ) -> None:
        if memory.id in self._taken:
            return
        fields = self._fields(memory, standing=standing)
        if self._budget.take(entry := memory_entry(fields), limit):
            chars = len(entry.lines)
            self.items.append(RecalledMemory(**fields, score=score, reason=reason, chars=chars))
            self._taken.add(memory.id)
            self.skipped.pop(memory.id, None)
        else:
            self.skip(memory.id, RecallReason.OVER_BUDGET)

    def _fields(self, memory: MemoryCandidate, *, standing: bool) -> dict[str, Any]:
        zone, change = self.now.tzinfo, self.pending.get(memory.id)
        fields = memory.values() | {
            "id": memory.id,
            "scope_id": memory.scope_id,
            "scope_kind": self.access.grants[memory.scope_id].kind,
            "said_at": memory.said_at.astimezone(zone),
            "updated_at": memory.updated_at,
            "expires_at": memory.expires_at and memory.expires_at.astimezone(zone),
            "expired": memory.expires_at is not None and memory.expires_at <= self.now,
            "standing": standing,
            "pending_change": None,
        }
        # An old conversation that is handed over late has no later word.
        if change and change.said_at >= memory.said_at:
            fields["pending_change"] = {
                "text": change.text,
                "said_at": change.said_at.astimezone(zone),
            }
        return fields
