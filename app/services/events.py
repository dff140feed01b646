"""The ordered record of changes, which is also the audit log."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import insert, text
from sqlmodel import col, select

from app.db.database import Database, Lock, Session, among, hold
from app.db.signals import Channel, Signals, Waiter, signal
from app.db.tables import Event, now
from app.schemas import events as schemas
from app.services.access import Caller, load_access
from app.services.paging import count

_COUNTED_AT_MOST = 10_000
_NUMBERED_AT_ONCE = 5_000
_POLL_SECONDS = 1
# However busy the writers, new events are looked at no more often than this.
_GATHERING_SECONDS = 0.05

_NUMBER_COMMITTED = text("""
UPDATE events SET number = (SELECT coalesce(max(number), 0) FROM events) + next.position
FROM (
    SELECT id, row_number() OVER (ORDER BY id) AS position
    FROM (SELECT id FROM events WHERE number IS NULL ORDER BY id LIMIT :limit) oldest
) next
WHERE events.id = next.id
RETURNING 1
""")
_CONCERNED = """
SELECT DISTINCT unnest(ARRAY[e.scope_id, e.subject_id, made.parent_id]) FROM events e
LEFT JOIN scopes made ON e.type = 'scope.created' AND made.id = e.scope_id
WHERE e.number > $1 AND e.number <= $2
"""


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


class LongPolls:
    """One reader of new events for the whole process, which wakes only the polls they concern."""

    def __init__(self, db: Database, signals: Signals) -> None:
        self.closing = False
        self._db = db
        self._signals = signals
        self._waiting: dict[Waiter, set[UUID]] = {}
        self._seen = 0

    @contextmanager
    def waiter(self, ids: set[UUID]) -> Iterator[Waiter]:
        """Woken by an event in or about one of these scopes or users."""
        waiter = Waiter()
        self._waiting[waiter] = ids
        try:
            yield waiter
        finally:
            del self._waiting[waiter]

    def close(self) -> None:
        """Tell them to answer now, so that they do not hold up a shutdown."""
        self.closing = True
        self._wake(None)

    async def watch(self) -> None:
        with self._signals.waiter(Channel.EVENTS) as signalled:
            while True:
                await signalled.wait(_POLL_SECONDS)
                if self._waiting:
                    self._wake(await self._concerned())
                await asyncio.sleep(_GATHERING_SECONDS)

    async def _concerned(self) -> set[UUID] | None:
        """The ids in the events since the last look, or None when those are too many to read."""
        await number_committed(self._db)
        ((newest,),) = await self._db.fetch("SELECT coalesce(max(number), 0) FROM events")
        ids = None
        if newest - self._seen <= _NUMBERED_AT_ONCE:
            ids = {row[0] for row in await self._db.fetch(_CONCERNED, self._seen, newest)}
        self._seen = newest
        return ids

    def _wake(self, concerned: set[UUID] | None) -> None:
        for waiter, ids in self._waiting.items():
            if concerned is None or not ids.isdisjoint(concerned):
                waiter.signalled.set()


async def list_events(
    db: Database,
    polls: LongPolls,
    caller: Caller,
    asked: schemas.EventQuery,
    gone: asyncio.Future[None],
) -> schemas.EventPage:
    """`gone` is done once nobody waits for the answer."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + asked.wait_seconds
    scope_ids = caller.access.selected_ids(asked.scope_id)
    with polls.waiter({*scope_ids, caller.user_id}) as waiter:
        gone.add_done_callback(lambda _: waiter.signalled.set())
        page = await _read(db, scope_ids, asked)
        while not (page.items or polls.closing) and clock() < deadline:
            if not await waiter.wait(deadline - clock()) or gone.done():
                break
            fresh = await _read(db, scope_ids, asked)
            # After the read, so that nothing from after a role ended is handed out.
            if await _access_changed(db, caller, scope_ids):
                break
            page = fresh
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
    query = select(Event).where(among(Event.scope_id, scope_ids), col(Event.number) > asked.after)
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
