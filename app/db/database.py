"""Connections to Postgres."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from enum import IntEnum, auto
from typing import Any, TypeAlias
from weakref import WeakSet

import asyncpg
from asyncpg.pool import PoolConnectionProxy
from pydantic_core import from_json
from sqlalchemy import ARRAY, ColumnElement, any_, event, exc, func, literal, select
from sqlalchemy.ext.asyncio import AsyncSession, async_sessionmaker, create_async_engine

from app import precedence
from app.db.urls import read_url
from app.db.watchdog import Watchdog

Session = AsyncSession
Connection: TypeAlias = "asyncpg.Connection[asyncpg.Record]"
_Reader: TypeAlias = "PoolConnectionProxy[asyncpg.Record]"

SERVER_NAME = "banz"
"""What servers and workers are called in `pg_stat_activity`."""

_WAIT_SECONDS = 5
_OUTAGES = (
    OSError,
    exc.TimeoutError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.LockNotAvailableError,
    # During a failover, the address may lead to a standby for a moment.
    asyncpg.ReadOnlySQLTransactionError,
    # The server's goodbye reached an idle connection, and left the driver out of step.
    asyncpg.InternalClientError,
)

log = logging.getLogger(__name__)


class Lock(IntEnum):
    """Advisory locks, held until their transaction or connection ends."""

    MIGRATION = 0x62616E7A00
    OWNER = auto()
    COLLECTIONS = auto()
    EVENT_NUMBERS = auto()
    EMBEDDED_INDEX = auto()


class Database:
    """Transactions go through SQLAlchemy; single reads on the recall path go straight to asyncpg.

    The two have separate pools, so slow writers cannot keep a recall waiting.
    """

    def __init__(
        self,
        url: str,
        pool_size: int = 10,
        *,
        statement_seconds: float | None = None,
        name: str = SERVER_NAME,
    ) -> None:
        self._address = read_url(url)
        self.behind_pooler: bool | None = self._address.names_pooler or None
        """Known once a connection was made."""
        self._statement_seconds = statement_seconds
        self._name = name
        self._open: WeakSet[Connection] = WeakSet()
        self._watchdog = Watchdog(self._probe, self._hang_up)
        self._connect_seconds = max(_WAIT_SECONDS, self._address.connect_seconds)
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self.connect,
            pool_size=pool_size,
            max_overflow=pool_size,
            pool_timeout=_WAIT_SECONDS,
            hide_parameters=True,
        )
        event.listen(self.engine.sync_engine, "checkout", _replace_if_closed)
        self._sessions = async_sessionmaker(self.engine, expire_on_commit=False)
        self._reads = asyncpg.create_pool(
            min_size=0, max_size=pool_size, connect=self._connect_reader, reset=_leave_as_is
        )
        self._at_hand: _Reader | None = None
        """Kept for the next read: a way through the pool costs a task and a timer."""
        self._waiting_for_readers = 0

    async def __aenter__(self) -> "Database":
        await self._reads
        self._watching = asyncio.ensure_future(self._watchdog.run())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._watching.cancel()
        await asyncio.wait([self._watching])
        self._reads.terminate()
        # Saying goodbye would wait for a database that hangs.
        self._terminate_all()
        await self.engine.dispose()
        # Lets the event loop close the sockets.
        await asyncio.sleep(0)

    async def connect(self) -> Connection:
        if self.behind_pooler is None:
            await self._probe()
        return await self._connect(keeps_statements=not self.behind_pooler)

    async def _connect(self, *, keeps_statements: bool) -> Connection:
        connection = await asyncpg.connect(
            # asyncpg reads the URL itself: it knows `sslmode`, which SQLAlchemy does not pass on.
            self._address.url,
            timeout=self._connect_seconds,
            command_timeout=self._statement_seconds,
            # Behind a pooler, the next transaction may run where the statement is unknown.
            statement_cache_size=100 if keeps_statements else 0,
            server_settings={"application_name": self._name},
        )
        self._open.add(connection)
        return connection

    async def _probe(self) -> None:
        """A pooler greets with a process id of its own making, which gives it away."""
        async with asyncio.timeout(self._connect_seconds):
            connection = await self._connect(keeps_statements=False)
            try:
                process_id = await connection.fetchval("SELECT pg_backend_pid()")
                made_up = process_id != connection.get_server_pid()
                self.behind_pooler = made_up or self._address.names_pooler
            finally:
                connection.terminate()

    def _hang_up(self) -> None:
        log.warning("The database does not answer. Ending the calls that wait for it.")
        self._terminate_all()

    def _terminate_all(self) -> None:
        for connection in list(self._open):
            connection.terminate()

    async def _connect_reader(self, *_: Any, **__: Any) -> Connection:
        connection = await self.connect()
        await connection.set_type_codec(
            "jsonb", schema="pg_catalog", encoder=json.dumps, decoder=from_json
        )
        return connection

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        await precedence.give_way()
        with self._watchdog.watching():
            async with self._sessions.begin() as session:
                yield session

    async def fetch(self, query: str, *arguments: Any) -> list[asyncpg.Record]:
        await precedence.give_way()
        with self._watchdog.watching():
            connection = await self._reader()
            try:
                rows = await connection.fetch(query, *arguments)
                if self._at_hand is None and not self._waiting_for_readers:
                    self._at_hand = connection
                return rows
            except asyncpg.InterfaceError as error:
                # The driver raises this for a wrong call and for a lost connection alike.
                if _is_lost(connection):
                    raise ConnectionResetError from error
                raise
            finally:
                if connection is not self._at_hand:
                    await self._reads.release(connection, timeout=_WAIT_SECONDS)

    async def _reader(self) -> _Reader:
        kept, self._at_hand = self._at_hand, None
        if kept is not None:
            if not _is_lost(kept):
                return kept
            await self._reads.release(kept, timeout=_WAIT_SECONDS)
        self._waiting_for_readers += 1
        try:
            # The pool's own timeout would start a task for every read.
            async with asyncio.timeout(_WAIT_SECONDS):
                return await self._reads.acquire()
        finally:
            self._waiting_for_readers -= 1


async def hold(session: Session, lock: Lock) -> None:
    await session.execute(select(func.pg_advisory_xact_lock(lock.value)))


def among(column: Any, values: Iterable[Any]) -> ColumnElement[bool]:
    """`column IN values` as one parameter: a statement may have only 32,767."""
    matches: ColumnElement[bool] = column == any_(literal(list(values), ARRAY(column.type)))
    return matches


def is_outage(error: BaseException | None) -> bool:
    """Whether the database is away or busy, so that the same call may work later."""
    while error is not None:
        if isinstance(error, _OUTAGES) or getattr(error, "connection_invalidated", False):
            return True
        error = error.__cause__
    return False


def _is_lost(connection: _Reader) -> bool:
    try:
        return connection.is_closed()
    except asyncpg.InterfaceError:  # The pool has already taken it back.
        return True


def _replace_if_closed(connection: Any, *_: object) -> None:
    """After a restart of Postgres, without the round trips of a ping."""
    if connection.driver_connection.is_closed():
        raise exc.DisconnectionError


async def _leave_as_is(_: object) -> None:
    """Single statements leave nothing behind to reset."""
