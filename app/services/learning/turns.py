"""Finished turns, and the conversations that they make up."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from sqlalchemy import ColumnElement, func
from sqlalchemy.dialects.postgresql import distinct_on, insert
from sqlmodel import col, select

from app import limits
from app.db.database import Session, among
from app.db.tables import Job, MemorySource, Turn, User, now
from app.errors import NotFound
from app.schemas import learning as schemas
from app.schemas.common import PageQuery
from app.services import events
from app.services.access import Caller
from app.services.jobs import queue
from app.services.learning import jobs, turn_text
from app.services.learning.learn_turn import LEARN
from app.services.memories import editing, erasure, lookup, writes
from app.services.paging import Order, StoredText, StoredTime, paged
from app.services.reviews import proposals as reviews
from app.text.block import strip_block
from app.text.normalize import clean
from app.text.secrets import scrub
from app.vocabulary import JobStatus, MemoryStatus

_NEWEST_FIRST = Order([col(Turn.ended_at), col(Turn.id)], tuple[StoredTime, UUID], descending=True)
_AS_SAID = Order(
    [col(Turn.ended_at), col(Turn.created_at), col(Turn.id)], tuple[StoredTime, StoredTime, UUID]
)
_ROLES = {"human": "user", "ai": "assistant", "model": "assistant", "bot": "assistant"}


async def submit(session: Session, caller: Caller, new: schemas.TurnCreate) -> schemas.TurnAccepted:
    caller.access.require(new.scope_id)
    if not caller.settings.learn_from_turns:
        return schemas.TurnAccepted(job_id=None)
    for turn_id in await _store(session, caller, [new]):
        job_id = await queue.enqueue(
            session, LEARN, caller.user_id, caller=caller, turn_id=turn_id, bulk=new.bulk
        )
        return schemas.TurnAccepted(job_id=job_id)
    same = [Turn.session_id == new.session_id, Turn.turn_id == new.turn_id]
    earlier = select(Job.id).join(Turn).where(Turn.user_id == caller.user_id, *same)
    return schemas.TurnAccepted(job_id=await session.scalar(earlier))


async def store_as_learned(
    session: Session, caller: Caller, turns: Sequence[schemas.TurnCreate]
) -> Sequence[UUID]:
    """Put back turns whose facts are known already. Gives the ids of those that were new."""
    turn_ids = await _store(session, caller, turns)
    for turn_id in turn_ids:
        job = queue.new_job(LEARN, caller.user_id, caller=caller, turn_id=turn_id, bulk=True)
        job.status, job.result, job.finished_at = JobStatus.SUCCEEDED, {}, now()
        session.add(job)
    return turn_ids


async def _store(
    session: Session, caller: Caller, turns: Sequence[schemas.TurnCreate]
) -> Sequence[UUID]:
    rows = await asyncio.to_thread(lambda: [_row(caller, new).model_dump() for new in turns])
    inserted = insert(Turn).on_conflict_do_nothing().returning(col(Turn.id))
    return (await session.scalars(inserted, rows)).all() if rows else []


def _row(caller: Caller, new: schemas.TurnCreate) -> Turn:
    ended_at = new.ended_at or now()
    return Turn(
        user_id=caller.user_id,
        session_id=new.session_id,
        turn_id=new.turn_id,
        scope_id=caller.access.require(new.scope_id).id,
        root_ids=queue.limits_of(caller),
        messages=[_storable(message) for message in new.messages],
        meta=new.metadata,
        ended_at=ended_at,
        utc_offset_seconds=int((ended_at.utcoffset() or timedelta()).total_seconds()),
    )


def _storable(message: schemas.Message | schemas.ContentMessage) -> dict[str, str]:
    role = message.role.lower()[: limits.NAME_CHARS]
    text = message.text if isinstance(message, schemas.Message) else message.said()
    return {"role": _ROLES.get(role, role), "text": scrub(strip_block(text))}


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
        .add_columns(func.min(Turn.ended_at).label("first_turn_at"))
        .join(Job)
        .where(turn_text.visible_to(caller))
        .group_by(Turn.session_id)
        .subquery()
    )
    order = Order([grouped.c.last_turn_at, grouped.c.id], tuple[StoredTime, StoredText], True)
    rows, page = await paged(session, grouped.select(), order, asked)
    previews = await _previews(session, caller, [row.id for row in rows])
    items = [schemas.Conversation(**row._mapping, preview=previews.get(row.id)) for row in rows]
    return schemas.ConversationPage(items=items, **page)


async def _previews(session: Session, caller: Caller, ids: list[str]) -> dict[str, str | None]:
    if not caller.access.personal:
        return {}
    firsts = (
        select(Turn.id)
        .where(turn_text.visible_to(caller), among(col(Turn.session_id), ids))
        .where(col(Turn.messages).is_not(None))
        .ext(distinct_on(col(Turn.session_id)))
        .order_by(col(Turn.session_id), *_AS_SAID.columns)
    )
    openings = select(Turn.session_id, turn_text.OPENING).where(col(Turn.id).in_(firsts))
    return dict((await session.execute(openings)).all())


async def list_turns(
    session: Session, caller: Caller, session_id: str, asked: PageQuery
) -> schemas.TurnPage:
    query = select(Turn, Job.id, Job.status).join(Job).where(*_of_conversation(caller, session_id))
    rows, page = await paged(session, query, _AS_SAID, asked)
    if not page["total"]:
        raise NotFound("There is no such conversation.")
    items = [_present(caller, row[0], row[1], row[2]) for row in rows]
    return schemas.TurnPage(items=items, **page)


def _present(caller: Caller, turn: Turn, job_id: UUID, status: JobStatus) -> schemas.Turn:
    readable = turn_text.may_read(caller, turn)
    return schemas.Turn(
        **turn.model_dump() | {"messages": turn.messages if readable else None},
        metadata=turn.meta,
        job_id=job_id,
        status=status,
        facts=turn_text.findings_for(caller, turn.findings),
    )


async def erase_conversation(
    session: Session, caller: Caller, session_id: str, *, memories: bool
) -> None:
    its_turns = select(Turn.id, Turn.scope_id).where(*_of_conversation(caller, session_id))
    places = dict((await session.execute(its_turns)).all())
    if not places:
        raise NotFound("There is no such conversation.")
    if memories:
        await _forget_learned(session, caller, list(places), set(places.values()))
    await turn_text.remove(session, places)
    await queue.drop_files(session, col(Job.user_id) == caller.user_id)
    if personal := caller.access.personal:
        await erasure.mark_conversation(session, personal.id, clean(session_id))
        erased = events.NewEvent("session.erased", personal.id, caller.user_id)
        await events.record(session, caller, erased)


async def _forget_learned(
    session: Session, caller: Caller, turn_ids: list[UUID], said_in: set[UUID]
) -> None:
    access = caller.access
    reached = {id_ for each in said_in & access.grants.keys() for id_ in access.lineage_ids(each)}
    reached |= {access.personal.id} if access.personal else set()
    writable = await writes.lock_scopes(session, set(filter(access.may_write, reached)))
    learned, proposed = await turn_text.learned_only_from(session, writable.keys(), turn_ids)
    await editing.set_statuses(session, caller, learned, MemoryStatus.FORGOTTEN)
    for review in proposed:
        await reviews.announce(session, caller, review, "review.withdrawn")
        await session.delete(review)


async def learn_again(session: Session, caller: Caller, session_id: str) -> schemas.LearningStarted:
    query = select(Job.id, col(Turn.messages).is_not(None)).join(Turn)
    query = query.where(*_of_conversation(caller, session_id))
    found = (await session.execute(query.order_by(col(Job.created_at)))).all()
    if not found:
        raise NotFound("There is no such conversation.")
    job_ids = [job_id for job_id, has_text in found if has_text]
    await jobs.queue_again(session, caller, job_ids)
    return schemas.LearningStarted(job_ids=job_ids)


def _of_conversation(caller: Caller, session_id: str) -> list[ColumnElement[bool]]:
    return [turn_text.visible_to(caller), col(Turn.session_id) == clean(session_id)]


async def list_sources(
    session: Session, caller: Caller, memory_id: UUID, asked: PageQuery
) -> schemas.SourcePage:
    await lookup.readable(session, caller, memory_id)
    query = select(Turn, User.name).join(User).join(MemorySource)
    query = query.where(MemorySource.memory_id == memory_id)
    rows, page = await paged(session, query, _NEWEST_FIRST, asked)
    items = [turn_text.as_source(caller, row[0], row[1]) for row in rows]
    return schemas.SourcePage(items=items, **page)
