"""Carrying out the gate's decisions, with the scopes locked."""

from uuid import UUID

from app.db.database import Session
from app.db.tables import Memory, Review
from app.schemas.learning import Remembered
from app.services.access import Caller
from app.services.learning.judging import by_exact_text
from app.services.learning.proposal import Decision, Proposal
from app.services.memories import lookup, writes
from app.services.memories.content import Content, Draft, text_hash
from app.services.reviews import proposals as reviews
from app.vocabulary import Origin, Outcome, Relation, VersionAction


async def carry_out(
    session: Session, caller: Caller, decided: list[tuple[Proposal, Decision]]
) -> list[Remembered]:
    results: list[Remembered] = []
    for proposal, decision in decided:
        if results and decision.relation:
            # An earlier fact of the same turn may have said the same.
            lineage = caller.access.lineage_ids(proposal.scope_id)
            decision = await by_exact_text(session, lineage, proposal.text) or decision
        result = await _apply(session, caller, proposal, decision)
        if result.memory_id and proposal.turn_id:
            await writes.note_source(session, result.memory_id, proposal.turn_id)
        if result.review_id and proposal.turn_id:
            await reviews.note_source(session, result.review_id, proposal.turn_id)
        results.append(result)
    return results


async def _apply(
    session: Session, caller: Caller, proposal: Proposal, decision: Decision
) -> Remembered:
    def result(
        outcome: Outcome, memory: UUID | None = None, review: UUID | None = None
    ) -> Remembered:
        return Remembered(
            outcome=outcome, relation=decision.relation, memory_id=memory, review_id=review
        )

    target = decision.target
    if decision.relation is None:
        return result(Outcome.BLOCKED)
    if decision.review_id:
        return result(Outcome.REVIEW, review=decision.review_id)
    if target and decision.relation is Relation.DUPLICATE:
        return result(Outcome.DUPLICATE, target.id)

    extended = None
    if target and decision.merged_text:
        extended = await session.get_one(Memory, target.id)
        twin = await lookup.twin(session, proposal.scope_id, decision.merged_text)
        if extended.version != target.version or twin:
            # The merge is out of date or taken. Standing alone, the detail harms nothing.
            return await _apply(session, caller, proposal, Decision(Relation.NEW))
    if proposal.needs_review or decision.relation is Relation.CONFLICT:
        review = _review_of(caller, proposal, decision.relation, decision)
        return result(Outcome.REVIEW, review=await reviews.file(session, caller, review))
    if extended:
        content = Content.of(extended).edited(text=decision.merged_text).with_tags(proposal.tags)
        change = writes.Change(extended, content)
        await writes.change(session, caller, [change], VersionAction.SUPPLEMENTED)
        return result(Outcome.SUPPLEMENTED, extended.id)
    draft = Draft(Content.new(proposal.title, proposal.text, proposal.tags))
    (memory_id,) = await writes.add(session, caller, proposal.scope_id, [draft], Origin.LEARNED)
    return result(Outcome.CREATED, memory_id)


def _review_of(
    caller: Caller, proposal: Proposal, relation: Relation, decision: Decision
) -> Review:
    target = decision.target
    return Review(
        scope_id=proposal.scope_id,
        relation=relation,
        title=proposal.title,
        text=decision.merged_text or proposal.text,
        proposed_text=proposal.text,
        text_hash=text_hash(proposal.text),
        tags=list(proposal.tags),
        target_id=target.id if target else None,
        target_version=target.version if target else None,
        proposer_id=caller.user_id,
    )
