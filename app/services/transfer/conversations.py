"""Stored turns in an export of everything, and putting them back without learning twice."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Container, Sequence
from datetime import timedelta, timezone
from itertools import groupby
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, func, update
from sqlmodel import col, select

from app import limits
from app.db.database import Database, Session, among
from app.db.tables import ErasedText, Job, Memory, MemorySource, Passage, Review, ReviewSource, Turn
from app.schemas.learning import TurnCreate
from app.schemas.transfer import ExportedTurn
from app.search.passages import cut_turn
from app.services.access import Caller
from app.services.jobs import queue
from app.services.learning import turn_text, turns
from app.services.learning.quoting import QUOTE_STORED_TURNS
from app.services.memories import writes
from app.services.memories.erasure import conversation_hash, erased_among
from app.services.transfer.projects import Homes, own_scope_ids
from app.services.transfer.reading import Survey
from app.vocabulary import JobStatus, ReviewStatus

_PAGE = 20
_LEARNED_OR_GIVEN_UP = (JobStatus.SUCCEEDED, JobStatus.CANCELLED)


def _kept(caller: Caller) -> ColumnElement[bool]:
    return turn_text.visible_to(caller) & col(Turn.messages).is_not(None)


async def count(db: Database, caller: Caller) -> int:
    query = select(func.count(col(Turn.session_id).distinct())).where(_kept(caller))
    async with db.transaction() as session:
        return await session.scalar(query) or 0


async def exported(
    db: Database, caller: Caller, project_ids: Container[UUID]
) -> AsyncIterator[list[dict[str, Any]]]:
    """In the order of their arrival, which gives each turn its context."""
    order = (col(Turn.created_at), col(Turn.id))
    async with db.transaction() as session:
        ids = (await session.scalars(select(Turn.id).where(_kept(caller)).order_by(*order))).all()
    own_ids = own_scope_ids(caller)
    for start in range(0, len(ids), _PAGE):
        page = ids[start : start + _PAGE]
        query = select(Turn, Job.status).join(Job).where(col(Turn.id).in_(page), _kept(caller))
        async with db.transaction() as session:
            rows = (await session.execute(query.order_by(*order))).all()
            sources = await _sources(session, page, own_ids)
            quotable = await _quotable(session, [turn for turn, _ in rows])
        yield [
            {
                "session_id": turn.session_id,
                "turn_id": turn.turn_id,
                "project": turn.scope_id if turn.scope_id in project_ids else None,
                "ended_at": turn.ended_at.astimezone(
                    timezone(timedelta(0, turn.utc_offset_seconds))
                ),
                "messages": turn.messages,
                "metadata": turn.meta,
                # What was said in a team's scope must not be learned as personal.
                "learned": status in _LEARNED_OR_GIVEN_UP or turn.scope_id not in own_ids,
                "quotable": turn.id in quotable,
                "source_of": sorted(sources[turn.id])[: limits.BATCH_IDS],
            }
            for turn, status in rows
        ]


async def _quotable(session: Session, stored: Sequence[Turn]) -> set[UUID]:
    """Those that are quoted in full. What keeps the others back is not in an export."""
    ids = [turn.id for turn in stored]
    held = select(Passage.turn_id, func.count()).where(col(Passage.turn_id).in_(ids))
    counts = dict((await session.execute(held.group_by(col(Passage.turn_id)))).all())
    rejected = select(ReviewSource.turn_id).join(Review).where(col(ReviewSource.turn_id).in_(ids))
    kept_back = set(await session.scalars(rejected.where(Review.status == ReviewStatus.REJECTED)))

    def is_whole(turn: Turn) -> bool:
        said = [(message["role"], message["text"]) for message in turn.messages or []]
        return turn.awaits_passages or counts.get(turn.id, 0) >= len(cut_turn(said))

    whole = await asyncio.to_thread(lambda: {turn.id for turn in stored if is_whole(turn)})
    return whole - kept_back


async def _sources(
    session: Session, turn_ids: Sequence[UUID], scope_ids: Sequence[UUID]
) -> dict[UUID, set[str]]:
    query = select(MemorySource.turn_id, Memory.text_hash).join(Memory)
    query = query.where(col(MemorySource.turn_id).in_(turn_ids), among(Memory.scope_id, scope_ids))
    sources = defaultdict(set)
    for turn_id, digest in await session.execute(query):
        sources[turn_id].add(digest.hex())
    return sources


async def new_among(session: Session, caller: Caller, survey: Survey, homes: Homes) -> set[int]:
    """Not those that are held or were erased, nor the sources of a memory that was erased."""
    if not survey.turns:
        return set()
    if not caller.settings.learn_from_turns:
        message = "Conversations are left out, because learning from turns is off."
        survey.reading.warn_once("turns_not_kept", message)
        return set()
    held = select(Turn.session_id, Turn.turn_id).where(Turn.user_id == caller.user_id)
    known = {tuple(row) for row in await session.execute(held)}
    marks = {turn.session_id: conversation_hash(turn.session_id) for turn in survey.turns}
    erased = await erased_among(session, homes[None], list(marks.values()))
    sources = list({digest for turn in survey.turns for digest in turn.source_of})
    for scope_id in await _with_erasures(session, set(homes.values())):
        erased |= await erased_among(session, scope_id, sources)
    new = set()
    for position, (session_id, turn_id, source_of) in enumerate(survey.turns):
        if (session_id, turn_id) not in known and erased.isdisjoint(
            [marks[session_id], *source_of]
        ):
            known.add((session_id, turn_id))
            new.add(position)
    return new


async def _with_erasures(session: Session, scope_ids: set[UUID]) -> Sequence[UUID]:
    query = select(ErasedText.scope_id).where(among(ErasedText.scope_id, scope_ids)).distinct()
    return (await session.scalars(query)).all()


async def put_back(
    session: Session, caller: Caller, batch: Sequence[ExportedTurn], homes: Homes
) -> None:
    for (learned, quotable), run in groupby(batch, key=lambda turn: (turn.learned, turn.quotable)):
        new = [
            TurnCreate(**turn.model_dump(), scope_id=homes[turn.project], bulk=True) for turn in run
        ]
        if learned:
            stored = among(Turn.id, await turns.store_as_learned(session, caller, new))
            await session.execute(update(Turn).where(stored).values(awaits_passages=quotable))
        else:
            for turn in new:
                await turns.submit(session, caller, turn)
    await _link_sources(session, caller, batch, homes)


async def quote_in_the_background(session: Session, caller: Caller) -> None:
    await queue.enqueue(session, QUOTE_STORED_TURNS, caller.user_id, caller=caller, bulk=True)


async def _link_sources(
    session: Session, caller: Caller, batch: Sequence[ExportedTurn], homes: Homes
) -> None:
    """So that erasing or forgetting a memory reaches the turns that it came from."""
    hashes = {bytes.fromhex(digest) for turn in batch for digest in turn.source_of}
    query = select(Memory.text_hash, Memory.id).where(
        among(Memory.scope_id, set(homes.values())), among(Memory.text_hash, hashes)
    )
    memory_ids = defaultdict(list)
    for digest, memory_id in await session.execute(query):
        memory_ids[digest.hex()].append(memory_id)
    for turn in batch:
        if sourced := [one for digest in set(turn.source_of) for one in memory_ids[digest]]:
            stored = select(Turn.id).where(
                Turn.user_id == caller.user_id,
                Turn.session_id == turn.session_id,
                Turn.turn_id == turn.turn_id,
            )
            turn_id = (await session.scalars(stored)).one()
            for memory_id in sourced:
                await writes.note_source(session, memory_id, turn_id)
