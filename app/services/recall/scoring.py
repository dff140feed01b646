"""Scoring candidates: meaning and words together, then time, then a second hop."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.inference.embedder import Vectors
from app.search.periods import closeness
from app.search.query import Query
from app.search.terms import query_terms, term_key
from app.services.literal import TermTable, WeightedQuery
from app.services.recall.candidates import Candidate
from app.services.recall.meaning import Meaning
from app.text.dates import Period

_HOP_CHARS = 400


@dataclass
class Evidence:
    """A column for each candidate. In the tables, a row for the whole query, then its parts."""

    similarity: Vectors
    """NaN where the query or the memory has no vector."""
    literal: Vectors
    best_row: list[int]
    best_piece: list[int]
    matched: list[list[int]]
    """The keys of the query's own words that each holds."""
    identified: list[bool]
    """It holds a rare identifier from the query."""
    scores: Vectors


def weigh_evidence(
    query: Query,
    periods: Sequence[Period],
    words: WeightedQuery,
    meaning: Meaning | None,
    found: Sequence[Candidate],
) -> Evidence:
    tuning = words.tuning
    table = TermTable([candidate.terms for candidate in found])
    literal, matched = words.match(table)
    if meaning:
        similarity, pieces = meaning.compare([candidate.vectors for candidate in found])
    else:
        similarity, pieces = np.full_like(literal, np.nan), np.zeros(literal.shape, int)
    rows = np.where(np.isnan(similarity), tuning.similarity_per_literal * literal, similarity)
    rows += tuning.literal_weight * literal

    scores, best_row = rows[0], np.zeros(len(found), int)
    if query.parts:
        parts = rows[1:] - [[0 if part.asks else tuning.aside_penalty] for part in query.parts]
        scores = tuning.whole_share * scores + (1 - tuning.whole_share) * parts.max(axis=0)
        best_row = 1 + parts.argmax(axis=0)
    identified = [not words.rare_identifiers.isdisjoint(keys) for keys in matched]
    scores = scores + tuning.identifier_bonus * np.array(identified)
    if periods:
        near = closeness(periods, [candidate.said_at.date() for candidate in found])
        scores += tuning.period_gain * scores.clip(0) * (near - near.min())
    scores += _second_hop(words, found, table, scores)
    best_piece = pieces[best_row, np.arange(len(found))]
    return Evidence(
        similarity, literal, best_row.tolist(), best_piece.tolist(), matched, identified, scores
    )


def _second_hop(
    words: WeightedQuery, found: Sequence[Candidate], table: TermTable, scores: Vectors
) -> Vectors:
    """Lifts what shares a name with the best hit, though never past it.

    "When is the pharmacy's manager away?" finds who that is, and her name finds her days off.
    """
    best = int(scores.argmax())
    named = {term_key(term) for term in query_terms(found[best].text[:_HOP_CHARS])}
    holds = table.counts(sorted(named - words.terms.keys())) > 0
    rarity = np.log((len(found) + 1) / holds.sum(axis=1).clip(1))
    shared = rarity @ holds / max(rarity.sum(), 1e-6)
    return np.asarray(
        np.minimum(words.tuning.hop_weight * shared, 0.95 * (scores[best] - scores)), np.float32
    )
