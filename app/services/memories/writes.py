"""The one path by which memories change.

A change commits with its version, its literal terms, its event and its index task. Callers
hold the lock of every scope concerned, so changes to one scope take turns.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from sqlalchemy import ARRAY, Uuid, any_, bindparam, delete, insert, text, update
from sqlmodel import col, select

from app.db.database import Session, among
from app.db.tables import (
    Memory,
    MemoryVector,
    MemoryVersion,
    Posting,
    Scope,
    TermCount,
    Transcript,
    now,
)
from app.errors import NotFound
from app.services import events, literal, passages
from app.services.access import Caller
from app.services.index import tasks
from app.services.memories.content import Content, Draft
from app.vocabulary import MemoryStatus, Origin, VersionAction

In = TypeVar("In")
Out = TypeVar("Out")

# Built once, since building one of these takes longer than running it.
_LOCK_SCOPES = (
    select(Scope)
    .where(col(Scope.id) == any_(bindparam("ids", type_=ARRAY(Uuid))))
    .order_by(col(Scope.id))
    .with_for_update(key_share=True)
    .execution_options(populate_existing=True)
)
_NOTE_SOURCE = text(
    "INSERT INTO memory_sources (memory_id, turn_id) VALUES (:memory, :turn) ON CONFLICT DO NOTHING"
)


@dataclass(frozen=True)
class Change:
    memory: Memory
    content: Content | None = None
    status: MemoryStatus | None = None
    scope_id: UUID | None = None


class _Footprint(NamedTuple):
    """What a memory adds to its scope's counts and postings."""

    scope_id: UUID
    number: int
    status: MemoryStatus
    terms: bytes
    withholds: bool
    """It has, or will have, a text that recall must keep back."""

    @classmethod
    def of(cls, memory: Memory) -> "_Footprint":
        return cls.of_columns(vars(memory))

    @classmethod
    def of_columns(cls, row: Mapping[str, Any]) -> "_Footprint":
        forgotten, rewritten = row["status"] is MemoryStatus.FORGOTTEN, row["content_version"] > 1
        withholds = forgotten or rewritten or row["expires_at"] is not None
        return cls(row["scope_id"], row["number"], row["status"], row["terms"], withholds)


async def lock_scopes(session: Session, scope_ids: Collection[UUID]) -> dict[UUID, Scope]:
    """All in one call and in one order, so that no two writers wait for each other."""
    locked = await session.scalars(_LOCK_SCOPES, {"ids": list(scope_ids)})
    scopes = {scope.id: scope for scope in locked}
    if len(scopes) < len(set(scope_ids)):
        raise NotFound("There is no such scope.")
    return scopes


async def touch_scope(session: Session, scope_id: UUID, **additions: int) -> None:
    """Tell the gate that what it judged against has changed."""
    sums = {name: getattr(Scope, name) + n for name, n in (additions | {"revision": 1}).items()}
    await session.execute(update(Scope).where(col(Scope.id) == scope_id).values(sums))


async def add(
    session: Session, caller: Caller, scope_id: UUID, drafts: Sequence[Draft], origin: Origin
) -> list[UUID]:
    rows = await _map_politely(lambda new: new.rows(caller.user_id, scope_id, origin), drafts)
    memories = [row.memory for row in rows]
    inserted = insert(Memory).returning(col(Memory.id), col(Memory.number))
    numbers = dict((await session.execute(inserted, memories)).all())
    await session.execute(insert(MemoryVersion), [v for row in rows for v in row.versions])
    added = [_Footprint.of_columns(m | {"number": numbers[m["id"]]}) for m in memories]
    await _account(session, [], added, bulk=origin is Origin.IMPORTED)
    created = (events.NewEvent("memory.created", scope_id, m["id"], m["version"]) for m in memories)
    await events.record_all(session, caller, created)
    return [memory["id"] for memory in memories]


