"""Fetching candidates. Postgres has the last word on each: an index only suggests numbers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

import numpy as np

from app.db.database import Database
from app.inference.embedder import Vectors
from app.services.index.vectors import join_current
from app.services.memories.content import Content, content_columns
from app.services.runtime import OpenCollection, Runtime
from app.vocabulary import Origin

_WIDEST_SEARCH = 20_000

# OFFSET 0 keeps the look-up by key: on the old statistics just after an import, the planner might
# rather walk the whole scope.
_SELECT = f"""
SELECT m.id, m.number, m.scope_id, {content_columns("m")}, m.version, m.origin,
       m.created_at, m.updated_at, m.terms, v.vectors
FROM (SELECT * FROM memories WHERE {{key}} = ANY($2) OFFSET 0) m {join_current("$3")}
WHERE m.status = 'active' AND m.scope_id = ANY($1)
"""
_BY_NUMBER, _BY_ID = _SELECT.format(key="number"), _SELECT.format(key="id")


@dataclass(slots=True, kw_only=True)
class Candidate(Content):
    id: UUID
    number: int
    scope_id: UUID
    version: int
    origin: Origin
    created_at: datetime
    updated_at: datetime
    terms: bytes
    vectors: bytes | None
    """None until the current text is embedded."""


async def by_numbers(
    db: Database,
    scope_ids: Sequence[UUID],
    numbers: Collection[int],
    collection: OpenCollection | None,
) -> list[Candidate]:
    if not numbers:
        return []
    space = collection.space if collection else None
    rows = await db.fetch(_BY_NUMBER, scope_ids, numbers, space)
    return [Candidate(**row) for row in rows]


async def by_ids(db: Database, scope_ids: Sequence[UUID], ids: Sequence[UUID]) -> list[Candidate]:
    if not ids:
        return []
    return [Candidate(**row) for row in await db.fetch(_BY_ID, scope_ids, ids, None)]


async def nearest(
    runtime: Runtime,
    collection: OpenCollection,
    scope_ids: Sequence[UUID],
    queries: Vectors,
    limit: int,
    known: Sequence[Candidate] = (),
) -> list[Candidate]:
    """The nearest to each vector, together with those that are `known` already.

    Looks further when stale points took the first places.
    """
    found = list(known)
    seen = {candidate.number for candidate in known}
    asked = limit
    while True:
        lists = [
            await runtime.index.search(collection.name, query, scope_ids, asked)
            for query in np.atleast_2d(queries)
        ]
        fresh = {number for numbers in lists for number in numbers} - seen
        seen |= fresh
        found += await by_numbers(runtime.db, scope_ids, fresh, collection)
        current = {candidate.number for candidate in found if candidate.vectors}
        if asked >= _WIDEST_SEARCH or all(
            len(numbers) < asked or len(current.intersection(numbers)) >= limit for numbers in lists
        ):
            return found
        asked *= 3
