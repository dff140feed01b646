"""Deciding about a proposal: cheap exact rules first, then the learner."""

from collections.abc import Sequence
from uuid import UUID

from sqlmodel import col, select

from app import limits
from app.db.database import Session
from app.db.tables import Memory
from app.learners.base import Verdict
from app.services.learning.evidence import Neighbourhood
from app.services.learning.proposal import BLOCKED, Decision, Proposal, Target
from app.services.memories import erasure, lookup
from app.services.memories.content import text_hash
from app.services.reviews import proposals
from app.services.runtime import Runtime
from app.text.normalize import clean
from app.vocabulary import MemoryStatus, Relation


async def is_barred(session: Session, scope_id: UUID, text: str) -> bool:
    """Whether this very text was forgotten, erased or lately rejected in the scope."""
    digest = text_hash(text)
    return bool(
        await lookup.hashes_once_forgotten(session, scope_id, digest)
        or await erasure.erased_among(session, scope_id, [digest])
        or await proposals.was_rejected(session, scope_id, digest)
    )


async def by_exact_text(session: Session, lineage: Sequence[UUID], text: str) -> Decision | None:
    same = select(Memory).where(
        col(Memory.scope_id).in_(lineage),
        Memory.text_hash == text_hash(text),
        Memory.status == MemoryStatus.ACTIVE,
    )
    twins = {
        twin.scope_id: Target(twin.id, twin.scope_id, twin.version, twin.text)
        for twin in await session.scalars(same)
    }
    scope_id = lineage[0]
    if scope_id not in twins and await is_barred(session, scope_id, text):
        return BLOCKED
    if twins:
        return Decision(Relation.DUPLICATE, twins[min(twins, key=lineage.index)])
    if review := await proposals.pending_twin(session, scope_id, text):
        return Decision(review.relation, review_id=review.id)
    return None


class Judge:
    """Of one text. It keeps its answers, so judging again costs a model call only for news."""

    def __init__(self, runtime: Runtime, text: str) -> None:
        self._runtime = runtime
        self._text = text
        self._learner = runtime.learners.require()
        self._neighbourhood = Neighbourhood(runtime, text)
        self._cleared: set[str] = set()
        self._verdicts: dict[tuple[str, ...], Verdict] = {}

    async def decide(self, proposal: Proposal, lineage: Sequence[UUID]) -> Decision:
        async with self._runtime.db.transaction() as session:
            if exact := await by_exact_text(session, lineage, self._text):
                return exact
        if await self.repeats_withheld(proposal.scope_id):
            return BLOCKED
        neighbours = await self._neighbourhood.memories(lineage)
        verdict = await self._verdict([neighbour.text for neighbour in neighbours])
        decision = _checked(verdict, neighbours, proposal.scope_id)
        to_review = proposal.needs_review or decision.relation is Relation.CONFLICT
        if to_review and decision.relation is not Relation.DUPLICATE:
            pending = await self._neighbourhood.pending(proposal.scope_id)
            again = await self._verdict([text for _, text in pending])
            if again.relation == "duplicate" and again.target is not None:
                return Decision(decision.relation, review_id=pending[again.target][0])
        return decision

    async def repeats_withheld(self, scope_id: UUID) -> bool:
        texts = [t for t in await self._neighbourhood.withheld(scope_id) if t not in self._cleared]
        if texts and await self._learner.repeats(self._text, texts):
            return True
        self._cleared.update(texts)
        return False

    async def _verdict(self, texts: Sequence[str]) -> Verdict:
        if not texts:
            return Verdict("new")
        if (shown := tuple(texts)) not in self._verdicts:
            self._verdicts[shown] = await self._learner.judge(self._text, shown)
        return self._verdicts[shown]


def _checked(verdict: Verdict, neighbours: Sequence[Target], scope_id: UUID) -> Decision:
    if verdict.target is None:
        return Decision(Relation.NEW)
    relation, target = Relation(verdict.relation), neighbours[verdict.target]
    if relation is not Relation.SUPPLEMENT:
        return Decision(relation, target)
    merged = clean(verdict.merged_text or "")
    # An ancestor's memory is not ours to extend, so the detail stands alone here.
    if target.scope_id != scope_id or not 0 < len(merged) <= limits.TEXT_CHARS:
        return Decision(Relation.NEW)
    return Decision(relation, target, merged)
