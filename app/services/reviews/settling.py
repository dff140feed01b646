"""Editing, approving and rejecting reviews, and undoing that."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import delete, exists, update
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from app.db.database import Session, among
from app.db.tables import Memory, MemorySource, MemoryVersion, Review, ReviewSource, now
from app.errors import BanzError, Conflict, Forbidden, NotFound
from app.schemas import reviews as schemas
from app.services.access import Caller
from app.services.memories import editing, lookup, promotion, writes
from app.services.memories.content import Content, Draft, text_hash
from app.services.reviews import listing, merging, proposals
from app.vocabulary import MemoryStatus, Origin, Relation, ReviewStatus, VersionAction


async def edit(
    session: Session, caller: Caller, review_id: UUID, changes: schemas.ReviewUpdate
) -> schemas.Review:
    review = await _lock_one(session, caller, review_id)
    _require_pending(review, changes.version)
    before = review.model_dump()
    review.sqlmodel_update(changes.model_dump(include={"title", "tags"}, exclude_none=True))
    _reword(review, changes.text)
    if review.model_dump() != before:
        review.version, review.seen_by = review.version + 1, [caller.user_id]
    await proposals.announce(session, caller, review, "review.edited")
    return await listing.get(session, caller, review_id)


async def reject(session: Session, caller: Caller, review_id: UUID) -> schemas.Review:
    review = await _lock_one(session, caller, review_id)
    _require_pending(review)
    await mark(session, caller, review, ReviewStatus.REJECTED)
    return await listing.get(session, caller, review_id)


async def approve(
    session: Session, caller: Caller, review_id: UUID, approval: schemas.Approval
) -> schemas.Review:
    review = await _lock_one(session, caller, review_id)
    await _check_approval(session, caller, review, approval)
    await _approve(session, caller, review, approval)
    return await listing.get(session, caller, review_id)


async def undo(session: Session, caller: Caller, review_id: UUID) -> schemas.Review:
    await _undo(session, caller, await _lock_one(session, caller, review_id))
    return await listing.get(session, caller, review_id)


async def settle_batch(
    session: Session, caller: Caller, batch: schemas.ReviewBatch
) -> schemas.ReviewBatchResult:
    """All are checked first, so that two proposals for one memory can be approved together."""
    asked = {item.id: item for item in batch.items}
    reviews = await _lock_all(session, caller, list(asked))
    undoing = batch.action is schemas.ReviewAction.UNDO
    refusals: dict[UUID, BanzError] = {}
    for review in () if undoing else reviews:
        try:
            if batch.action is schemas.ReviewAction.APPROVE:
                await _check_approval(session, caller, review, asked[review.id])
            else:
                _require_pending(review, asked[review.id].version)
        except Conflict as refusal:
            refusals[review.id] = refusal
    for first in refusals.values():
        first.facts["ids"] = list(refusals)
        raise first

    # What was said last is applied last, and undone first.
    order = sorted(
        reviews, key=lambda r: (r.settled_at or r.said_at, r.created_at), reverse=undoing
    )
    for review in order:
        try:
            if undoing:
                await _undo(session, caller, review)
            elif batch.action is schemas.ReviewAction.APPROVE:
                await _approve(session, caller, review, asked[review.id])
            else:
                await mark(session, caller, review, ReviewStatus.REJECTED)
        except BanzError as refusal:
            refusal.facts["ids"] = [review.id]
            raise
    return schemas.ReviewBatchResult(items=await listing.get_all(session, caller, list(asked)))


async def mark(session: Session, caller: Caller, review: Review, status: ReviewStatus) -> None:
    """The review's scope is locked."""
    if ReviewStatus.REJECTED in (status, review.status):
        await writes.touch_scope(session, review.scope_id, withheld_revision=1)
    reopened = status is ReviewStatus.PENDING
    review.status, review.settled_at = status, None if reopened else now()
    await proposals.announce(
        session, caller, review, f"review.{'reopened' if reopened else status}"
    )


def _require_pending(review: Review, seen_version: int | None = None) -> None:
    if review.status is not ReviewStatus.PENDING:
        raise Conflict(f"This review was {review.status} already.", code="already_settled")
    if seen_version not in (None, review.version):
        raise _proposal_changed()


