"""Ranking memories for a query, by meaning and by words together."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from app.db.tables import CollectionState
from app.inference.embedder import Vectors
from app.inference.errors import ModelError
from app.schemas.recall import RecallNote
from app.search.terms import query_terms
from app.search.vector_index import IndexUnavailable
from app.services import literal
from app.services.index import collections
from app.services.recall import candidates
from app.services.recall.candidates import Candidate
from app.services.runtime import Runtime
from app.text.block import strip_block
from app.text.secrets import scrub

_LITERAL_WEIGHT = 0.3
_CUTOFF = 0.65
_LITERAL_CUTOFF = 0.15
_EMBEDDED_CHARS = 2_000
_INLINE_CHARS = 2_000


@dataclass(slots=True)
class Scored:
    memory: Candidate
    score: float
    similarity: float | None
    literal_score: float
    matched_terms: list[str]
    relevant: bool
    """It passes the default cut-off."""


@dataclass
class Ranking:
    scored: list[Scored]
    notes: list[RecallNote]


async def rank(
    runtime: Runtime, scope_ids: Sequence[UUID], query: str, limit: int, patience_seconds: float
) -> Ranking:
    """Best first; at equal scores, in the order of `scope_ids`."""
    text, terms = (
        await asyncio.to_thread(_read, query) if len(query) > _INLINE_CHARS else _read(query)
    )
    if not text.strip() or not scope_ids:
        return Ranking([], [])
    by_meaning = asyncio.ensure_future(
        _by_meaning(runtime, scope_ids, text, limit, patience_seconds)
    )
    try:
        weighted = await literal.weigh(runtime.db, scope_ids, terms)
        numbers = await literal.best_numbers(runtime.db, scope_ids, weighted, limit)
        vector, collection, found = await by_meaning
    finally:
        by_meaning.cancel()
    missing = set(numbers) - {candidate.number for candidate in found}
    found += await candidates.by_numbers(runtime.db, scope_ids, missing, collection)

    places = {scope_id: place for place, scope_id in enumerate(scope_ids)}
    scored = [_score(candidate, vector, weighted) for candidate in found]
    scored.sort(key=lambda s: (-round(s.score, 2), places[s.memory.scope_id], -s.score))
    if collection is None:
        return Ranking(scored, [RecallNote.LITERAL_ONLY])
    complete = collection.state is CollectionState.ACTIVE
    return Ranking(scored, [] if complete else [RecallNote.INDEX_BUILDING])


def _read(query: str) -> tuple[str, list[str]]:
    text = scrub(strip_block(query))
    return text, query_terms(text)


async def _by_meaning(
    runtime: Runtime, scope_ids: Sequence[UUID], text: str, limit: int, patience_seconds: float
) -> tuple[Vectors | None, collections.Live | None, list[Candidate]]:
    if embedder := runtime.embedding.embedder:
        try:
            async with asyncio.timeout(patience_seconds):
                (vector,) = await embedder.embed([text[:_EMBEDDED_CHARS]], urgent=True)
                for collection in (await collections.ours(runtime))[:1]:
                    found = await candidates.nearest(runtime, collection, scope_ids, vector, limit)
                    return vector, collection, found
        except (TimeoutError, ModelError, IndexUnavailable):
            pass
    return None, None, []


def _score(candidate: Candidate, vector: Vectors | None, query: literal.WeightedQuery) -> Scored:
    matches = query.matches(candidate.terms)
    words = sum(matches.values()) / (sum(query.idf.values()) or 1)
    similarity = None if vector is None else candidate.similarity(vector)
    if similarity is None:
        relevant = words >= _LITERAL_CUTOFF
        score = _CUTOFF + _LITERAL_WEIGHT * (words - _LITERAL_CUTOFF)
    else:
        score = similarity + _LITERAL_WEIGHT * words
        relevant = score >= _CUTOFF
    matched = [query.terms[key] for key in matches]
    identifier = any(
        query.frequency.get(key, 0) <= 3 and len(term) >= 5 and not term.isalpha()
        for key, term in zip(matches, matched, strict=True)
    )
    return Scored(candidate, score, similarity, words, sorted(matched), relevant or identifier)