async def change(
    session: Session,
    caller: Caller,
    changes: Sequence[Change],
    action: VersionAction,
    reason: str | None = None,
) -> None:
    """Give each memory a new version. A change that changes nothing is left out."""
    before, after, happenings = [], [], []
    moment = now()
    changes = [
        replace(step, content=step.content and step.content.dated(moment)) for step in changes
    ]
    columns = await _map_politely(
        lambda step: step.content.columns() if step.content else {}, changes
    )
    for step, new_columns in zip(changes, columns, strict=True):
        memory, old = step.memory, Content.of(step.memory)
        content, status = step.content or old, step.status or memory.status
        scope_id = step.scope_id or memory.scope_id
        same = (content, status, scope_id) == (old, memory.status, memory.scope_id)
        if same and action is not VersionAction.MERGED:
            continue
        before.append(_Footprint.of(memory))
        memory.version += 1
        happenings += [
            events.NewEvent(f"memory.{action}", place, memory.id, memory.version)
            for place in {memory.scope_id, scope_id}
        ]
        if (content.title, content.text) != (old.title, old.text):
            memory.content_version = memory.version
        memory.sqlmodel_update(new_columns)
        memory.status, memory.scope_id, memory.updated_at = status, scope_id, moment
        after.append(_Footprint.of(memory))
        session.add(
            MemoryVersion(
                **content.version_columns(),
                memory_id=memory.id,
                version=memory.version,
                scope_id=scope_id,
                status=status,
                action=action,
                reason=reason,
                actor_id=caller.user_id,
                created_at=memory.updated_at,
            )
        )
    await session.flush()
    await _account(session, before, after)
    await events.record_all(session, caller, happenings)


async def remove(session: Session, caller: Caller, memory: Memory, event_type: str) -> None:
    await _account(session, [_Footprint.of(memory)], [])
    await session.execute(
        delete(MemoryVector).where(col(MemoryVector.memory_number) == memory.number)
    )
    await events.record(session, caller, events.NewEvent(event_type, memory.scope_id, memory.id))
    await session.delete(memory)
    await session.flush()


async def note_source(session: Session, memory_id: UUID, turn_id: UUID) -> None:
    await session.execute(_NOTE_SOURCE, {"memory": memory_id, "turn": turn_id})


async def empty_scopes(session: Session, scope_ids: Sequence[UUID]) -> None:
    """Remove what would not go with the scopes' own rows."""
    await passages.remove_transcripts(session, among(Transcript.scope_id, scope_ids))
    numbers = select(Memory.number).where(among(Memory.scope_id, scope_ids))
    await tasks.enqueue_selected(session, numbers)
    await session.execute(delete(MemoryVector).where(col(MemoryVector.memory_number).in_(numbers)))
    for table in (Posting, TermCount):
        await session.execute(delete(table).where(among(table.scope_id, scope_ids)))


async def _map_politely(work: Callable[[In], Out], items: Sequence[In]) -> list[Out]:
    """Tokenising many texts would hold up every other request."""
    if len(items) > 1:
        return await asyncio.to_thread(lambda: [work(item) for item in items])
    return [work(item) for item in items]


async def _account(
    session: Session, before: list[_Footprint], after: list[_Footprint], *, bulk: bool = False
) -> None:
    for footprints, sign, post in ((before, -1, literal.remove), (after, 1, literal.add)):
        for scope_id, held in _by_scope(footprints).items():
            active = [
                literal.Document(footprint.number, footprint.terms)
                for footprint in held
                if footprint.status is MemoryStatus.ACTIVE
            ]
            if active:
                await post(session, scope_id, active)
            await touch_scope(
                session,
                scope_id,
                withheld_revision=sum(footprint.withholds for footprint in held),
                active_count=sign * len(active),
                forgotten_count=sign * (len(held) - len(active)),
                term_total=sign * sum(literal.length_of(document.terms) for document in active),
            )
    if numbers := sorted({footprint.number for footprint in before + after}):
        await tasks.enqueue(session, numbers, bulk=bulk)


def _by_scope(footprints: Iterable[_Footprint]) -> dict[UUID, list[_Footprint]]:
    grouped = defaultdict(list)
    for footprint in footprints:
        grouped[footprint.scope_id].append(footprint)
    return grouped