def _proposal_changed() -> Conflict:
    return Conflict("Someone edited this proposal. Read it again.", code="proposal_changed")


async def _check_approval(
    session: Session, caller: Caller, review: Review, approval: schemas.Approval
) -> None:
    _require_pending(review, approval.version)
    unseen_edit = review.seen_by is not None and caller.user_id not in review.seen_by
    if unseen_edit and not (approval.version or approval.text):
        raise _proposal_changed()
    if (subject := await _subject(session, review)) is None:
        return
    if subject.scope_id not in caller.access.grants and subject.version != review.target_version:
        raise Conflict(
            "The memory changed after it was offered. Ask for it to be promoted again.",
            code="target_changed",
        )
    if subject.version != (approval.target_version or review.target_version):
        raise Conflict(
            "The memory changed after this was proposed. Compare again, then send"
            f" target_version {subject.version}.",
            code="target_changed",
            memory_id=subject.id,
            version=subject.version,
        )


async def _subject(session: Session, review: Review) -> Memory | None:
    subject_id = review.target_id or review.promoted_id
    return await session.get(Memory, subject_id, populate_existing=True) if subject_id else None


async def _approve(
    session: Session, caller: Caller, review: Review, approval: schemas.Approval
) -> None:
    subject = await _subject(session, review)
    if approval.text not in (review.text, merging.text_to_save(review, subject)):
        _reword(review, approval.text)
        review.version += bool(approval.text)
    await mark(session, caller, review, ReviewStatus.APPROVED)
    chosen = approval.model_dump(include={"title", "tags", "pinned"}, exclude_none=True)

    if subject and review.promoted_id:
        memory = await _promote(session, caller, review, subject, chosen)
    elif subject and merging.changes_target(review, subject) and not approval.keep_both:
        content = merging.approved(review, subject)
        supplements = review.relation is Relation.SUPPLEMENT
        action = VersionAction.SUPPLEMENTED if supplements else VersionAction.CORRECTED
        memory = await _rewrite(session, caller, review, subject, content.edited(**chosen), action)
    else:
        memory = await _add(session, caller, review, merging.proposed(review).edited(**chosen))
    review.memory_id = memory.id
    for turn_id in (await session.scalars(_source_ids(review))).all():
        await writes.note_source(session, memory.id, turn_id)


def _reword(review: Review, text: str | None) -> None:
    if text and text != review.text:
        title = merging.title_unless_stale(merging.proposed(review), text)
        review.title = review.title if review.promoted_id else title or None
        review.text = review.proposed_text = text
        review.text_hash = text_hash(text)


async def _rewrite(
    session: Session,
    caller: Caller,
    review: Review,
    memory: Memory,
    content: Content,
    action: VersionAction,
) -> Memory:
    before = memory.version
    await editing.rewrite(session, caller, memory, content, action, review.reason)
    review.made_version = memory.version if memory.version > before else None
    return memory


async def _add(session: Session, caller: Caller, review: Review, content: Content) -> Memory:
    if existing := await lookup.twin(session, review.scope_id, content.text):
        if existing.status is MemoryStatus.FORGOTTEN:
            raise lookup.twin_conflict(existing)
        renewed = merging.renewed(Content.of(existing), content)
        return await _rewrite(
            session, caller, review, existing, renewed, VersionAction.SUPPLEMENTED
        )
    (added,) = await writes.add(session, caller, review.scope_id, [Draft(content)], Origin.LEARNED)
    review.made_version = 1
    return await session.get_one(Memory, added)


async def _promote(
    session: Session, caller: Caller, review: Review, memory: Memory, chosen: dict[str, Any]
) -> Memory:
    """It moves as it now stands, with whatever the reviewer changed in the proposal."""
    lookup.require_active([memory])
    offered = await session.get_one(MemoryVersion, (memory.id, review.target_version))
    (moved,) = await promotion.carry_out(session, caller, [promotion.Move(memory, review.scope_id)])
    edits = {
        name: getattr(review, name)
        for name in ("title", "text", "tags")
        if getattr(review, name) != getattr(offered, name)
    }
    content = Content.of(moved).edited(**edits | chosen)
    await editing.rewrite(session, caller, moved, content, VersionAction.CORRECTED)
    return moved


