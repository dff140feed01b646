"""What must hold once the faults are over. Each check gives its violations."""

import asyncio
import shutil
import tempfile
import time
from collections.abc import Sequence
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any
from uuid import UUID

import asyncpg

from app.db.embedded.cluster import url_of_running
from app.errors import StartupError
from app.search.edge import EdgeIndex
from app.search.vector_index import SCOPE_KEY, IndexUnavailable, Point, unpack_vectors
from app.server.stores import connected
from app.services.index.audit import alike
from app.services.index.vectors import INDEXED, join_current
from benchmarks.soak.stack import Stack
from benchmarks.soak.traffic import Actor

_PATIENCE_SECONDS = 240

_BUSY = """
SELECT (SELECT count(*) FROM jobs WHERE status IN ('queued', 'running'))
     + (SELECT count(*) FROM index_tasks) + (SELECT count(*) FROM index_collections) - 1
     + (SELECT count(*) FROM index_collections WHERE state <> 'active')
"""
_INDEXED = f"""
SELECT c.name, length(c.probe) / 2, m.number, m.scope_id, v.vectors
FROM index_collections c CROSS JOIN {INDEXED} m {join_current("c.space")}
WHERE c.state = 'active' AND m.active
"""


async def check_writes(actor: Actor) -> list[str]:
    stored = []
    for status in ("active", "forgotten"):
        stored += await _listed(actor, "/v1/memories", status=status)
    return actor.ledger.differences(stored)


async def check_jobs(actor: Actor) -> list[str]:
    jobs = await _listed(actor, "/v1/jobs")
    same = sorted(job["id"] for job in jobs) == sorted(actor.job_ids)
    return ([] if same else ["the jobs are not those of the acknowledged turns"]) + [
        f"job {job['id']} is {job['status']}: {job['outcomes'] or job['last_error']}"
        for job in jobs
        if job["status"] != "succeeded" or job["outcomes"]["created"] != 1
    ]


async def check_events(actor: Actor) -> list[str]:
    """What the follower got, bit by bit, must be the start of what is read afresh."""
    afresh: list[int] = []
    while items := (await actor.call("GET", "/v1/events", after=max(afresh, default=0)))["items"]:
        afresh += [event["id"] for event in items]
    followed = actor.event_ids
    kept_up = followed and followed == afresh[: len(followed)]
    return [] if kept_up else ["a follower of events missed some, or got one twice"]


async def check_index(stack: Stack) -> list[str]:
    """With the traffic paused. The workers get time, but no help."""
    deadline, quiet_seconds = time.monotonic() + _PATIENCE_SECONDS, 1.0
    while True:
        await _until_quiet(stack, quiet_seconds, deadline)
        violations = await _compare(stack)
        if not violations or time.monotonic() > deadline:
            return violations
        # A server that is stopped for each look starts its audit afresh, and must get through it.
        quiet_seconds *= 1 if stack.qdrant else 3


async def _until_quiet(stack: Stack, seconds: float, deadline: float) -> None:
    await stack.all_up()
    quiet_since = time.monotonic()
    while quiet_since + seconds > time.monotonic() < deadline:
        await asyncio.sleep(0.3)
        if (await _fetch(stack, _BUSY))[0][0]:
            quiet_since = time.monotonic()


async def _compare(stack: Stack) -> list[str]:
    if not (rows := await _fetch(stack, _INDEXED)):
        return ["no collection is active"]
    expected = {
        number: Point(number, scope_id, unpack_vectors(packed or b"", dimensions))
        for _, dimensions, number, scope_id, packed in rows
    }
    try:
        held = {point.number: point for point in await _points(stack, rows[0][0], len(rows) * 2)}
    except IndexUnavailable as error:
        return [str(error)]
    wrong = [n for n in held.keys() | expected.keys() if not alike(held.get(n), expected.get(n))]
    return [f"the index differs from the database in {len(wrong)} memories"] if wrong else []


async def _points(stack: Stack, name: str, limit: int) -> list[Point]:
    if stack.qdrant:
        if name not in stack.qdrant.collections:
            raise IndexUnavailable("The vector collection is missing.")
        return [
            Point(number, UUID(payload[SCOPE_KEY]), vectors)
            for number, (payload, vectors) in stack.qdrant.collections[name].points.items()
        ]
    # Edge allows one process. A copy is read, since opening a damaged index would remove it.
    with tempfile.TemporaryDirectory() as folder:
        async with stack.apis[0].down(kill=False):
            shutil.copytree(stack.data_dir / "vectors", folder, dirs_exist_ok=True)
        async with aclosing(EdgeIndex(Path(folder))) as index:
            return await index.scan(name, 0, limit)


async def _fetch(stack: Stack, query: str) -> Sequence[Any]:
    """The server may have crashed on a damaged index, and be starting its database again."""
    while True:
        with suppress(StartupError, OSError, asyncpg.PostgresError):
            if url := url_of_running(stack.data_dir):
                async with connected(url, "soak") as db:
                    return await db.fetch(query)
        await asyncio.sleep(0.3)


async def _listed(actor: Actor, path: str, **filters: str) -> list[dict[str, Any]]:
    page = await actor.call("GET", path, limit=200, **filters)
    items: list[dict[str, Any]] = page["items"]
    while cursor := page["next_cursor"]:
        page = await actor.call("GET", path, limit=200, cursor=cursor, **filters)
        items += page["items"]
    return items
