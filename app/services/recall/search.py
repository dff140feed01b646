"""Search, for a person looking through their memories."""

from dataclasses import asdict

from app.schemas.recall import SearchHit, SearchQuery, SearchResult
from app.services.access import Caller
from app.services.memories.lookup import permissions
from app.services.recall.ranking import rank
from app.services.recall.recall import PATIENCE_SECONDS
from app.services.runtime import Runtime
from app.vocabulary import MemoryStatus


async def search(runtime: Runtime, caller: Caller, asked: SearchQuery) -> SearchResult:
    """More lenient than recall: a shared word or a loose likeness is enough."""
    limit = asked.limit or caller.settings.search_limit
    scope_ids = caller.access.selected_ids(asked.scope_id)
    ranking = await rank(runtime, scope_ids, asked.query, max(limit, 30), PATIENCE_SECONDS)
    best = max((one.score for one in ranking.scored), default=0.0)
    tuning = runtime.config.ranking
    bar = max(tuning.loosely_related, tuning.searched_share_of_best * best)
    hits = [
        SearchHit(
            **asdict(one.memory),
            **permissions(caller.access, one.memory.scope_id),
            status=MemoryStatus.ACTIVE,
            score=one.score,
        )
        for one in ranking.scored
        if one.relevant or one.matched_terms or one.score >= bar
    ][:limit]
    return SearchResult(items=hits, next_cursor=None, total=len(hits), notes=ranking.notes)
