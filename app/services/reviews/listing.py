"""Reading reviews."""

from uuid import UUID

from sqlalchemy import func
from sqlmodel import col, select

from app.db.database import Session
from app.db.tables import Memory, Review, User
from app.errors import NotFound
from app.schemas import reviews as schemas
from app.services.access import Caller
from app.services.paging import AnyRow, AnySelect, Order, StoredTime, count, paged
from app.vocabulary import ReviewStatus

_NEWEST_FIRST = Order([col(Review.created_at), col(Review.id)], tuple[StoredTime, UUID], True)


async def list_reviews(
    session: Session, caller: Caller, asked: schemas.ReviewQuery
) -> schemas.ReviewPage:
    query = _in_scopes(caller.access.selected_ids(asked.scope_id))
    query = query.where(col(Review.status) == asked.status)
    if asked.relation:
        query = query.where(col(Review.relation) == asked.relation)
    rows, page = await paged(session, query, _NEWEST_FIRST, asked)
    return schemas.ReviewPage(items=[_present(caller, row) for row in rows], **page)


async def get(session: Session, caller: Caller, review_id: UUID) -> schemas.Review:
    query = _in_scopes(caller.access.readable_ids).where(col(Review.id) == review_id)
    if row := (await session.execute(query.execution_options(populate_existing=True))).first():
        return _present(caller, row)
    raise NotFound("There is no such review.")


async def count_pending(session: Session, caller: Caller) -> int:
    pending = select(Review.id).where(Review.status == ReviewStatus.PENDING)
    return await count(session, pending.where(col(Review.scope_id).in_(caller.access.readable_ids)))


def _in_scopes(scope_ids: list[UUID]) -> AnySelect:
    return (
        select(Review, User.name, Memory)
        .join(User, col(User.id) == Review.proposer_id)
        .outerjoin(Memory, col(Memory.id) == func.coalesce(Review.target_id, Review.promoted_id))
        .where(col(Review.scope_id).in_(scope_ids))
    )


def _present(caller: Caller, row: AnyRow) -> schemas.Review:
    review, proposer_name, memory = row[:3]
    # A memory that is offered from below may have changed since, and only the offer was shared.
    shown = memory and memory.scope_id in caller.access.grants
    return schemas.Review(
        **review.model_dump(),
        target_scope_id=memory.scope_id if review.target_id else None,
        current_version=memory.version if shown else None,
        current_text=memory.text if shown else None,
        promotion=review.promoted_id is not None,
        writable=caller.access.may_write(review.scope_id),
        proposer_name=proposer_name,
    )
