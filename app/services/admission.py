"""Sharing a process fairly among users. Each replica counts for itself."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import LRUCache

from app.errors import RateLimited
from app.services.disk import Disk

_IMPORTS = frozenset({"preview_import", "import_memories", "start_import"})
_IMPORTS_AT_ONCE = 2
# Fewer than the pool's connections: writes that wait behind their user's import hold one each.
_WRITES_AT_ONCE_FOR_A_USER = 8
_UPLOADS_AT_ONCE_FOR_A_USER = 8
_REQUESTS_AT_ONCE_FOR_A_USER = 128
_LONGEST_WAIT_SECONDS = 30
_TRUSTED_TOKENS = 10_000


class Admission:
    def __init__(self, requests_per_minute: int, disk: Disk | None) -> None:
        self._disk = disk
        self._requests_per_minute = requests_per_minute
        self._minute_ends = 0.0
        self._this_minute: Counter[UUID] = Counter()
        self._under_way: Counter[tuple[UUID, bool]] = Counter()
        self._lanes: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()
        self._trusted: LRUCache[bytes, bool] = LRUCache(_TRUSTED_TOKENS)

    def vouch_for(self, token: bytes) -> None:
        self._trusted[token] = True

    def spend_trust(self, token: bytes) -> bool:
        """Whether work may start ahead of the checks: once for each request that passed them."""
        return self._trusted.pop(token, False)

    @asynccontextmanager
    async def admit(self, user_id: UUID, operation: str, *, writes: bool) -> AsyncIterator[None]:
        self._count(user_id)
        if writes and self._disk:
            self._disk.require_room()
        # Long polls are counted apart, so that they never keep their user from working.
        kind = user_id, operation == "list_events"
        if self._under_way[kind] >= _REQUESTS_AT_ONCE_FOR_A_USER:
            raise RateLimited(
                f"A user may have at most {_REQUESTS_AT_ONCE_FOR_A_USER} requests under way.",
                reason="too_many_at_once",
            )
        self._under_way[kind] += 1
        try:
            async with AsyncExitStack() as stack:
                if operation in _IMPORTS:
                    await self._queue(stack, ("import", user_id), 1)
                    await self._queue(stack, "import", _IMPORTS_AT_ONCE)
                elif writes:
                    await self._queue(stack, ("write", user_id), _WRITES_AT_ONCE_FOR_A_USER)
                yield
        finally:
            self._under_way[kind] -= 1
            if not self._under_way[kind]:
                del self._under_way[kind]

    @asynccontextmanager
    async def upload(self, user_id: UUID) -> AsyncIterator[None]:
        """For a request with a large body, from before that body arrives."""
        async with AsyncExitStack() as stack:
            await self._queue(stack, ("upload", user_id), _UPLOADS_AT_ONCE_FOR_A_USER)
            yield

    def _count(self, user_id: UUID) -> None:
        now = time.monotonic()
        if now >= self._minute_ends:
            self._minute_ends = now + 60
            self._this_minute.clear()
        self._this_minute[user_id] += 1
        if self._this_minute[user_id] > self._requests_per_minute:
            raise RateLimited(
                f"A user may send at most {self._requests_per_minute} requests a minute.",
                retry_after=math.ceil(self._minute_ends - now),
                params={"limit": self._requests_per_minute},
            )

    async def _queue(self, stack: AsyncExitStack, name: object, width: int) -> None:
        lane = self._lanes.setdefault(name, asyncio.Semaphore(width))
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                await stack.enter_async_context(lane)
        except TimeoutError:
            raise RateLimited(
                "Earlier imports or changes are still under way.", reason="too_many_at_once"
            ) from None
