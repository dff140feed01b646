"""Ranking memories for a query, by meaning and by words together."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from app import metrics
from app.db.tables import CollectionState, now
from app.inference.errors import ModelError
from app.schemas.recall import RecallNote
from app.search.query import Query, read_query
from app.search.tuning import Tuning
from app.search.vector_index import IndexUnavailable
from app.services import literal
from app.services.index import collections
from app.services.recall import candidates, cutoff
from app.services.recall.candidates import Candidate
from app.services.recall.meaning import Meaning
from app.services.recall.scoring import weigh_evidence
from app.services.runtime import Runtime
from app.text.block import strip_block
from app.text.secrets import scrub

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
    asked: str
    piece: int
    """The part of the query and the piece of the memory that match best."""


@dataclass
class Ranking:
    scored: list[Scored]
    notes: list[RecallNote]


async def rank(
    runtime: Runtime, scope_ids: Sequence[UUID], text: str, limit: int, patience_seconds: float
) -> Ranking:
    """Best first; at equal scores, in the order of `scope_ids`."""
    tuning = runtime.config.ranking
    query = (
        await asyncio.to_thread(_read, text, tuning)
        if len(text) > _INLINE_CHARS
        else _read(text, tuning)
    )
    if not query.whole.text or not scope_ids:
        return Ranking([], [])
    limit *= tuning.wider_for_a_period if query.periods else 1
    clock = asyncio.get_running_loop().time
    give_up_at = clock() + patience_seconds
    # The database does its part while the model works.
    embedding = asyncio.ensure_future(_embed(runtime, query, give_up_at))
    try:
        await asyncio.sleep(0)  # The model takes longest, so it starts first.
        with metrics.stage("literal"):
            weighted = await literal.weigh(
                runtime.db,
                scope_ids,
                query.whole.terms,
                [part.terms for part in query.parts],
                tuning,
            )
            numbers = await literal.best_numbers(runtime.db, scope_ids, weighted, limit)
            collection = await collections.to_search(runtime)
            by_words = await candidates.by_numbers(runtime.db, scope_ids, numbers, collection)
        meaning = await embedding
    finally:
        embedding.cancel()

    found = None
    if meaning and collection:
        with suppress(TimeoutError, IndexUnavailable), metrics.stage("vectors"):
            async with asyncio.timeout(max(give_up_at - clock(), patience_seconds / 4)):
                found = await candidates.nearest(
                    runtime, collection, scope_ids, meaning.searched, limit, by_words
                )
    if found is None:
        found, meaning, notes = by_words, None, [RecallNote.LITERAL_ONLY]
    elif collection and collection.state is not CollectionState.ACTIVE:
        notes = [RecallNote.INDEX_BUILDING]
    else:
        notes = []

    places = {scope_id: place for place, scope_id in enumerate(scope_ids)}
    with metrics.stage("score"):
        scored = _score(query, weighted, meaning, found) if found else []
    scored.sort(key=lambda one: -one.score)
    if len({one.memory.scope_id for one in scored}) > 1:
        scored.sort(key=lambda one: (-round(one.score, 2), places[one.memory.scope_id]))
    return Ranking(scored, notes)


def _read(text: str, tuning: Tuning) -> Query:
    return read_query(scrub(strip_block(text)).strip(), now().date(), tuning)


async def _embed(runtime: Runtime, query: Query, give_up_at: float) -> Meaning | None:
    embedder, calibration = runtime.embedding.embedder, runtime.embedding.calibration
    if embedder is None or calibration is None:
        return None
    try:
        async with asyncio.timeout_at(give_up_at):
            with metrics.stage("embed"):
                return await Meaning.of(query, embedder, calibration, runtime.config.ranking)
    except (TimeoutError, ModelError) as error:
        metrics.count_model_error("recall", error)
        return None


def _score(
    query: Query, weighted: literal.WeightedQuery, meaning: Meaning | None, found: list[Candidate]
) -> list[Scored]:
    evidence = weigh_evidence(query, weighted, meaning, found)
    relevant = cutoff.relevant(evidence, weighted, meaning)
    scores = evidence.scores.clip(0).tolist()
    similarity, by_words = evidence.similarity[0].tolist(), evidence.literal[0].tolist()
    asked = [query.embedded[0], *(part.text for part in query.parts)]
    return [
        Scored(
            memory=memory,
            score=scores[at],
            similarity=similarity[at] if meaning and memory.vectors else None,
            literal_score=by_words[at],
            matched_terms=sorted(weighted.terms[key] for key in evidence.matched[at]),
            relevant=relevant[at],
            asked=asked[evidence.best_row[at]],
            piece=evidence.best_piece[at],
        )
        for at, memory in enumerate(found)
    ]
