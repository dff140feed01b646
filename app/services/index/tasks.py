"""The queue of memories and passages that the index has yet to take in."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Select, insert, select, text, true
from sqlmodel import col

from app.db.database import Database, Session
from app.db.signals import Channel, signal
from app.db.tables import Collection, CollectionState, IndexTask
from app.services.index.vectors import INDEXED

_ENQUEUE = text(f"""
WITH queued AS (
    INSERT INTO index_tasks (collection, memory_number, bulk)
    SELECT name, number, :bulk FROM index_collections, unnest(CAST(:numbers AS bigint[])) number
    WHERE state <> 'retired'
)
SELECT pg_notify('{Channel.INDEX}', '')
""")
# People's saves go before imports, passages and rebuilds.
_CLAIM = """
WITH next AS MATERIALIZED (
    SELECT id FROM index_tasks
    WHERE collection = $1 AND (leased_until IS NULL OR leased_until < now())
    ORDER BY bulk, id LIMIT $2 FOR UPDATE SKIP LOCKED
)
UPDATE index_tasks SET leased_until = now() + interval '30 seconds'
WHERE id = ANY(ARRAY(SELECT id FROM next)) RETURNING id, memory_number, attempts
"""
_SETTLE = f"""
WITH settled AS (DELETE FROM index_tasks WHERE id = ANY($4))
INSERT INTO index_tasks (collection, memory_number, bulk)
SELECT $1, done.number, false FROM unnest($2::bigint[], $3::int[]) AS done(number, version)
WHERE done.version IS DISTINCT FROM (SELECT version FROM {INDEXED} m WHERE number = done.number)
"""
_REQUEUE = """
INSERT INTO index_tasks (collection, memory_number, bulk)
SELECT $1, number, true FROM (
    SELECT unnest($2::bigint[]) EXCEPT SELECT memory_number FROM index_tasks WHERE collection = $1
) AS idle(number) RETURNING id
"""


class Task(NamedTuple):
    id: int
    memory_number: int
    attempts: int


async def enqueue(session: Session, numbers: Sequence[int], *, bulk: bool) -> None:
    await session.execute(_ENQUEUE, {"numbers": numbers, "bulk": bulk})


async def enqueue_selected(
    session: Session, numbers: Select[int], *, only: str | None = None
) -> None:
    """For every live collection, or only the named one."""
    selected = numbers.subquery()
    rows = (
        select(col(Collection.name), selected.c[0], true())
        .join(selected, true())
        .where(col(Collection.state) != CollectionState.RETIRED)
    )
    if only:
        rows = rows.where(col(Collection.name) == only)
    await session.execute(
        insert(IndexTask).from_select(["collection", "memory_number", "bulk"], rows)
    )
    await signal(session, Channel.INDEX)


async def requeue(db: Database, collection: str, numbers: Sequence[int]) -> int:
    """How many of them were not waiting already."""
    return len(await db.fetch(_REQUEUE, collection, numbers))


async def claim(db: Database, collection: str, limit: int) -> list[Task]:
    return [Task(**row) for row in await db.fetch(_CLAIM, collection, limit)]


async def settle(
    db: Database, collection: str, done: Sequence[Task], versions: dict[int, int]
) -> None:
    """`versions` are what was indexed. A slow worker may have written over a newer one."""
    numbers = [task.memory_number for task in done]
    indexed = [versions.get(number) for number in numbers]
    await db.fetch(_SETTLE, collection, numbers, indexed, [task.id for task in done])


async def put_back(db: Database, tasks: Sequence[Task], *, at_fault: bool) -> None:
    """A task that is itself at fault waits a little, so that the others get past it."""
    await db.fetch(
        "UPDATE index_tasks SET attempts = attempts + $2::int,"
        " leased_until = now() + $2::int * interval '1 second' WHERE id = ANY($1)",
        [task.id for task in tasks],
        int(at_fault),
    )
