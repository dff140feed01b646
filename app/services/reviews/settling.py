"""Editing, approving and rejecting a review. It is settled once."""

from uuid import UUID

from sqlmodel import select

from app.db.database import Session
from app.db.tables import Memory, MemoryVersion, Review, ReviewSource, now
from app.errors import Conflict, NotFound
from app.schemas import reviews as schemas
from app.services.access import Caller
from app.services.memories import editing, lookup, promotion, writes
from app.services.memories.content import Content, Draft, text_hash
from app.services.reviews import listing, proposals
from app.vocabulary import MemoryStatus, Origin, Relation, ReviewStatus, Role, VersionAction


async def edit(
    session: Session, caller: Caller, review_id: UUID, changes: schemas.ReviewUpdate
) -> schemas.Review:
    review = await _lock_pending(session, caller, review_id)
    review.sqlmodel_update(changes.model_dump(exclude_none=True))
    _reword(review, changes.text)
    await proposals.announce(session, caller, review, "review.edited")
    return await listing.get(session, caller, review_id)


async def reject(session: Session, caller: Caller, review_id: UUID) -> schemas.Review:
    review = await _lock_pending(session, caller, review_id)
    await _settle(session, caller, review, ReviewStatus.REJECTED)
    return await listing.get(session, caller, review_id)


async def approve(
    session: Session, caller: Caller, review_id: UUID, approval: schemas.Approval
) -> schemas.Review:
    review = await _lock_pending(session, caller, review_id)
    subject_id = review.target_id or review.promoted_id
    subject = await session.get(Memory, subject_id, populate_existing=True) if subject_id else None
    unseen = subject and subject.scope_id not in caller.access.grants
    if subject and unseen and subject.version != review.target_version:
        raise Conflict(
            "The memory changed after it was offered. Ask for it to be promoted again.",
            code="target_changed",
        )
    if subject and subject.version != (approval.target_version or review.target_version):
        raise Conflict(
            "The memory changed after this was proposed. Compare again, then send"
            f" target_version {subject.version}.",
            code="target_changed",
            memory_id=subject.id,
            version=subject.version,
        )
    _reword(review, approval.text)
    await _settle(session, caller, review, ReviewStatus.APPROVED)

    if subject and review.promoted_id:
        memory_id = await _promote(session, caller, review, subject)
    elif subject and _replaceable(review, subject) and not approval.keep_both:
        memory_id = await _replace(session, caller, review, subject)
    else:
        memory_id = await _add(session, caller, review)
    review.memory_id = memory_id
    sources = select(ReviewSource.turn_id).where(ReviewSource.review_id == review_id)
    for turn_id in await session.scalars(sources):
        await writes.note_source(session, memory_id, turn_id)
    return await listing.get(session, caller, review_id)


def _reword(review: Review, text: str | None) -> None:
    if text:
        review.text = review.proposed_text = text
        review.text_hash = text_hash(text)


def _replaceable(review: Review, target: Memory) -> bool:
    return target.scope_id == review.scope_id and target.status is MemoryStatus.ACTIVE


async def _replace(session: Session, caller: Caller, review: Review, target: Memory) -> UUID:
    content = Content.of(target).edited(text=review.text).with_tags(review.tags)
    supplements = review.relation is Relation.SUPPLEMENT
    if review.title and not supplements:
        content = content.edited(title=review.title)
    action = VersionAction.SUPPLEMENTED if supplements else VersionAction.CORRECTED
    await editing.rewrite(session, caller, target, content, action, review.reason)
    return target.id


async def _add(session: Session, caller: Caller, review: Review) -> UUID:
    if existing := await lookup.twin(session, review.scope_id, review.proposed_text):
        if existing.status is MemoryStatus.FORGOTTEN:
            raise lookup.twin_conflict(existing)
        return existing.id
    draft = Draft(Content.new(review.title, review.proposed_text, review.tags))
    return (await writes.add(session, caller, review.scope_id, [draft], Origin.LEARNED))[0]


async def _promote(session: Session, caller: Caller, review: Review, memory: Memory) -> UUID:
    """It moves as it now stands, with whatever the reviewer changed in the proposal."""
    lookup.require_active([memory])
    offered = await session.get_one(MemoryVersion, (memory.id, review.target_version))
    (moved,) = await promotion.carry_out(session, caller, [promotion.Move(memory, review.scope_id)])
    content = Content.of(moved).edited(
        review.title if review.title != offered.title else None,
        review.text if review.text != offered.text else None,
        tags=review.tags if review.tags != offered.tags else moved.tags,
    )
    await editing.rewrite(session, caller, moved, content, VersionAction.CORRECTED)
    return moved.id


async def _lock_pending(session: Session, caller: Caller, review_id: UUID) -> Review:
    review = await _read(session, caller, review_id)
    caller.access.require(review.scope_id, Role.EDITOR)
    promoted = await session.get(Memory, review.promoted_id) if review.promoted_id else None
    await writes.lock_scopes(session, [review.scope_id, *([promoted.scope_id] if promoted else [])])
    review = await _read(session, caller, review_id)
    if review.status is not ReviewStatus.PENDING:
        raise Conflict(f"This review was {review.status} already.", code="already_settled")
    return review


async def _read(session: Session, caller: Caller, review_id: UUID) -> Review:
    review = await session.get(Review, review_id, populate_existing=True)
    if review is None or review.scope_id not in caller.access.grants:
        raise NotFound("There is no such review.")
    return review


async def _settle(session: Session, caller: Caller, review: Review, status: ReviewStatus) -> None:
    review.status, review.settled_at = status, now()
    await proposals.announce(session, caller, review, f"review.{status}")