async def _undo(session: Session, caller: Caller, review: Review) -> None:
    if review.status is ReviewStatus.PENDING:
        raise Conflict("This review has not been settled.", code="not_settled")
    if review.status is ReviewStatus.APPROVED and review.promoted_id:
        raise Conflict("A promotion cannot be undone.", code="cannot_undo", reason="promotion")
    if review.memory_id and review.made_version:
        await _take_back(session, caller, review, await session.get_one(Memory, review.memory_id))
    review.memory_id = review.made_version = None
    await mark(session, caller, review, ReviewStatus.PENDING)


async def _take_back(session: Session, caller: Caller, review: Review, memory: Memory) -> None:
    """Only while the memory is as the approval left it, so that no one else's change is lost."""
    made = await session.get_one(MemoryVersion, (memory.id, review.made_version))
    as_made = (Content.of(made), made.status, made.scope_id)
    others = exists().where(col(Review.target_id) == memory.id, col(Review.id) != review.id)
    others = others.where(col(Review.status) == ReviewStatus.PENDING)
    if (Content.of(memory), memory.status, memory.scope_id) != as_made or (
        made.version == 1 and await session.scalar(select(others))
    ):
        raise Conflict(
            "The memory changed after this was approved. Correct or forget it instead.",
            code="cannot_undo",
            reason="memory_changed",
            memory_id=memory.id,
        )
    if made.version == 1:
        review.memory_id = None
        await session.flush()
        await writes.remove(session, caller, memory, "memory.withdrawn")
        return
    earlier = await session.get_one(MemoryVersion, (memory.id, made.version - 1))
    await editing.rewrite(session, caller, memory, Content.of(earlier), VersionAction.REVERTED)
    # Proposals that were made for the text that is back need no new comparison.
    same_text = select(MemoryVersion.version).where(
        MemoryVersion.memory_id == memory.id, MemoryVersion.text_hash == memory.text_hash
    )
    made_for_it = (col(Review.target_id) == memory.id) & col(Review.target_version).in_(same_text)
    await session.execute(update(Review).where(made_for_it).values(target_version=memory.version))
    sources = col(MemorySource.turn_id).in_(_source_ids(review))
    await session.execute(
        delete(MemorySource).where(col(MemorySource.memory_id) == memory.id, sources)
    )


def _source_ids(review: Review) -> SelectOfScalar[UUID]:
    return select(ReviewSource.turn_id).where(ReviewSource.review_id == review.id)


async def _lock_one(session: Session, caller: Caller, review_id: UUID) -> Review:
    return (await _lock_all(session, caller, [review_id]))[0]


async def _lock_all(session: Session, caller: Caller, ids: Sequence[UUID]) -> Sequence[Review]:
    """Writable reviews as they stand once their scopes are locked."""
    reviews = await _read(session, caller, ids)
    if at_fault := [
        review.id for review in reviews if not caller.access.may_write(review.scope_id)
    ]:
        raise Forbidden(
            "You may read this review but not settle it.", reason="read_only_scope", ids=at_fault
        )
    scope_ids = {review.scope_id for review in reviews}
    if offered := [review.promoted_id for review in reviews if review.promoted_id]:
        scope_ids.update(
            await session.scalars(select(Memory.scope_id).where(among(col(Memory.id), offered)))
        )
    await writes.lock_scopes(session, scope_ids)
    return await _read(session, caller, ids)


async def _read(session: Session, caller: Caller, ids: Sequence[UUID]) -> Sequence[Review]:
    query = select(Review).where(among(col(Review.id), ids))
    rows = await session.scalars(query.execution_options(populate_existing=True))
    found = {review.id: review for review in rows if review.scope_id in caller.access.grants}
    if missing := [id_ for id_ in ids if id_ not in found]:
        raise NotFound("There is no such review.", ids=missing)
    return list(found.values())
