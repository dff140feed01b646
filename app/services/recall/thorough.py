"""A second opinion on the best candidates, from the reranker."""

import asyncio
from dataclasses import replace

import numpy as np

from app.schemas.recall import RecallNote
from app.search.pieces import pieces
from app.services.recall.candidates import MemoryCandidate
from app.services.recall.ranking import Ranking, Scored
from app.services.runtime import Runtime


async def rerank(
    runtime: Runtime, ranking: Ranking[MemoryCandidate], seconds: float
) -> Ranking[MemoryCandidate]:
    """The first ranking stands, with a note, if the reranker is not there within `seconds`."""
    tuning = runtime.config.ranking
    head, tail = ranking.scored[: tuning.reranked], ranking.scored[tuning.reranked :]
    odds = None
    try:
        async with asyncio.timeout(seconds):
            if reranker := await runtime.reranking.get(runtime.embedding.embedder):
                odds = await reranker.score([(one.asked, _nearest_piece(one)) for one in head])
    except TimeoutError:
        pass
    if odds is None:
        return Ranking(ranking.scored, [*ranking.notes, RecallNote.NOT_RERANKED])

    # It learned to tell answers to questions. When it sees no answer, as for a task, its order
    # is worse than the first one.
    trust = tuning.least_reranker_trust + (1 - tuning.least_reranker_trust) / (
        1 + np.exp(-odds.max())
    )
    blended = np.array([one.score for one in head]) + tuning.reranker_weight * trust * odds
    # Each place keeps its score, so that `min_score` means the same at either effort, and its
    # verdict, so that a memory can rise past the cut-off.
    places = zip(head, np.argsort(-blended, kind="stable"), strict=True)
    reordered = [
        replace(head[at], score=place.score, relevant=place.relevant or head[at].relevant)
        for place, at in places
    ]
    return Ranking(reordered + tail, ranking.notes)


def _nearest_piece(one: Scored[MemoryCandidate]) -> str:
    cut = pieces(one.found.title, one.found.text)
    return cut[min(one.piece, len(cut) - 1)]
