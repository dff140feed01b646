"""Connections to Postgres."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum, auto
from typing import Any

import asyncpg
from sqlalchemy import event, exc, func, select
from sqlalchemy.ext.asyncio import AsyncSession, async_sessionmaker, create_async_engine

Session = AsyncSession

_WAIT_SECONDS = 5
_OUTAGES = (
    OSError,
    exc.TimeoutError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.LockNotAvailableError,
)


class Lock(IntEnum):
    """Advisory locks, each held until its transaction ends."""

    MIGRATION = 0x62616E7A00
    OWNER = auto()
    COLLECTIONS = auto()
    EVENT_NUMBERS = auto()


class Database:
    """Transactions go through SQLAlchemy; single reads on the recall path go straight to asyncpg.

    The two have separate pools, so slow writers cannot keep a recall waiting.
    """

    def __init__(self, url: str, pool_size: int = 10) -> None:
        # asyncpg reads the URL itself: it knows `sslmode`, which SQLAlchemy does not pass on.
        self._url = url.replace("postgresql+asyncpg://", "postgresql://", 1)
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

    async def __aenter__(self) -> "Database":
        await self._reads
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reads.terminate()
        await self.engine.dispose()
        # Lets the event loop close the sockets.
        await asyncio.sleep(0)

    async def connect(self) -> "asyncpg.Connection[asyncpg.Record]":
        return await asyncpg.connect(self._url, timeout=_WAIT_SECONDS)

    async def _connect_reader(self, *_: Any, **__: Any) -> "asyncpg.Connection[asyncpg.Record]":
        connection = await self.connect()
        await connection.set_type_codec(
            "jsonb", schema="pg_catalog", encoder=json.dumps, decoder=json.loads
        )
        return connection

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self._sessions.begin() as session:
            yield session

    async def fetch(self, query: str, *arguments: Any) -> list[asyncpg.Record]:
        async with self._reads.acquire(timeout=_WAIT_SECONDS) as connection:
            return await connection.fetch(query, *arguments)


async def hold(session: Session, lock: Lock) -> None:
    await session.execute(select(func.pg_advisory_xact_lock(lock.value)))


def is_outage(error: BaseException | None) -> bool:
    """Whether the database is away or busy, so that the same call may work later."""
    while error is not None:
        if isinstance(error, _OUTAGES) or getattr(error, "connection_invalidated", False):
            return True
        if isinstance(error, asyncpg.InterfaceError) and "closed" in str(error):
            return True
        error = error.__cause__
    return False


def _replace_if_closed(connection: Any, *_: object) -> None:
    """After a restart of Postgres, without the round trips of a ping."""
    if connection.driver_connection.is_closed():
        raise exc.DisconnectionError


async def _leave_as_is(_: object) -> None:
    """Single statements leave nothing behind to reset."""
