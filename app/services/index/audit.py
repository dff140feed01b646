"""Comparing a collection with Postgres, a page at a time, and mending what differs.

Mending is only queueing a memory again, which is always safe. So the comparison needs no quiet
moment, and a write that races with it costs at most one needless task.
"""

import logging
import math
import time

import numpy as np

from app.search.vector_index import NO_SCOPE, Point, unpack_vectors
from app.services.index import tasks
from app.services.index.vectors import INDEXED, join_current
from app.services.runtime import OpenCollection, Runtime

_PAGE = 128
# The index keeps vectors rounded.
_ROUNDING = 0.05

_EXPECTED = f"""
SELECT m.number, m.scope_id, v.vectors FROM {INDEXED} m {join_current("$1")}
WHERE m.number > $2 AND m.active AND v.vectors IS DISTINCT FROM ''
ORDER BY m.number LIMIT $3
"""

log = logging.getLogger(__name__)


class Audit:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._after = 0
        self._next_round = 0.0

    async def next_page(self, collection: OpenCollection, dimensions: int) -> bool:
        """False when the collection is beyond mending."""
        if time.monotonic() < self._next_round:
            return True
        runtime = self._runtime
        points = await runtime.index.scan(collection.name, self._after, _PAGE)
        sample = next((point for point in points if point.scope_id != NO_SCOPE), None)
        if sample and not await self._can_be_found(collection, sample, dimensions):
            return False
        rows = await runtime.db.fetch(_EXPECTED, collection.space, self._after, _PAGE)
        held = {point.number: point for point in points}
        expected = {
            number: Point(number, scope_id, unpack_vectors(packed or b"", dimensions))
            for number, scope_id, packed in rows
        }
        # Past the end of a full page, that side is not known.
        last = min(max(side) if len(side) == _PAGE else math.inf for side in (held, expected))
        differing = [
            number
            for number in held.keys() | expected.keys()
            if number <= last and not alike(held.get(number), expected.get(number))
        ]
        if differing and (queued := await tasks.requeue(runtime.db, collection.name, differing)):
            log.warning("The vector index differed in %d memories. Indexing them again.", queued)
        if last == math.inf:
            self._after = 0
            self._next_round = time.monotonic() + runtime.config.index_check_seconds
        else:
            self._after = int(last)
        return True

    async def _can_be_found(
        self, collection: OpenCollection, point: Point, dimensions: int
    ) -> bool:
        index = self._runtime.index
        anywhere = np.ones(dimensions, np.float32)
        if await index.search(collection.name, anywhere, [point.scope_id], 1):
            return True
        # Another worker may have removed or moved it just now.
        again = await index.scan(collection.name, point.number - 1, 1)
        return [(one.number, one.scope_id) for one in again] != [(point.number, point.scope_id)]


def alike(held: Point | None, expected: Point | None) -> bool:
    if held is None or expected is None or held.scope_id != expected.scope_id:
        return False
    if held.vectors.shape != expected.vectors.shape:
        return False
    return bool((np.linalg.norm(held.vectors - expected.vectors, axis=1) < _ROUNDING).all())
