"""Waking waiters in any process when a transaction commits.

A signal only saves time: every waiter also looks again after a while, so nothing depends on
one arriving (none does through a pooler such as PgBouncer).
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum

from sqlalchemy import text

from app.db.database import Database, Session

_NOTIFY = text("SELECT pg_notify(:channel, '')")


class Channel(StrEnum):
    INDEX = "banz_index"
    JOBS = "banz_jobs"
    EVENTS = "banz_events"


async def signal(session: Session, channel: Channel) -> None:
    await session.execute(_NOTIFY, {"channel": channel.value})


class Waiter:
    def __init__(self) -> None:
        self.signalled = asyncio.Event()

    async def wait(self, seconds: float) -> bool:
        """Whether a signal came. Returns at once if one came since the last wait."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.signalled.wait()
        came = self.signalled.is_set()
        self.signalled.clear()
        return came


class Signals:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiters: dict[str, set[Waiter]] = defaultdict(set)

    @contextmanager
    def waiter(self, channel: Channel) -> Iterator[Waiter]:
        waiter = Waiter()
        self._waiters[channel].add(waiter)
        try:
            yield waiter
        finally:
            self._waiters[channel].discard(waiter)

    async def listen(self) -> None:
        """Returns when the connection is lost."""
        lost = asyncio.Event()
        connection = await self._db.connect()
        try:
            if self._db.behind_pooler:
                # LISTEN would stay on a server connection that goes to other clients.
                connection.terminate()
                await asyncio.Future()
            connection.add_termination_listener(lambda _: lost.set())
            for channel in Channel:
                await connection.add_listener(channel.value, self._wake)
            await lost.wait()
        finally:
            connection.terminate()

    def _wake(self, _connection: object, _pid: int, channel: str, _payload: object, /) -> None:
        for waiter in self._waiters[channel]:
            waiter.signalled.set()
