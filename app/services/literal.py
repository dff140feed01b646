"""Literal search: BM25 over postings in Postgres, kept in the memories' own transactions."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

import numpy as np
from sqlalchemy import text

from app.db.database import Database, Session
from app.search.terms import term_key, text_terms

_TERM = np.dtype([("key", "<i8"), ("count", "<u2")])
_K1, _B = 1.2, 0.75
# Candidates come from the rarest terms, so that common words cost nothing in a large scope.
_POSTINGS_READ = 3_000
_QUERY_TERMS = 2_000

_ROWS = """unnest(CAST(:terms AS bigint[]), CAST(:numbers AS bigint[]),
    CAST(:counts AS int[]), CAST(:lengths AS int[])) AS given(term, number, count, length)"""
_ADD = text(f"""
WITH posted AS (
    INSERT INTO postings SELECT :scope, term, number, count, length FROM {_ROWS} RETURNING term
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
_FREQUENCIES = """
SELECT term, sum(memories), NULL::bigint FROM term_counts
WHERE scope_id = ANY($1) AND term = ANY($2) GROUP BY term
UNION ALL
SELECT NULL, sum(active_count)::bigint, sum(term_total)::bigint FROM scopes WHERE id = ANY($1)
"""
_BEST = f"""
SELECT p.memory_number
FROM unnest($2::bigint[], $3::float8[]) AS wanted(term, idf), unnest($1::uuid[]) AS scope(id),
LATERAL (
    SELECT memory_number, count, length FROM postings
    WHERE scope_id = scope.id AND term = wanted.term
    ORDER BY memory_number DESC LIMIT {_POSTINGS_READ}
) p
GROUP BY p.memory_number
ORDER BY sum(idf * count / (count + {_K1 * (1 - _B)}::float8 + $4::float8 * length)) DESC,
    p.memory_number DESC
LIMIT $5
"""


class Document(NamedTuple):
    number: int
    terms: bytes


def pack_terms(*texts: str) -> bytes:
    counts = Counter(term_key(term) for part in texts for term in text_terms(part))
    return np.array([(key, min(n, 65_535)) for key, n in counts.items()], _TERM).tobytes()


def unpack_terms(packed: bytes) -> dict[int, int]:
    return dict(np.frombuffer(packed, _TERM).tolist())


def length_of(packed: bytes) -> int:
    return int(np.frombuffer(packed, _TERM)["count"].sum())


async def add(session: Session, scope_id: UUID, documents: Sequence[Document]) -> None:
    await session.execute(_ADD, _columns(documents) | {"scope": scope_id})


async def remove(session: Session, scope_id: UUID, documents: Sequence[Document]) -> None:
    await session.execute(_REMOVE, _columns(documents) | {"scope": scope_id})


def _columns(documents: Sequence[Document]) -> dict[str, object]:
    terms = np.frombuffer(b"".join(document.terms for document in documents), _TERM)
    sizes = [len(document.terms) // _TERM.itemsize for document in documents]
    return {
        "terms": terms["key"].tolist(),
        "counts": terms["count"].tolist(),
        "numbers": np.repeat([document.number for document in documents], sizes).tolist(),
        "lengths": np.repeat([length_of(document.terms) for document in documents], sizes).tolist(),
    }


@dataclass(frozen=True)
class WeightedQuery:
    """A query's terms, weighed against the scopes that it searches."""

    terms: dict[int, str]
    idf: dict[int, float]
    frequency: dict[int, int]
    """Only of the terms that some memory holds."""
    mean_length: float

    def matches(self, packed: bytes) -> dict[int, float]:
        """What each term that this memory holds adds to its BM25."""
        counts = unpack_terms(packed)
        damping = _K1 * (1 - _B + _B * sum(counts.values()) / self.mean_length)
        return {
            key: self.idf[key] * counts[key] * (_K1 + 1) / (counts[key] + damping)
            for key in counts.keys() & self.idf.keys()
        }


async def weigh(db: Database, scope_ids: Sequence[UUID], terms: Sequence[str]) -> WeightedQuery:
    distinct = list(dict.fromkeys(terms))
    if len(distinct) > _QUERY_TERMS:
        # A long message asks its question at the start or at the end.
        distinct = distinct[: _QUERY_TERMS // 2] + distinct[-_QUERY_TERMS // 2 :]
    keyed = {term_key(term): term for term in distinct}
    frequency, memories, total_length = {}, 0, 0
    for key, count, length in await db.fetch(_FREQUENCIES, scope_ids, list(keyed)):
        if key is None:
            memories, total_length = count or 0, length or 0
        else:
            frequency[key] = count
    held_by = {key: frequency.get(key, 0) for key in keyed}
    idf = {key: math.log(1 + (memories - n + 0.5) / (n + 0.5)) for key, n in held_by.items()}
    return WeightedQuery(keyed, idf, frequency, max(1, total_length) / max(1, memories))


async def best_numbers(
    db: Database, scope_ids: Sequence[UUID], query: WeightedQuery, limit: int
) -> list[int]:
    rarest: list[int] = []
    postings = 0
    for key in sorted(query.frequency, key=query.frequency.__getitem__):
        postings += query.frequency[key]
        if rarest and postings > _POSTINGS_READ:
            break
        rarest.append(key)
    if not rarest:
        return []
    idf = [query.idf[key] for key in rarest]
    rows = await db.fetch(_BEST, scope_ids, rarest, idf, _K1 * _B / query.mean_length, limit)
    return [row[0] for row in rows]
