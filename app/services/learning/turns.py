"""Finished turns, and the conversations that they make up."""

import asyncio
from datetime import timedelta
from uuid import UUID

from sqlalchemy import func, update
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from app import limits
from app.db.database import Session
from app.db.tables import Job, MemorySource, Turn, User, now
from app.errors import NotFound
from app.schemas import learning as schemas
from app.schemas.common import PageQuery
from app.services.access import Caller
from app.services.jobs import queue
from app.services.learning import jobs
from app.services.learning.learn_turn import LEARN
from app.services.memories import lookup
from app.services.paging import Order, StoredText, StoredTime, paged
from app.text.block import strip_block
from app.text.normalize import clean
from app.text.secrets import scrub

_NEWEST_FIRST = Order([col(Turn.ended_at), col(Turn.id)], tuple[StoredTime, UUID], descending=True)


def _storable(message: schemas.Message) -> dict[str, str]:
    role = message.role.lower()[: limits.NAME_CHARS]
    return {"role": role, "text": scrub(strip_block(message.text))}


async def submit(session: Session, caller: Caller, new: schemas.TurnCreate) -> schemas.TurnAccepted:
    scope_id = caller.access.require(new.scope_id).id
    if not caller.settings.learn_from_turns:
        return schemas.TurnAccepted(job_id=None)
    ended_at = new.ended_at or now()
    turn = Turn(
        user_id=caller.user_id,
        session_id=new.session_id,
        turn_id=new.turn_id,
        scope_id=scope_id,
        messages=await asyncio.to_thread(lambda: [_storable(m) for m in new.messages]),
        ended_at=ended_at,
        utc_offset_seconds=int((ended_at.utcoffset() or timedelta()).total_seconds()),
    )
    inserted = insert(Turn).values(turn.model_dump()).on_conflict_do_nothing()
    if not await session.scalar(inserted.returning(col(Turn.id))):
        earlier = (
            select(Job.id)
            .join(Turn)
            .where(
                Turn.user_id == caller.user_id,
                Turn.session_id == new.session_id,
                Turn.turn_id == new.turn_id,
            )
        )
        return schemas.TurnAccepted(job_id=await session.scalar(earlier))
    job_id = await queue.enqueue(session, LEARN, caller.user_id, caller=caller, turn_id=turn.id)
    return schemas.TurnAccepted(job_id=job_id)


async def list_conversations(
    session: Session, caller: Caller, asked: PageQuery
) -> schemas.ConversationPage:
    grouped = (
        select(
            col(Turn.session_id).label("id"),
            func.count().label("turns"),
            func.count().filter(col(Job.status).in_(jobs.WAITING)).label("turns_waiting"),
            func.max(Turn.ended_at).label("last_turn_at"),
        )
        .join(Job)
        .where(jobs.visible_to(caller))
        .group_by(Turn.session_id)
        .subquery()
    )
    order = Order([grouped.c.last_turn_at, grouped.c.id], tuple[StoredTime, StoredText], True)
    rows, page = await paged(session, grouped.select(), order, asked)
    items = [schemas.Conversation.model_validate(row) for row in rows]
    return schemas.ConversationPage(items=items, **page)


async def learn_again(session: Session, caller: Caller, session_id: str) -> schemas.LearningStarted:
    query = select(Job.id, col(Turn.messages).is_not(None)).join(Turn)
    query = query.where(jobs.visible_to(caller), Turn.session_id == clean(session_id))
    found = (await session.execute(query.order_by(col(Job.created_at)))).all()
    if not found:
        raise NotFound("There is no such conversation.")
    job_ids = [job_id for job_id, has_text in found if has_text]
    await jobs.queue_again(session, caller, job_ids)
    return schemas.LearningStarted(job_ids=job_ids)


async def list_sources(
    session: Session, caller: Caller, memory_id: UUID, asked: PageQuery
) -> schemas.SourcePage:
    await lookup.readable(session, caller, memory_id)
    query = select(Turn, User.name).join(User).join(MemorySource)
    query = query.where(MemorySource.memory_id == memory_id)
    rows, page = await paged(session, query, _NEWEST_FIRST, asked)
    return schemas.SourcePage(items=[_source(caller, row[0], row[1]) for row in rows], **page)


def _source(caller: Caller, turn: Turn, user_name: str) -> schemas.Source:
    # A turn may hold personal facts wherever it was said.
    own = turn.user_id == caller.user_id and caller.access.personal is not None
    if caller.service_token_id and turn.scope_id not in caller.access.grants:
        own = False
    hidden = {} if own else dict.fromkeys(["session_id", "turn_id", "messages"])
    return schemas.Source(**turn.model_dump() | hidden, user_name=user_name)


async def drop_old_text(session: Session, kept_days: int) -> None:
    old = col(Turn.created_at) < now() - timedelta(days=kept_days)
    await session.execute(
        update(Turn).where(old, col(Turn.messages).is_not(None)).values(messages=None)
    )
