"""Reading reviews."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import func, tuple_, update
from sqlalchemy.dialects.postgresql import distinct_on
from sqlmodel import col, select

from app.db.database import Session, among
from app.db.tables import Memory, Review, ReviewSource, Turn, User
from app.errors import NotFound
from app.schemas import reviews as schemas
from app.schemas.learning import Source
from app.services.access import Caller
from app.services.learning import turn_text
from app.services.paging import AnyRow, AnySelect, Order, StoredTime, count, paged
from app.services.reviews import merging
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
    return schemas.ReviewPage(items=await _present_all(session, caller, rows), **page)


async def get(session: Session, caller: Caller, review_id: UUID) -> schemas.Review:
    if found := await get_all(session, caller, [review_id]):
        return found[0]
    raise NotFound("There is no such review.")


async def get_all(session: Session, caller: Caller, ids: list[UUID]) -> list[schemas.Review]:
    query = _in_scopes(caller.access.readable_ids).where(among(col(Review.id), ids))
    rows = await session.execute(query.execution_options(populate_existing=True))
    return await _present_all(session, caller, sorted(rows, key=lambda row: ids.index(row[0].id)))


async def count_pending(session: Session, caller: Caller) -> int:
    pending = select(Review.id).where(Review.status == ReviewStatus.PENDING)
    return await count(
        session, pending.where(among(col(Review.scope_id), caller.access.readable_ids))
    )


def _in_scopes(scope_ids: list[UUID]) -> AnySelect:
    return (
        select(Review, User.name, Memory)
        .join(User, col(User.id) == Review.proposer_id)
        .outerjoin(Memory, col(Memory.id) == func.coalesce(Review.target_id, Review.promoted_id))
        .where(among(col(Review.scope_id), scope_ids))
    )


async def _present_all(
    session: Session, caller: Caller, rows: Sequence[AnyRow]
) -> list[schemas.Review]:
    reviews: list[Review] = [row[0] for row in rows]
    await _note_seen(session, caller, reviews)
    sources = await _sources(session, caller, [each.id for each in reviews if each.from_turn])
    return [_present(caller, row, sources.get(row[0].id)) for row in rows]


async def _note_seen(session: Session, caller: Caller, reviews: Sequence[Review]) -> None:
    """So that a client that sends no `version` cannot approve an edit that it never fetched."""
    unseen = {
        review.id: review.version
        for review in reviews
        if review.seen_by and caller.user_id not in review.seen_by
        if review.status is ReviewStatus.PENDING and caller.access.may_write(review.scope_id)
    }
    if unseen:
        as_shown = tuple_(col(Review.id), col(Review.version)).in_(sorted(unseen.items()))
        seen = update(Review).values(seen_by=func.array_append(Review.seen_by, caller.user_id))
        await session.execute(seen.where(as_shown).execution_options(synchronize_session=False))


async def _sources(session: Session, caller: Caller, ids: list[UUID]) -> dict[UUID, Source]:
    """For each review, the caller's own turn if there is one, or else the latest."""
    if not ids:
        return {}
    query = (
        select(ReviewSource.review_id, Turn, User.name)
        .select_from(ReviewSource)
        .join(Turn)
        .join(User)
        .where(among(col(ReviewSource.review_id), ids))
        .ext(distinct_on(col(ReviewSource.review_id)))
        .order_by(
            col(ReviewSource.review_id),
            col(Turn.user_id) != caller.user_id,
            col(Turn.ended_at).desc(),
        )
    )
    rows = await session.execute(query)
    return {id_: turn_text.as_source(caller, turn, name) for id_, turn, name in rows}


def _present(caller: Caller, row: AnyRow, source: Source | None) -> schemas.Review:
    review, proposer_name, memory = row[:3]
    # A memory that is offered from below may have changed since, and only the offer was shared.
    shown = memory and memory.scope_id in caller.access.grants
    content, text = merging.proposed(review), review.text
    if review.target_id and review.status is ReviewStatus.PENDING:
        if merging.changes_target(review, memory):
            content = merging.approved(review, memory)
        text = content.text
    return schemas.Review(
        **review.model_dump() | {"text": text},
        metadata=review.meta,
        resulting_title=content.title,
        target_scope_id=memory.scope_id if review.target_id else None,
        target_title=memory.title if shown else None,
        target_status=memory.status if shown else None,
        current_version=memory.version if shown else None,
        current_text=memory.text if shown else None,
        promotion=review.promoted_id is not None,
        writable=caller.access.may_write(review.scope_id),
        proposer_name=proposer_name,
        source=source,
    )
