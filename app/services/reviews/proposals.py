"""Filing reviews, and dropping old ones."""

from datetime import timedelta
from uuid import UUID

from sqlalchemy import delete
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from app.db.database import Session
from app.db.tables import Review, ReviewSource, now
from app.schemas.memories import PromotedMemory
from app.services import events, passages
from app.services.access import Caller
from app.services.memories import lookup, promotion, writes
from app.services.memories.content import Content
from app.vocabulary import Relation, ReviewStatus

REJECTION_HOLDS_FOR = timedelta(days=30)


async def file(session: Session, caller: Caller, review: Review) -> UUID:
    """The scope is locked. The same pending proposal is listed once."""
    same = select(Review.id).where(
        Review.scope_id == review.scope_id,
        Review.status == ReviewStatus.PENDING,
        Review.text_hash == review.text_hash,
        Review.target_id == review.target_id,
        Review.promoted_id == review.promoted_id,
    )
    if earlier_id := await session.scalar(same):
        return earlier_id
    session.add(review)
    await announce(session, caller, review, "review.created")
    return review.id


async def note_source(session: Session, review_id: UUID, turn_id: UUID) -> None:
    source = insert(ReviewSource).values(review_id=review_id, turn_id=turn_id)
    await session.execute(source.on_conflict_do_nothing())


async def announce(session: Session, caller: Caller, review: Review, event_type: str) -> None:
    await writes.touch_scope(session, review.scope_id)
    await events.record(session, caller, events.NewEvent(event_type, review.scope_id, review.id))


async def promote_or_propose(
    session: Session, caller: Caller, memory_id: UUID, expected_version: int | None
) -> PromotedMemory:
    memory = await lookup.lock_one(session, caller, memory_id, expected_version, with_parent=True)
    (move,) = moves = promotion.plan(caller, [memory])
    review_id = None
    if caller.access.may_write(move.parent_id):
        (memory,) = await promotion.carry_out(session, caller, moves)
    else:
        await promotion.refuse_forgotten_twins(session, moves)
        outdated = delete(Review).where(
            col(Review.promoted_id) == memory.id,
            col(Review.status) == ReviewStatus.PENDING,
            col(Review.target_version) != memory.version,
        )
        await session.execute(outdated)
        review = Review(
            **Content.of(memory).version_columns(),
            scope_id=move.parent_id,
            relation=Relation.NEW,
            proposed_text=memory.text,
            promoted_id=memory.id,
            target_version=memory.version,
            proposer_id=caller.user_id,
        )
        review_id = await file(session, caller, review)
    return PromotedMemory(**lookup.present(caller, memory).model_dump(), review_id=review_id)


async def drop_long_settled(session: Session) -> None:
    """With a rejected text gone there is none to compare with, so its turns are quoted no more."""
    is_old = col(Review.settled_at) < now() - REJECTION_HOLDS_FOR
    sources = select(ReviewSource.turn_id).join(Review).where(is_old)
    turn_ids = (await session.scalars(sources.where(Review.status == ReviewStatus.REJECTED))).all()
    old = delete(Review).where(is_old)
    dropped = await session.execute(old.returning(col(Review.scope_id), col(Review.status)))
    for scope_id in sorted({id_ for id_, status in dropped if status is ReviewStatus.REJECTED}):
        await writes.touch_scope(session, scope_id, withheld_revision=1)
    await passages.remove_turns(session, turn_ids)
