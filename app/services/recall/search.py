"""Search, for a person looking through their memories or conversations.

It is more lenient than recall: a shared word or a loose likeness is enough.
"""

import re
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from app.schemas.recall import ExcerptPage, ExcerptQuery, SearchHit, SearchQuery, SearchResult
from app.services.access import Caller
from app.services.index import collections
from app.services.memories.lookup import permissions
from app.services.paging import id_range
from app.services.recall import excerpts, filters
from app.services.recall.candidates import (
    Candidate,
    Condition,
    MemoryCandidate,
    PassageCandidate,
    Pool,
)
from app.services.recall.filters import Expiry
from app.services.recall.overview import Transcripts
from app.services.recall.ranking import Ranker, Ranking, Scored
from app.services.runtime import Runtime
from app.vocabulary import MemoryStatus

_LEAST_CANDIDATES = 30
_ID = re.compile(r"[0-9a-f]{8}[0-9a-f-]{0,28}")
_BEING_TYPED = re.compile(r"\S{3,40}")


async def search(runtime: Runtime, caller: Caller, asked: SearchQuery) -> SearchResult:
    limit = asked.limit or caller.settings.search_limit
    scope_ids = caller.access.selected_ids(asked.scope_id)
    collection = await collections.to_search(runtime)
    pool = Pool(runtime, collection, MemoryCandidate, scope_ids, filters.of_request(asked))
    async with Ranker.of(runtime, asked.query) as ranker:
        today = (await Transcripts.of(runtime.db, caller, [])).now(asked.asked_at)
        ranking = await _look_for(ranker, pool, limit, today)
    found = await _by_letters(pool, ranker.query.opening, ranking.scored, limit) + ranking.scored
    hits = [
        SearchHit(
            **asdict(one.found),
            **permissions(caller.access, one.found.scope_id),
            status=MemoryStatus.ACTIVE,
            score=one.score,
        )
        for one in {one.found.id: one for one in found}.values()
    ][:limit]
    return SearchResult(items=hits, next_cursor=None, total=len(hits), notes=ranking.notes)


async def search_excerpts(runtime: Runtime, caller: Caller, asked: ExcerptQuery) -> ExcerptPage:
    limit = asked.limit or caller.settings.search_limit
    scope_ids = set(caller.access.selected_ids(asked.scope_id))
    transcripts = await Transcripts.of(runtime.db, caller, scope_ids)
    conditions = filters.of_request(asked, tagged=False)
    if asked.session_id:
        conditions.append(Condition("r.session_id = {}", [asked.session_id], narrows=True))
    collection = await collections.to_search(runtime)
    pool = Pool(runtime, collection, PassageCandidate, transcripts.ids, conditions)
    today = transcripts.now(asked.asked_at)
    async with Ranker.of(runtime, asked.query) as ranker:
        ranking = await _look_for(ranker, pool, limit, today)
        withheld = await excerpts.withheld_in(ranker, pool, transcripts.scope_ids)
        meaning = ranker.meaning
    expiry = Expiry.of(today, ranker.periods, asked, whole_past=asked.include_expired)
    quotable = await excerpts.quotable(pool, ranking.scored[: 2 * limit], withheld, expiry, meaning)
    items = [excerpts.present(one, today) for one in quotable[:limit]]
    return ExcerptPage(items=items, next_cursor=None, total=len(items), notes=ranking.notes)


async def _look_for(
    ranker: Ranker, pool: Pool[Candidate], limit: int, today: datetime
) -> Ranking[Candidate]:
    """Filters with no query, and a query that names only a time, give the newest first."""
    ranker.periods = ranker.query.periods(today.date())
    said = []
    if ranker.query.names_only(ranker.periods):
        said = await pool.where(filters.said_during(ranker.periods, today), limit=limit)
    elif pool.conditions and not ranker.query.whole.text:
        said = await pool.where(limit=limit)
    if said:
        return Ranking([Scored(one, 1.0) for one in said])

    tuning = pool.runtime.config.ranking
    ranking = await ranker.rank(pool, max(limit, _LEAST_CANDIDATES), tuning.memories)
    best = max((one.score for one in ranking.scored), default=0.0)
    bar = max(tuning.loosely_related, tuning.searched_share_of_best * best)
    ranking.scored = [
        one for one in ranking.scored if one.relevant or one.matched_terms or one.score >= bar
    ]
    return ranking


async def _by_letters(
    pool: Pool[MemoryCandidate], typed: str, ranked: Sequence[Scored[MemoryCandidate]], limit: int
) -> list[Scored[MemoryCandidate]]:
    """An id, or a piece of a word that no memory holds as a word."""
    found = []
    if _ID.fullmatch(typed):
        found = await pool.where(Condition("r.id BETWEEN {} AND {}", id_range(typed)), limit=limit)
    if not found and _BEING_TYPED.fullmatch(typed) and not any(one.matched_terms for one in ranked):
        holds = "EXISTS (SELECT FROM memories WHERE id = r.id AND strpos(folded, {}) > 0)"
        found = await pool.where(Condition(holds, [typed]), limit=limit)
    return [Scored(memory, 1.0) for memory in found]
