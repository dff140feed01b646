"""Filling the prompt block with whole memories and excerpts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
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
            self._take(self.describe(memory, score, reason), self.max_chars)

    def pin(self, memories: list[MemoryCandidate]) -> None:
        limit = self._budget.used + int(_PINNED_SHARE * self.max_chars)
        if not self.items:
            limit = int(_PINNED_SHARE * self.max_chars)
        for memory in memories:
            if memory.id not in self.excluded:
                self._take(
                    self.describe(memory, 1.0, RecallReason.HAND_PICKED, standing=True), limit
                )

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
        self, memory: MemoryCandidate, score: float, reason: RecallReason, *, standing: bool = False
    ) -> RecalledMemory:
        zone, change = self.now.tzinfo, self.pending.get(memory.id)
        fields = memory.values() | {
            "id": memory.id,
            "scope_kind": self.access.grants[memory.scope_id].kind,
            "said_at": memory.said_at.astimezone(zone),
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
        return RecalledMemory(
            **fields,
            scope_id=memory.scope_id,
            updated_at=memory.updated_at,
            score=score,
            reason=reason,
            chars=len(memory_entry(fields).lines),
        )

    @property
    def prompt(self) -> str:
        return self._budget.prompt

    def _take(self, item: RecalledMemory, limit: int) -> None:
        if item.id in self._taken:
            return
        if self._budget.take(memory_entry(item.model_dump()), limit):
            self.items.append(item)
            self._taken.add(item.id)
            self.skipped.pop(item.id, None)
        else:
            self.skip(item.id, RecallReason.OVER_BUDGET)
