"""Carrying out the gate's decisions, with the scopes locked."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from app.db.database import Session
from app.db.tables import Memory, Review, now
from app.schemas.learning import Remembered
from app.schemas.settings import ConflictMode
from app.services.access import Caller
from app.services.learning.proposal import Decision, Target
from app.services.memories import lookup, writes
from app.services.memories.content import Content, Draft, text_hash
from app.services.reviews import merging
from app.services.reviews import proposals as reviews
from app.text.normalize import own_title
from app.vocabulary import Origin, Outcome, Relation, ReviewStatus, VersionAction


async def carry_out(
    session: Session, caller: Caller, decisions: list[Decision]
) -> list[Remembered]:
    results: list[Remembered] = []
    for decision in decisions:
        if decision.earlier_fact is not None:
            decision = await _following(session, decision, results[decision.earlier_fact])
        results.append(await _apply(session, caller, decision))
    return results


def blocked(reason: str | None) -> Remembered:
    return Remembered(
        outcome=Outcome.BLOCKED, relation=None, memory_id=None, review_id=None, reason=reason
    )


async def _following(session: Session, decision: Decision, earlier: Remembered) -> Decision:
    """A decision about an earlier fact of the turn, now that it is known what became of that."""
    if earlier.memory_id:
        memory = await session.get_one(Memory, earlier.memory_id)
        return replace(decision, target=Target(memory.id, memory.scope_id, memory.text))
    if decision.relation is Relation.DUPLICATE and earlier.review_id:
        return replace(decision, relation=earlier.relation, review_id=earlier.review_id)
    return replace(decision, relation=Relation.NEW)


async def _apply(session: Session, caller: Caller, decision: Decision) -> Remembered:
    proposal = decision.proposal
    if decision.relation is None:
        return blocked(decision.withheld_as)
    if proposal.corrects:
        return await _correct(session, caller, decision, proposal.corrects.memory_id)
    if decision.review_id and (pending := await _still_pending(session, decision.review_id)):
        return _result(decision, Outcome.REVIEW, review_id=pending)
    if twin := await lookup.twin(session, proposal.scope_id, proposal.content.text):
        return await _repeat(session, caller, decision, twin)
    if decision.target is None:
        return await _create(session, caller, replace(decision, relation=Relation.NEW))
    memory = await session.get_one(Memory, decision.target.id)
    if decision.relation is Relation.DUPLICATE:
        return await _repeat(session, caller, decision, memory)
    if decision.relation is Relation.CONFLICT:
        return await _settle_conflict(session, caller, decision, memory)
    merged = decision.merged_text or ""
    if memory.text != decision.target.text or await lookup.twin(session, memory.scope_id, merged):
        # The merge is out of date or taken. Standing alone, the detail harms nothing.
        return await _create(session, caller, Decision(proposal, Relation.NEW))
    # A team's pinned memory reaches everyone's every task, so only a person changes it.
    if proposal.needs_review or (memory.pinned and not proposal.own_scope):
        return await _ask(session, caller, decision, memory)
    content = merging.supplemented(Content.of(memory), proposal.content, merged)
    await writes.change(
        session, caller, [writes.Change(memory, content)], VersionAction.SUPPLEMENTED
    )
    return _result(decision, Outcome.SUPPLEMENTED, memory.id)


async def _still_pending(session: Session, review_id: UUID) -> UUID | None:
    review = await session.get(Review, review_id)
    return review_id if review and review.status is ReviewStatus.PENDING else None


async def _correct(
    session: Session, caller: Caller, decision: Decision, memory_id: UUID
) -> Remembered:
    memory = await lookup.lock_one(session, caller, memory_id)
    lookup.require_active([memory])
    proposal = replace(decision.proposal, scope_id=memory.scope_id)
    if memory.text_hash == text_hash(proposal.content.text):
        return _result(Decision(proposal, Relation.DUPLICATE), Outcome.DUPLICATE, memory.id)
    asked = await _ask(session, caller, replace(decision, proposal=proposal), memory)
    return asked.model_copy(update={"memory_id": memory.id})


async def _create(session: Session, caller: Caller, decision: Decision) -> Remembered:
    proposal = decision.proposal
    if proposal.needs_review:
        return await _ask(session, caller, decision)
    drafts = [Draft(proposal.content)]
    (memory_id,) = await writes.add(session, caller, proposal.scope_id, drafts, Origin.LEARNED)
    return _result(decision, Outcome.CREATED, memory_id)


async def _repeat(
    session: Session, caller: Caller, decision: Decision, memory: Memory
) -> Remembered:
    """Said again later, a fact may bring a new end or a pin."""
    proposal, old = decision.proposal, Content.of(memory)
    if (
        memory.scope_id == proposal.scope_id
        and (new := merging.renewed(old, proposal.content)) != old
    ):
        if not proposal.needs_review:
            change = writes.Change(memory, new)
            await writes.change(session, caller, [change], VersionAction.SUPPLEMENTED)
        elif old.expired:
            return await _ask(session, caller, Decision(proposal, Relation.NEW))
    return _result(Decision(proposal, Relation.DUPLICATE), Outcome.DUPLICATE, memory.id)


async def _settle_conflict(
    session: Session, caller: Caller, decision: Decision, memory: Memory
) -> Remembered:
    proposal = decision.proposal
    newest_wins = caller.settings.conflict_mode is ConflictMode.NEWEST and proposal.own_scope
    if proposal.needs_review or not newest_wins:
        return await _ask(session, caller, decision, memory)
    # What holds only for a while must leave the lasting fact behind it.
    passing = proposal.content.expires_at and not memory.expires_at
    if passing or not decision.sure or memory.scope_id != proposal.scope_id:
        return await _create(session, caller, decision)
    if (proposal.content.said_at or now()) < memory.said_at:
        return blocked("superseded")
    change = writes.Change(memory, merging.replaced(Content.of(memory), proposal.content))
    await writes.change(session, caller, [change], VersionAction.CORRECTED)
    return _result(decision, Outcome.SUPPLEMENTED, memory.id)


async def _ask(
    session: Session, caller: Caller, decision: Decision, target: Memory | None = None
) -> Remembered:
    proposal, content = decision.proposal, decision.proposal.content
    shown: dict[str, Any] = {
        "relation": decision.relation,
        "title": own_title(content.title, content.text),
        "text": decision.merged_text or content.text,
    }
    review = Review(
        **content.dated(now()).version_columns() | shown,
        scope_id=proposal.scope_id,
        proposed_text=content.text,
        target_id=target.id if target else None,
        target_version=target.version if target else None,
        proposer_id=caller.user_id,
        reason=proposal.corrects.reason if proposal.corrects else None,
        from_turn=proposal.from_turn,
    )
    return _result(decision, Outcome.REVIEW, review_id=await reviews.file(session, caller, review))


def _result(
    decision: Decision,
    outcome: Outcome,
    memory_id: UUID | None = None,
    review_id: UUID | None = None,
) -> Remembered:
    return Remembered(
        outcome=outcome, relation=decision.relation, memory_id=memory_id, review_id=review_id
    )
