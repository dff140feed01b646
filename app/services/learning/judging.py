"""Deciding about a proposal: cheap exact rules first, then the learner."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from app import limits
from app.db.tables import now
from app.learners.base import Verdict
from app.search.terms import query_terms
from app.services.learning.evidence import Near, Neighbourhood, Thing, Withholding
from app.services.learning.proposal import Decision, Proposal, Target
from app.services.memories.content import Content, text_hash
from app.services.recall.candidates import MemoryCandidate
from app.services.runtime import Runtime
from app.text.normalize import clean, own_title
from app.text.verbatim import without_clauses
from app.vocabulary import Relation

_EARLIER_FACTS = 6
# With fewer, what is left of a fact is only a remark on the part that was withheld.
_LEAST_TERMS_LEFT = 2

_SAME_TEXT = """
SELECT id, scope_id, text, NULL AS relation FROM memories
WHERE scope_id = ANY($1) AND text_hash = $3 AND status = 'active'
  AND (scope_id = $2 OR expires_at IS NULL OR expires_at > now())
UNION ALL
SELECT id, scope_id, text, relation FROM reviews
WHERE scope_id = $2 AND text_hash = $3 AND status = 'pending'
"""


class Judge:
    """Of one text. It keeps its answers, so judging again costs a model call only for news."""

    def __init__(self, runtime: Runtime, text: str) -> None:
        self._runtime = runtime
        self._text = text
        self._learner = runtime.learners.require()
        self._neighbourhood = Neighbourhood(runtime, text)
        self._others: dict[str, Judge] = {}
        self._cleared: set[str] | None = None
        self._verdicts: dict[str, tuple[list[str], Verdict]] = {}

    async def decide(
        self, proposal: Proposal, lineage: Sequence[UUID], earlier: Sequence[Decision]
    ) -> Decision:
        """`earlier` has the decisions about the facts before it in the same turn."""
        scope_id = proposal.scope_id
        same = await self._by_same_text(proposal, lineage)
        if same and same.target and same.target.scope_id == scope_id and not proposal.corrects:
            return same
        withheld = await Withholding.of(self._runtime, scope_id)
        if proposal.corrects:
            why = await self._withheld_as(withheld)
            return Decision(proposal, None if why else Relation.CORRECTION, withheld_as=why)
        if spans := await withheld.spans(self._text):
            why = "erased" if "erased" in spans.values() else next(iter(spans.values()))
            rest = without_clauses(self._text, spans)
            if len(set(query_terms(rest))) < _LEAST_TERMS_LEFT or rest == self._text:
                return Decision(proposal, None, withheld_as=why)
            trimmed = replace(proposal, content=_with_text(proposal.content, rest))
            decision = await self._of(rest).decide(trimmed, lineage, earlier)
            return replace(decision, withheld_as=why)
        if same:
            return same
        if reworded := await self._repeats(withheld):
            return Decision(proposal, None, withheld_as=reworded)

        proposal = await self._without_withheld_labels(proposal, withheld)
        decision = await self._against_memories(proposal, lineage)
        if decision.merged_text and await withheld.spans(decision.merged_text):
            decision = Decision(proposal, Relation.NEW)
        if decision.relation in (Relation.NEW, Relation.SUPPLEMENT):
            decision = await self._against_earlier_facts(proposal, earlier) or decision
        to_review = proposal.needs_review or decision.relation is Relation.CONFLICT
        if to_review and decision.relation is not Relation.DUPLICATE:
            pending = await self._neighbourhood.pending(scope_id)
            again, review = await self._verdict("reviews", pending)
            if review and again.relation == "duplicate":
                return replace(decision, review_id=review.thing)
        return decision

    async def _withheld_as(self, withheld: Withholding) -> str | None:
        """Why the scope keeps this text out, in whole, in part or in other words, if it does."""
        spans = await withheld.spans(self._text)
        return next(iter(spans.values()), None) or await self._repeats(withheld)

    def _of(self, text: str) -> "Judge":
        if text not in self._others:
            self._others[text] = Judge(self._runtime, text)
        return self._others[text]

    async def _by_same_text(self, proposal: Proposal, lineage: Sequence[UUID]) -> Decision | None:
        digest = text_hash(self._text)
        rows = await self._runtime.db.fetch(_SAME_TEXT, lineage, proposal.scope_id, digest)
        twins = [Target(*row[:3]) for row in rows if row["relation"] is None]
        if twin := min(twins, key=lambda each: lineage.index(each.scope_id), default=None):
            return Decision(proposal, Relation.DUPLICATE, twin)
        if rows:
            return Decision(proposal, Relation(rows[0]["relation"]), review_id=rows[0]["id"])
        return None

    async def _repeats(self, withheld: Withholding) -> str | None:
        nearest = await self._neighbourhood.withheld(withheld)
        news = [
            each
            for each in nearest
            if self._cleared is None or (each.close and each.text not in self._cleared)
        ]
        if news and await self._learner.repeats(self._text, [each.text for each in news]):
            return news[0].thing
        self._cleared = (self._cleared or set()) | {each.text for each in nearest}
        return None

    async def _without_withheld_labels(self, proposal: Proposal, withheld: Withholding) -> Proposal:
        content = proposal.content
        title = own_title(content.title, content.text)
        if title and await self._of(title)._withheld_as(withheld):
            title = None
        tags = [tag for tag in content.tags if not await withheld.spans(tag)]
        return replace(proposal, content=content.edited(title or "", tags=tags))

    async def _against_memories(self, proposal: Proposal, lineage: Sequence[UUID]) -> Decision:
        content = proposal.content

        def comparable(memory: MemoryCandidate) -> bool:
            ended = memory.expires_at and memory.expires_at <= (content.said_at or now())
            # Agents that share a user keep their memories apart by this key.
            return not ended and memory.metadata.get("agent") == content.metadata.get("agent")

        neighbours = await self._neighbourhood.memories(lineage, comparable)
        if not self._runtime.config.llm_url:
            # Among such, the built-in judge finds more false changes than true ones.
            neighbours = [each for each in neighbours if not each.unrelated]
        verdict, neighbour = await self._verdict("memories", neighbours)
        if neighbour is None:
            return Decision(proposal, Relation.NEW)
        return _checked(proposal, verdict, neighbour.thing)

    async def _against_earlier_facts(
        self, proposal: Proposal, earlier: Sequence[Decision]
    ) -> Decision | None:
        facts = [
            Near(index, each.proposal.content.text)
            for index, each in enumerate(earlier)
            if each.proposal.scope_id == proposal.scope_id
            and each.relation in (Relation.NEW, Relation.SUPPLEMENT)
        ]
        verdict, fact = await self._verdict("facts", facts[-_EARLIER_FACTS:])
        if fact is None or verdict.relation == "supplement":
            return None
        relation = Relation(verdict.relation)
        return Decision(proposal, relation, sure=verdict.sure, earlier_fact=fact.thing)

    async def _verdict(
        self, about: str, others: Sequence[Near[Thing]]
    ) -> tuple[Verdict, Near[Thing] | None]:
        """The last verdict holds while its target is there and nothing close is new."""
        by_text = {other.text: other for other in reversed(others)}
        if about in self._verdicts:
            shown, verdict = self._verdicts[about]
            target = None if verdict.target is None else shown[verdict.target]
            news = any(other.close and other.text not in shown for other in others)
            if not news and (target is None or target in by_text):
                return verdict, by_text[target] if target else None
        shown = [other.text for other in others]
        verdict = await self._learner.judge(self._text, shown) if shown else Verdict("new")
        self._verdicts[about] = shown, verdict
        return verdict, None if verdict.target is None else others[verdict.target]


def _with_text(content: Content, text: str) -> Content:
    return content.edited(text=text, said_at=content.said_at)


def _checked(proposal: Proposal, verdict: Verdict, memory: MemoryCandidate) -> Decision:
    relation, target = Relation(verdict.relation), Target(memory.id, memory.scope_id, memory.text)
    if relation is Relation.DUPLICATE:
        return Decision(proposal, relation, target)
    if memory.expired:
        return Decision(proposal, Relation.NEW)
    if relation is Relation.CONFLICT or proposal.says_a_change:
        return Decision(proposal, Relation.CONFLICT, target, sure=verdict.sure)
    merged, content = clean(verdict.merged_text or ""), proposal.content
    # The detail stands alone where the memory is an ancestor's, or must not take its end or pin.
    joinable = (
        memory.scope_id == proposal.scope_id
        and content.expires_at == memory.expires_at
        and content.pinned <= memory.pinned
        and 0 < len(merged) <= limits.TEXT_CHARS
    )
    return (
        Decision(proposal, relation, target, merged)
        if joinable
        else Decision(proposal, Relation.NEW)
    )
