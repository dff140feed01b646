"""The index as people see it."""

from app.db.tables import CollectionState
from app.errors import Conflict, Unavailable
from app.inference.errors import ModelError, ModelUnavailable
from app.schemas.index import IndexState, IndexStatus
from app.search.vector_index import IndexUnavailable
from app.services.access import Caller
from app.services.index import collections
from app.services.runtime import Runtime

_COUNTS = """
SELECT (SELECT count(*) FROM index_tasks WHERE collection = $1),
       (SELECT coalesce(sum(active_count), 0)::bigint FROM scopes)
"""


async def index_status(runtime: Runtime) -> IndexStatus:
    embedding = runtime.embedding
    embedder = embedding.embedder
    newest = next(reversed(await collections.of_this_model(runtime)), None)
    ((pending, total),) = await runtime.db.fetch(_COUNTS, newest.name if newest else None)
    if embedding.name and (newest is None or newest.state is CollectionState.NEW):
        pending = total
    error: ModelError | IndexUnavailable | None = await embedding.failure()
    present = False
    if embedder and not error:
        try:
            present = await runtime.index.exists(newest.name if newest else "banz")
        except IndexUnavailable as failure:
            error = failure
    if not error and newest and newest.error:
        error = ModelError(newest.error, reason="indexing_failed")

    progress = max(0.0, 1 - pending / total) if total else 1.0
    if embedding.name is None:
        state, progress = IndexState.NOT_CONFIGURED, 0.0
    elif error:
        state = IndexState.FAILED
    elif embedder is None:
        state, progress = IndexState.LOADING, embedding.progress
    elif newest and newest.state is CollectionState.ACTIVE and present and not pending:
        state = IndexState.READY
    else:
        state = IndexState.BUILDING
    return IndexStatus(
        state=state,
        model=embedding.name,
        dimensions=embedder.dimensions if embedder else None,
        pending=pending,
        total=total,
        progress=progress,
        error=str(error) if error else None,
        error_code=error.reason if error else None,
    )


async def rebuild(runtime: Runtime, caller: Caller) -> IndexStatus:
    caller.require_admin()
    if runtime.embedding.name is None:
        raise Conflict("No embedding model is configured.", code="index_not_configured")
    try:
        await collections.begin(runtime, unless_present=False)
    except (ModelUnavailable, IndexUnavailable) as error:
        raise Unavailable(str(error), code="index_unavailable") from error
    return await index_status(runtime)
