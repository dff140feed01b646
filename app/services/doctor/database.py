"""Whether the database suits this release, and whether its queues move."""

from collections.abc import AsyncIterator
from datetime import timedelta

from app.config import Config
from app.db.database import Database
from app.db.embedded.binaries import OLDEST_MAJOR
from app.db.migrate import known_revisions, revision_of
from app.services.doctor.finding import Finding, Level

_SERVER = """
SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding'),
       current_setting('transaction_read_only')::bool, current_setting('max_connections')::int,
       (SELECT count(*) FROM pg_stat_activity WHERE datname IS NOT NULL),
       coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)
"""
_QUEUES = """
SELECT count(*) FILTER (WHERE status IN ('queued', 'running')),
       count(*) FILTER (WHERE status IN ('queued', 'running') AND due_at < now() - $1::interval),
       count(*) FILTER (WHERE finished_at > now() - $1::interval),
       count(*) FILTER (WHERE status = 'failed')
FROM jobs
"""
_STALLED = timedelta(minutes=5)
_CROWDED_SHARE = 0.8


async def check_server(config: Config, db: Database) -> AsyncIterator[Finding]:
    ((major, encoding, read_only, most, in_use, may_create),) = await db.fetch(_SERVER)
    faults = {
        f"PostgreSQL {major} is too old. Use {OLDEST_MAJOR} or later.": major < OLDEST_MAJOR,
        f"Its encoding is {encoding}. Create it with ENCODING 'UTF8'.": encoding != "UTF8",
        "It is read-only. Point BANZ_DATABASE_URL at the primary.": read_only,
        "This role cannot create tables. Make it the database's owner.": not may_create,
    }
    for fault in filter(faults.__getitem__, faults):
        yield Finding(Level.FAIL, "database", fault)
    if not any(faults.values()):
        where = "" if config.database_url else ", embedded"
        pooler = ", behind a pooler" if db.behind_pooler else ""
        yield Finding(Level.OK, "database", f"PostgreSQL {major}{where}{pooler}")
    if in_use > most * _CROWDED_SHARE:
        remedy = "Raise max_connections, lower BANZ_DATABASE_POOL_SIZE, or use PgBouncer."
        yield Finding(Level.WARN, "database", f"{in_use} of {most} connections are used. {remedy}")


async def check_schema(db: Database) -> Finding:
    """OK only when this release's queries can be run."""
    async with db.transaction() as session:
        revision = await revision_of(session)
    known = known_revisions()
    if revision == known[0]:
        return Finding(Level.OK, "schema", f"revision {revision}")
    if revision is None:
        return Finding(Level.WARN, "schema", "There are no tables yet. `banz serve` makes them.")
    if revision in known:
        remedy = "Run `banz backup`, then `banz serve`, which migrates it."
        return Finding(Level.WARN, "schema", f"It is of an earlier release. {remedy}")
    return Finding(Level.FAIL, "schema", "It was written by a newer banz. Upgrade banz.")


async def check_jobs(db: Database) -> Finding:
    ((waiting, overdue, lately_ended, failed),) = await db.fetch(_QUEUES, _STALLED)
    if overdue and not lately_ended:
        remedy = "Check the models, and run `banz serve` with its workers or `banz worker`."
        return Finding(Level.WARN, "jobs", f"{waiting} waiting, and none ended lately. {remedy}")
    if failed:
        remedy = "Their users can see why, and resume them, at /v1/jobs?status=failed."
        return Finding(Level.WARN, "jobs", f"{waiting} waiting, {failed} failed. {remedy}")
    return Finding(Level.OK, "jobs", f"{waiting} waiting")
