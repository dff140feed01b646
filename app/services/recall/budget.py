"""Filling the prompt block with whole memories."""

from dataclasses import dataclass, field

from app.schemas.recall import RecalledMemory, RecallReason, SkippedMemory
from app.services.access import Access
from app.services.recall.candidates import Candidate
from app.text import block
from app.text.normalize import own_title


@dataclass
class Block:
    access: Access
    max_chars: int
    items: list[RecalledMemory] = field(default_factory=list)
    skipped: list[SkippedMemory] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._budget = block.Budget(self.max_chars)

    def offer(self, memory: Candidate, score: float, reason: RecallReason) -> None:
        """One that does not fit is listed, and later ones still fill."""
        entry = self._entry(memory)
        if self._budget.take(entry):
            self.items.append(self.describe(memory, score, reason, entry))
        else:
            self.skipped.append(SkippedMemory(id=memory.id, reason=RecallReason.OVER_BUDGET))

    def describe(
        self, memory: Candidate, score: float, reason: RecallReason, entry: str = ""
    ) -> RecalledMemory:
        return RecalledMemory(
            id=memory.id,
            scope_id=memory.scope_id,
            scope_kind=self.access.grants[memory.scope_id].kind,
            **memory.values(),
            updated_at=memory.updated_at,
            score=score,
            reason=reason,
            chars=len(entry or self._entry(memory)),
        )

    @property
    def prompt(self) -> str:
        return self._budget.prompt

    def _entry(self, memory: Candidate) -> str:
        kind = self.access.grants[memory.scope_id].kind
        title = own_title(memory.title, memory.text)
        return block.entry(str(memory.id), kind, memory.updated_at.date(), memory.text, title)
