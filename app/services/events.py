"""The ordered record of changes, which is also the audit log."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import insert, text
from sqlmodel import col, select

from app.db.database import Database, Lock, Session, hold
from app.db.signals import Channel, Signals, signal
from app.db.tables import Event, now
from app.schemas import events as schemas
from app.services.access import Caller, load_access
from app.services.paging import count

_COUNTED_AT_MOST = 10_000
_NUMBERED_AT_ONCE = 5_000
_POLL_SECONDS = 1

_NUMBER_COMMITTED = text("""
UPDATE events SET number = (SELECT coalesce(max(number), 0) FROM events) + next.position
FROM (
    SELECT id, row_number() OVER (ORDER BY id) AS position
    FROM (SELECT id FROM events WHERE number IS NULL ORDER BY id LIMIT :limit) oldest
) next
WHERE events.id = next.id
RETURNING 1
""")


class NewEvent(NamedTuple):
    type: str
    scope_id: UUID
    subject_id: UUID
    version: int | None = None


async def record(session: Session, caller: Caller, *new_events: NewEvent) -> None:
    await record_all(session, caller, new_events)


async def record_all(session: Session, caller: Caller, new_events: Iterable[NewEvent]) -> None:
    by = {"actor_id": caller.user_id, "service_token_id": caller.service_token_id}
    if rows := [event._asdict() | by | {"created_at": now()} for event in new_events]:
        await session.execute(insert(Event), rows)
        await signal(session, Channel.EVENTS)


async def number_committed(db: Database) -> None:
    """Number events only once they are committed, one numberer at a time.

    A sequence would hand out numbers in the order that transactions start, and a reader would
    pass over a slow one's events. This way writers never wait for each other.
    """
    while await db.fetch("SELECT 1 FROM events WHERE number IS NULL LIMIT 1"):
        async with db.transaction() as session:
            await hold(session, Lock.EVENT_NUMBERS)
            numbered = await session.execute(_NUMBER_COMMITTED, {"limit": _NUMBERED_AT_ONCE})
            if len(numbered.all()) < _NUMBERED_AT_ONCE:
                return


async def list_events(
    db: Database, signals: Signals, caller: Caller, asked: schemas.EventQuery
) -> schemas.EventPage:
    clock = asyncio.get_running_loop().time
    deadline = clock() + asked.wait_seconds
    scope_ids = caller.access.selected_ids(asked.scope_id)
    with signals.waiter(Channel.EVENTS) as waiter:
        while not (page := await _read(db, scope_ids, asked)).items and clock() < deadline:
            await waiter.wait(min(_POLL_SECONDS, deadline - clock()))
            if signals.closing or await _access_changed(db, caller, scope_ids):
                break
    return page


async def _access_changed(db: Database, caller: Caller, scope_ids: list[UUID]) -> bool:
    """Then the wait ends, and the next request is judged by the new roles."""
    grants = (await load_access(db, caller.user_id)).grants.keys()
    gained = not caller.service_token_id and grants - caller.access.grants.keys()
    return bool(gained or set(scope_ids) - grants)


async def _read(
    db: Database, scope_ids: list[UUID], asked: schemas.EventQuery
) -> schemas.EventPage:
    await number_committed(db)
    query = select(Event).where(col(Event.scope_id).in_(scope_ids), col(Event.number) > asked.after)
    async with db.transaction() as session:
        rows = (await session.scalars(query.order_by(col(Event.number)).limit(asked.limit))).all()
        full = len(rows) == asked.limit
        total = await count(session, query.limit(_COUNTED_AT_MOST)) if full else len(rows)
    return schemas.EventPage(
        items=[_present(row) for row in rows],
        next_cursor=str(rows[-1].number) if total > len(rows) else None,
        total=total,
    )


def _present(event: Event) -> schemas.Event:
    memory_id = event.subject_id if event.type.startswith("memory.") else None
    return schemas.Event(**event.model_dump() | {"id": event.number, "memory_id": memory_id})
