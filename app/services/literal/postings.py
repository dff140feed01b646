"""Keeping the postings, in the memories' own transactions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

import numpy as np
from sqlalchemy import text

from app.db.database import Session
from app.services.literal.packing import TERM, length_of

_POSTINGS_AT_ONCE = 50_000

_ROWS = """unnest(CAST(:terms AS bigint[]), CAST(:numbers AS bigint[]),
    CAST(:counts AS int[]), CAST(:lengths AS int[])) AS given(term, number, count, length)"""
_ADD = text(f"""
WITH posted AS (
    INSERT INTO postings SELECT :scope, term, number, count, length FROM {_ROWS}
    ORDER BY term, number  -- In the index's order, so that each of its pages is visited once.
    RETURNING term
)
INSERT INTO term_counts SELECT :scope, term, count(*) FROM posted GROUP BY term
ON CONFLICT (scope_id, term) DO UPDATE SET memories = term_counts.memories + excluded.memories
""")
_REMOVE = text(f"""
WITH removed AS (
    DELETE FROM postings p USING {_ROWS}
    WHERE p.scope_id = :scope AND p.term = given.term AND p.memory_number = given.number
    RETURNING p.term
),
gone AS (SELECT term, count(*) AS memories FROM removed GROUP BY term),
emptied AS (
    DELETE FROM term_counts c USING gone
    WHERE c.scope_id = :scope AND c.term = gone.term AND c.memories <= gone.memories
)
UPDATE term_counts c SET memories = c.memories - gone.memories FROM gone
WHERE c.scope_id = :scope AND c.term = gone.term AND c.memories > gone.memories
""")


class Document(NamedTuple):
    number: int
    terms: bytes


async def add(session: Session, scope_id: UUID, documents: Sequence[Document]) -> None:
    for some in _in_portions(documents):
        await session.execute(_ADD, _columns(some) | {"scope": scope_id})


async def remove(session: Session, scope_id: UUID, documents: Sequence[Document]) -> None:
    for some in _in_portions(documents):
        await session.execute(_REMOVE, _columns(some) | {"scope": scope_id})


def _in_portions(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    """Small enough that encoding one does not hold up other requests."""
    start = size = 0
    for end, document in enumerate(documents, start=1):
        size += len(document.terms) // TERM.itemsize
        if size >= _POSTINGS_AT_ONCE or end == len(documents):
            yield documents[start:end]
            start, size = end, 0


def _columns(documents: Sequence[Document]) -> dict[str, object]:
    terms = np.frombuffer(b"".join(document.terms for document in documents), TERM)
    sizes = [len(document.terms) // TERM.itemsize for document in documents]
    return {
        "terms": terms["key"].tolist(),
        "counts": terms["count"].tolist(),
        "numbers": np.repeat([document.number for document in documents], sizes).tolist(),
        "lengths": np.repeat([length_of(document.terms) for document in documents], sizes).tolist(),
    }
