"""Whether Qdrant answers, and how far the vector index is."""

from contextlib import aclosing

from app.config import Config
from app.db.database import Database
from app.search.vector_index import IndexUnavailable
from app.services.doctor.finding import Finding, Level
from app.services.stores import vector_index

_NEWEST = """
SELECT name, model, error, (SELECT count(*) FROM index_tasks WHERE collection = name)
FROM index_collections WHERE state <> 'retired' ORDER BY state = 'active' LIMIT 1
"""


async def check_index(config: Config, db: Database | None) -> Finding:
    """The embedded index is not opened: it allows one process, and mends itself at a start."""
    newest = next(iter(await db.fetch(_NEWEST) if db else []), None)
    name, model, error, pending = newest or ("banz", None, None, 0)

    def finding(level: Level, text: str) -> Finding:
        return Finding(level, "vector index", text)

    if config.qdrant_url:
        try:
            async with aclosing(vector_index(config)) as index:
                present = await index.exists(name)
        except IndexUnavailable as failure:
            remedy = "Recall is literal until Qdrant answers at BANZ_QDRANT_URL."
            return finding(Level.FAIL, f"{failure} {remedy}")
        if newest and not present:
            remedy = "A running worker refills it. Do all processes have the same BANZ_QDRANT_URL?"
            return finding(Level.WARN, f"The collection {name} is missing. {remedy}")
    elif not config.run_workers:
        remedy = "Unset BANZ_RUN_WORKERS, or set BANZ_QDRANT_URL and run `banz worker`."
        return finding(Level.FAIL, f"No other process can fill the embedded index. {remedy}")
    if error:
        return finding(Level.WARN, f"Indexing last failed: {error} It is tried again by itself.")
    state = f"made by {model}, {pending} pending" if newest else "not built yet"
    return finding(Level.OK, f"{'Qdrant' if config.qdrant_url else 'embedded'}, {state}")
