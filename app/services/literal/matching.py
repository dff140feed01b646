"""A query's words against the postings: BM25, as a share of what the query could score."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import log
from typing import Any
from uuid import UUID

import numpy as np

from app.db.database import Database
from app.inference.embedder import Vectors
from app.search.terms import characters_of, is_identifier, term_key
from app.services.literal.packing import TermTable
from app.tuning import DEFAULT_TUNING, Tuning

_MOST_WORDS = 10_000
_IDENTIFIER_PRIORITY = 100
# Candidates come from the rarest terms, so that common words cost nothing in a large scope.
_POSTINGS_READ = 2_000
_FEW_SCOPES = 8

FREQUENCIES = """
SELECT term, sum(memories), NULL::bigint FROM term_counts
WHERE scope_id = ANY({scopes}) AND term = ANY({terms}) GROUP BY term
UNION ALL
SELECT NULL, sum(active_count)::bigint, sum(term_total)::bigint FROM (
    SELECT id, active_count, term_total FROM scopes
    UNION ALL SELECT id, passage_count, term_total FROM transcripts
) sizes WHERE id = ANY({scopes})
"""
Frequencies = Sequence[Any]
"""Its rows: how many texts hold each term, and one with the number and length of all texts."""

# Postgres plans a statement anew for each call while short arrays make that look worthwhile, and
# planning these takes longer than running them. A subquery hides an array's length from it.
_FREQUENCIES_IN_FEW = FREQUENCIES.format(
    scopes="(SELECT $1::uuid[])::uuid[]", terms="(SELECT $2::bigint[])::bigint[]"
)
_FREQUENCIES_IN_MANY = FREQUENCIES.format(scopes="$1", terms="$2")
_BEST = f"""
SELECT p.memory_number AS number, sum(
    weight * count / (count + $5::float8 + $6::float8 * greatest(1, length / $4::float8))
) AS score
FROM unnest((SELECT $2::bigint[]), (SELECT $3::float8[])) AS wanted(term, weight),
unnest((SELECT $1::uuid[])) AS scope(id),
LATERAL (
    SELECT memory_number, count, length FROM postings
    WHERE scope_id = scope.id AND term = wanted.term {{among}}
    ORDER BY memory_number DESC LIMIT {_POSTINGS_READ}
) p
GROUP BY 1 ORDER BY 2 DESC, 1 DESC
"""
_BEST_OF_ALL = _BEST.format(among="")
_BEST_AMONG = _BEST.format(among="AND memory_number IN (SELECT unnest($7::bigint[]))")


@dataclass(frozen=True)
class WeightedQuery:
    """A query's terms, weighed against the scopes that it searches."""

    terms: dict[int, str]
    own: set[int]
    """Its words, as against the characters in them."""
    frequency: dict[int, int]
    """Only of the terms that some memory holds."""
    shares: Vectors
    """A column for each of those; a row for the whole query, then one for each part."""
    rare_identifiers: set[int]
    usual_length: float
    tuning: Tuning

    def match(self, table: TermTable) -> tuple[Vectors, list[list[int]]]:
        """Each memory's score for each row, and the query's words that it holds."""
        keys = list(self.frequency)
        counts = table.counts(keys)
        k1, b = self.tuning.saturation, self.tuning.length_penalty
        damping = k1 * (1 - b + b * np.maximum(1, table.lengths / self.usual_length))
        scores = self.shares @ (counts * (k1 + 1) / (counts + damping))
        matched: list[list[int]] = [[] for _ in table.lengths]
        for row, column in np.argwhere(counts).tolist():
            if keys[row] in self.own:
                matched[column].append(keys[row])
        return scores.astype(np.float32), matched


