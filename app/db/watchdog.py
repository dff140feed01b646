"""Telling a database that hangs from one that is working on something long.

A time limit on statements cannot: an import may rightly take minutes, and nobody should wait
that long for a frozen server. So while a call is slow, the database is asked whether it is there.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import asyncpg

_SLOW_SECONDS = 2
# One probe may time out only because this process was too busy to read the answer.
_PROBES = 2


class Watchdog:
    def __init__(self, probe: Callable[[], Awaitable[None]], on_hang: Callable[[], None]) -> None:
        """`probe` raises TimeoutError when it gets no answer."""
        self._probe = probe
        self._on_hang = on_hang
        self._started: dict[object, float] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        call = object()
        self._started[call] = time.monotonic()
        try:
            yield
        finally:
            del self._started[call]

    async def run(self) -> None:
        while True:
            await asyncio.sleep(1)
            oldest = next(iter(self._started.values()), None)
            if oldest and time.monotonic() - oldest > _SLOW_SECONDS and await self._is_silent():
                self._on_hang()

    async def _is_silent(self) -> bool:
        for _ in range(_PROBES):
            try:
                await self._probe()
            except TimeoutError:
                continue
            except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError):
                pass  # A refusal is an answer: the open connections may be doing well.
            return False
        return True
