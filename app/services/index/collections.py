"""The life of a vector collection: filled beside the active one, switched to, then dropped."""

import secrets
import time
from datetime import timedelta
from uuid import uuid4

from sqlalchemy import delete, exists, func, text, update
from sqlmodel import col, select

from app.db.database import Lock, Session, hold
from app.db.signals import Channel, signal
from app.db.tables import Collection, CollectionState, IndexTask, Memory, MemoryVector, Passage, now
from app.inference.errors import ModelUnavailable
from app.search.vector_index import pack_vectors
from app.services.index import tasks
from app.services.runtime import OpenCollection, Runtime

# Long enough for searches that chose a collection just before a switch.
_KEPT_AFTER_RETIRING = timedelta(seconds=5)
_TRUSTED_SECONDS = 1


async def of_this_model(runtime: Runtime) -> list[OpenCollection]:
    """The live collections of this process's model, the active one first."""
    rows = await runtime.db.fetch(
        "SELECT name, state, space, error, model, probe FROM index_collections"
        " WHERE state <> 'retired' ORDER BY state <> 'active'"
    )
    live = [
        OpenCollection(name, CollectionState(state), space, error)
        for name, state, space, error, model, probe in rows
        if runtime.embedding.is_same_model(model, probe)
    ]
    active = live[0] if live and live[0].state is CollectionState.ACTIVE else None
    runtime.active.collection, runtime.active.read_at = active, time.monotonic()
    return live


async def to_search(runtime: Runtime) -> OpenCollection | None:
    """Spares most recalls a query: a collection outlasts its retiring by longer than this."""
    seen = runtime.active
    if seen.collection and time.monotonic() - seen.read_at < _TRUSTED_SECONDS:
        return seen.collection
    return next(iter(await of_this_model(runtime)), None)


async def begin(runtime: Runtime, *, unless_present: bool) -> None:
    """Start filling a new collection for this process's model."""
    embedding = runtime.embedding
    if embedding.name is None or embedding.probe is None:
        raise ModelUnavailable("The embedding model is not loaded.")
    name = f"banz-{secrets.token_hex(8)}"
    async with runtime.db.transaction() as session:
        await hold(session, Lock.COLLECTIONS)
        known = (await session.scalars(select(Collection))).all()
        alike = [other for other in known if embedding.is_same_model(other.model, other.probe)]
        if unless_present and any(other.state is not CollectionState.RETIRED for other in alike):
            return
        await _retire(session, CollectionState.NEW, CollectionState.BUILDING)
        await runtime.index.create(name, embedding.probe.size)
        session.add(
            Collection(
                name=name,
                state=CollectionState.NEW,
                model=embedding.name,
                probe=pack_vectors(embedding.probe),
                space=alike[0].space if alike else uuid4(),
            )
        )
        await signal(session, Channel.INDEX)


async def queue_everything(runtime: Runtime, collection: OpenCollection) -> None:
    async with runtime.db.transaction() as session:
        # Wait out writers that queued their changes before this collection existed.
        await session.execute(text("SET LOCAL lock_timeout = '100ms'"))
        await session.execute(text("LOCK index_tasks IN SHARE MODE"))
    async with runtime.db.transaction() as session:
        if await _advance(session, collection.name, CollectionState.NEW, CollectionState.BUILDING):
            refused = func.length(MemoryVector.vectors) == 0
            await session.execute(delete(MemoryVector).where(refused))
            for numbers in (select(Memory.number), select(Passage.number)):
                await tasks.enqueue_selected(session, numbers, only=collection.name)


async def switch_if_full(runtime: Runtime, collection: OpenCollection) -> None:
    left = exists().where(col(IndexTask.collection) == collection.name, col(IndexTask.bulk))
    async with runtime.db.transaction() as session:
        await hold(session, Lock.COLLECTIONS)
        building = await session.get(Collection, collection.name)
        if building is None or building.state is not CollectionState.BUILDING:
            return
        if not await session.scalar(select(left)):
            await _retire(session, CollectionState.ACTIVE)
            building.state, building.changed_at = CollectionState.ACTIVE, now()


async def give_up(runtime: Runtime, collection: OpenCollection) -> None:
    async with runtime.db.transaction() as session:
        await _advance(session, collection.name, collection.state, CollectionState.RETIRED)


async def note_error(runtime: Runtime, collection: OpenCollection, error: str | None) -> None:
    if error != collection.error:
        noted = "UPDATE index_collections SET error = $2 WHERE name = $1"
        await runtime.db.fetch(noted, collection.name, error)


async def drop_retired(runtime: Runtime) -> None:
    due = "SELECT name, space FROM index_collections WHERE state = 'retired' AND changed_at < $1"
    for name, space in await runtime.db.fetch(due, now() - _KEPT_AFTER_RETIRING):
        await runtime.index.drop(name)
        async with runtime.db.transaction() as session:
            await hold(session, Lock.COLLECTIONS)
            await session.execute(delete(IndexTask).where(col(IndexTask.collection) == name))
            await session.execute(delete(Collection).where(col(Collection.name) == name))
            if not await session.scalar(select(exists().where(col(Collection.space) == space))):
                await session.execute(delete(MemoryVector).where(col(MemoryVector.space) == space))


async def _retire(session: Session, *states: CollectionState) -> None:
    retired = update(Collection).values(state=CollectionState.RETIRED, changed_at=now())
    await session.execute(retired.where(col(Collection.state).in_(states)))


async def _advance(session: Session, name: str, old: CollectionState, new: CollectionState) -> bool:
    moved = update(Collection).where(col(Collection.name) == name, col(Collection.state) == old)
    moved = moved.values(state=new, changed_at=now())
    return await session.scalar(moved.returning(col(Collection.name))) is not None
