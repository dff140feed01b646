"""Moving memories one level up."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import delete, literal, tuple_, update
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from app.db.database import Session
from app.db.tables import Memory, MemorySource, MemoryVersion, Review
from app.errors import Conflict
from app.services.access import Caller
from app.services.memories import lookup, writes
from app.services.memories.content import Content
from app.vocabulary import MemoryStatus, ReviewStatus, VersionAction


class Move(NamedTuple):
    memory: Memory
    parent_id: UUID


def plan(caller: Caller, memories: Sequence[Memory]) -> list[Move]:
    lookup.require_active(memories)
    parents = [(m, caller.access.grants[m.scope_id].parent_id) for m in memories]
    if at_fault := [memory.id for memory, parent_id in parents if parent_id is None]:
        raise Conflict("This memory is at the top level already.", code="no_parent", ids=at_fault)
    return [Move(memory, parent_id) for memory, parent_id in parents if parent_id]


async def carry_out(session: Session, caller: Caller, moves: Sequence[Move]) -> list[Memory]:
    """The memories as they now stand. Both scopes of each move are locked."""
    await refuse_forgotten_twins(session, moves)
    overtaken = delete(Review).where(
        col(Review.promoted_id).in_([move.memory.id for move in moves]),
        col(Review.status) == ReviewStatus.PENDING,
    )
    await session.execute(overtaken)
    moving = {move.memory.scope_id for move in moves}
    # Upper ones leave first, so that none merges into a memory that is itself moving on.
    upper = [move for move in moves if move.parent_id not in moving]
    lower = [move for move in moves if move.parent_id in moving]
    results = await _move(session, caller, upper) | await _move(session, caller, lower)
    standing = (results[move.memory.id] for move in moves)
    return list({memory.id: memory for memory in standing}.values())


async def refuse_forgotten_twins(session: Session, moves: Sequence[Move]) -> None:
    twins = await _twins(session, moves)
    blocked = {
        move.memory.id: twin
        for move in moves
        if (twin := twins.get(_place(move))) and twin.status is MemoryStatus.FORGOTTEN
    }
    if blocked:
        raise lookup.twin_conflict(next(iter(blocked.values())), ids=list(blocked))


async def _move(session: Session, caller: Caller, moves: Sequence[Move]) -> dict[UUID, Memory]:
    holders = await _twins(session, moves)
    results = {move.memory.id: holders.setdefault(_place(move), move.memory) for move in moves}
    alone = [move for move in moves if results[move.memory.id] is move.memory]
    changes = [writes.Change(move.memory, scope_id=move.parent_id) for move in alone]
    await writes.change(session, caller, changes, VersionAction.PROMOTED)
    for move in moves:
        if (survivor := results[move.memory.id]) is not move.memory:
            await _merge(session, caller, move.memory, survivor)
    return results


async def _merge(session: Session, caller: Caller, merged: Memory, survivor: Memory) -> None:
    """The parent's memory stays, and takes over the other's history and sources."""
    await session.execute(
        update(MemoryVersion)
        .where(col(MemoryVersion.memory_id) == merged.id)
        .values(memory_id=survivor.id, version=MemoryVersion.version + survivor.version)
        .execution_options(synchronize_session=False)
    )
    survivor.version += merged.version
    sources = select(literal(survivor.id), MemorySource.turn_id).where(
        MemorySource.memory_id == merged.id
    )
    await session.execute(
        insert(MemorySource).from_select(["memory_id", "turn_id"], sources).on_conflict_do_nothing()
    )
    for link in (col(Review.target_id), col(Review.memory_id), col(Review.promoted_id)):
        await session.execute(update(Review).where(link == merged.id).values({link: survivor.id}))
    change = writes.Change(survivor, Content.of(survivor).joined(Content.of(merged)))
    await writes.remove(session, caller, merged, "memory.merged_away")
    await writes.change(session, caller, [change], VersionAction.MERGED)


def _place(move: Move) -> tuple[UUID, bytes]:
    return move.parent_id, move.memory.text_hash


async def _twins(session: Session, moves: Sequence[Move]) -> dict[tuple[UUID, bytes], Memory]:
    places = tuple_(col(Memory.scope_id), col(Memory.text_hash)).in_([_place(m) for m in moves])
    twins = await session.scalars(select(Memory).where(places))
    return {(twin.scope_id, twin.text_hash): twin for twin in twins}
