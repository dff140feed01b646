"""Fetching candidates. Postgres has the last word on each: an index only suggests numbers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from app.db.database import Database
from app.inference.embedder import Vectors
from app.search.vector_index import unpack_vectors
from app.services.index.collections import Live
from app.services.runtime import Runtime
from app.vocabulary import Origin

_WIDEST_SEARCH = 20_000

_SELECT = """
SELECT m.id, m.number, m.scope_id, m.title, m.text, m.tags, m.version, m.origin,
       m.created_at, m.updated_at, m.terms, v.vectors
FROM memories m LEFT JOIN memory_vectors v
  ON v.memory_number = m.number AND v.space = $3 AND v.content_version = m.content_version
WHERE m.status = 'active' AND m.scope_id = ANY($1) AND
"""


@dataclass(slots=True)
class Candidate:
    id: UUID
    number: int
    scope_id: UUID
    title: str
    text: str
    tags: list[str]
    version: int
    origin: Origin
    created_at: datetime
    updated_at: datetime
    terms: bytes
    vectors: bytes | None
    """None until the current text is embedded."""

    def similarity(self, query: Vectors) -> float | None:
        if not self.vectors:
            return None
        return float((unpack_vectors(self.vectors, query.size) @ query).max())


async def by_numbers(
    db: Database, scope_ids: Sequence[UUID], numbers: Collection[int], collection: Live | None
) -> list[Candidate]:
    if not numbers:
        return []
    space = collection.space if collection else None
    rows = await db.fetch(f"{_SELECT} m.number = ANY($2)", scope_ids, numbers, space)
    return [Candidate(*row) for row in rows]


async def by_ids(db: Database, scope_ids: Sequence[UUID], ids: Sequence[UUID]) -> list[Candidate]:
    if not ids:
        return []
    return [
        Candidate(*row) for row in await db.fetch(f"{_SELECT} m.id = ANY($2)", scope_ids, ids, None)
    ]


async def nearest(
    runtime: Runtime, collection: Live, scope_ids: Sequence[UUID], query: Vectors, limit: int
) -> list[Candidate]:
    """Looks further when stale points took the first places."""
    found: list[Candidate] = []
    seen: set[int] = set()
    asked = limit
    while True:
        numbers = await runtime.index.search(collection.name, query, scope_ids, asked)
        fresh = await by_numbers(runtime.db, scope_ids, set(numbers) - seen, collection)
        found += [candidate for candidate in fresh if candidate.vectors]
        seen.update(numbers)
        if len(found) >= limit or len(numbers) < asked or asked >= _WIDEST_SEARCH:
            return found
        asked *= 3