class QueryTerms:
    """The terms of a query and of its parts, to be weighed against any scopes."""

    def __init__(
        self, words: Sequence[str], parts: Sequence[Sequence[str]], tuning: Tuning
    ) -> None:
        weighted = [_with_characters(some, tuning.character_weight) for some in (words, *parts)]
        self._rows = [{term_key(term): weight for term, weight in row.items()} for row in weighted]
        self._terms = dict(zip(self._rows[0], weighted[0], strict=True))
        self._tuning = tuning
        self.keys = list(self._terms)

    async def counted(self, db: Database, scope_ids: Sequence[UUID]) -> Frequencies:
        query = _FREQUENCIES_IN_FEW if len(scope_ids) <= _FEW_SCOPES else _FREQUENCIES_IN_MANY
        return await db.fetch(query, scope_ids, self.keys)

    def weighed(self, counted: Frequencies, unposted: Collection[int] = ()) -> WeightedQuery:
        """`unposted` are terms of texts that will be scored though they have no postings."""
        terms, tuning = self._terms, self._tuning
        frequency, memories, total_length = dict.fromkeys(terms.keys() & unposted, 1), 0, 0
        for key, count, length in counted:
            if key is None:
                memories, total_length = count or 0, length or 0
            else:
                frequency[key] = count
        texts = memories + tuning.imagined_memories + 1

        def shares(row: dict[int, float]) -> list[float]:
            weights = {k: w * log(texts / (frequency.get(k, 0) + 0.5)) for k, w in row.items()}
            total = sum(weights.values()) or 1
            return [weights.get(key, 0) / total for key in frequency]

        return WeightedQuery(
            terms=terms,
            own={key for key, weight in self._rows[0].items() if weight == 1},
            frequency=frequency,
            shares=np.array([shares(row) for row in self._rows], np.float32),
            rare_identifiers={
                key
                for key, n in frequency.items()
                if n <= tuning.rare_memories and is_identifier(terms[key])
            },
            usual_length=max(tuning.usual_length, total_length / max(1, memories)),
            tuning=tuning,
        )


async def weigh(
    db: Database,
    scope_ids: Sequence[UUID],
    words: Sequence[str],
    parts: Sequence[Sequence[str]] = (),
    tuning: Tuning = DEFAULT_TUNING,
) -> WeightedQuery:
    terms = QueryTerms(words, parts, tuning)
    return terms.weighed(await terms.counted(db, scope_ids))


def _with_characters(words: Sequence[str], weight: float) -> dict[str, float]:
    """Chinese shortens words freely, so their single characters count a little too."""
    distinct = list(dict.fromkeys(words))
    if len(distinct) > _MOST_WORDS:
        # A long message asks its question at the start or at the end.
        distinct = distinct[: _MOST_WORDS // 2] + distinct[-_MOST_WORDS // 2 :]
    return dict.fromkeys(characters_of(distinct), weight) | dict.fromkeys(distinct, 1.0)


def best_matches(
    scope_ids: Sequence[UUID], query: WeightedQuery, among: Sequence[int] | None = None
) -> tuple[str, list[object]] | None:
    """SQL for `number` and `score`, best first, with its arguments. None if no term is held."""
    weights = dict(zip(query.frequency, query.shares.max(axis=0).tolist(), strict=True))
    rarest = dict.fromkeys(query.rare_identifiers, float(_IDENTIFIER_PRIORITY))
    postings, has_word = 0, False
    for key in sorted(weights, key=query.frequency.__getitem__):
        postings += query.frequency[key]
        if postings <= _POSTINGS_READ or (key in query.own and not has_word):
            rarest.setdefault(key, weights[key])
            has_word |= key in query.own
    if not rarest:
        return None
    k1, b = query.tuning.saturation, query.tuning.length_penalty
    arguments: list[object] = [scope_ids, list(rarest), list(rarest.values()), query.usual_length]
    arguments += [k1 * (1 - b), k1 * b]
    return (_BEST_OF_ALL, arguments) if among is None else (_BEST_AMONG, [*arguments, among])


async def best_numbers(
    db: Database, scope_ids: Sequence[UUID], query: WeightedQuery, limit: int
) -> list[int]:
    if (best := best_matches(scope_ids, query)) is None:
        return []
    return [row["number"] for row in await db.fetch(f"{best[0]} LIMIT {limit:d}", *best[1])]
