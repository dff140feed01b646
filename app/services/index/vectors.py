"""The vectors that Postgres keeps: enough to refill the index without the model."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

from app.db.database import Database

INDEXED = """(
    SELECT number, scope_id, status = 'active' AS active, version, content_version, title, text
    FROM memories
    UNION ALL SELECT number, transcript_id, true, 1, 1, in_reply_to, text FROM passages
)"""
"""SQL for all that has vectors. A passage rides as a memory that never changes."""

_STORE = """
INSERT INTO memory_vectors (memory_number, space, content_version, vectors)
SELECT number, $1, version, vectors
FROM unnest($2::bigint[], $3::int[], $4::bytea[]) AS new(number, version, vectors) ORDER BY number
ON CONFLICT (memory_number, space) DO UPDATE
SET content_version = excluded.content_version, vectors = excluded.vectors
WHERE memory_vectors.content_version <= excluded.content_version
"""


class Embedded(NamedTuple):
    number: int
    content_version: int
    vectors: bytes


def join_current(space: str, content_version: str = "m.content_version") -> str:
    """SQL that gives the rows `m` their `v.vectors`, null until their present text is embedded."""
    return f"""LEFT JOIN memory_vectors v
  ON v.memory_number = m.number AND v.space = {space} AND v.content_version = {content_version}"""


async def store(db: Database, space: UUID, embedded: Sequence[Embedded]) -> None:
    if embedded:
        await db.fetch(_STORE, space, *zip(*embedded, strict=True))


async def discard(db: Database, numbers: Collection[int]) -> None:
    if numbers:
        await db.fetch("DELETE FROM memory_vectors WHERE memory_number = ANY($1)", numbers)
