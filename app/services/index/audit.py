"""Checking that a collection holds what Postgres says it should."""

from app.search.vector_index import unpack_vectors
from app.services.index.collections import Live
from app.services.runtime import Runtime

_SAMPLED = 5
_NEAREST = 50

_INDEXED = """
FROM memories m JOIN memory_vectors v ON v.memory_number = m.number
WHERE v.space = $1 AND m.status = 'active' AND v.vectors <> ''
"""
_ACTIVITY = """
SELECT (SELECT count(*) FROM index_tasks WHERE collection = $1), sum(revision), count(*) FROM scopes
"""


async def is_damaged(runtime: Runtime, collection: Live, dimensions: int) -> bool:
    """False too when memories changed meanwhile, since nothing can be told then."""
    db = runtime.db
    (before,) = await db.fetch(_ACTIVITY, collection.name)
    if before[0]:
        return False
    ((expected,),) = await db.fetch(f"SELECT count(*) {_INDEXED}", collection.space)
    sound = await runtime.index.count(collection.name) == expected and await _finds_samples(
        runtime, collection, dimensions
    )
    return not sound and await db.fetch(_ACTIVITY, collection.name) == [before]


async def _finds_samples(runtime: Runtime, collection: Live, dimensions: int) -> bool:
    """One that finds itself is enough: near-equal vectors may crowd the others out."""
    samples = await runtime.db.fetch(
        f"SELECT m.number, m.scope_id, v.vectors {_INDEXED} LIMIT {_SAMPLED}", collection.space
    )
    for number, scope_id, packed in samples:
        vector = unpack_vectors(packed, dimensions)[0]
        if number in await runtime.index.search(collection.name, vector, [scope_id], _NEAREST):
            return True
    return not samples
