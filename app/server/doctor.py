"""Checking what a server with these settings depends on, and saying how to mend it."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, aclosing
from datetime import timedelta
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from app.config import Config
from app.db.database import Database, is_outage
from app.db.embedded.binaries import OLDEST_MAJOR, postgres_bin
from app.db.migrate import known_revisions, revision_of
from app.errors import StartupError
from app.inference.errors import ModelError
from app.search.vector_index import IndexUnavailable
from app.server.stores import existing_database, has_database, vector_index
from app.services.embedding import Embedding
from app.services.learning.choice import chat_client

_LITTLE_ROOM_BYTES = 2e9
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
_NEWEST_COLLECTION = """
SELECT name, model, error, (SELECT count(*) FROM index_tasks WHERE collection = name)
FROM index_collections WHERE state <> 'retired' ORDER BY state = 'active' LIMIT 1
"""
# Room for a model that thinks first.
_LEARNER_TOKENS = 2000


class Level(StrEnum):
    OK = auto()
    WARN = auto()
    FAIL = auto()


class Finding(NamedTuple):
    level: Level
    subject: str
    text: str
    """What was seen and, unless all is well, how to mend it. Never a secret or a user's text."""


async def examine(config: Config) -> AsyncIterator[Finding]:
    for finding in _check_folders(config):
        yield finding
    async with AsyncExitStack() as stack:
        usable = None
        try:
            if has_database(config):
                db = await stack.enter_async_context(existing_database(config, "banz doctor"))
                async for finding in _check_server(config, db):
                    yield finding
                yield (schema := await _check_schema(db))
                if schema.level is Level.OK:
                    yield await _check_jobs(db)
                    usable = db
            else:
                programs = await postgres_bin(config, None)
                yield Finding(Level.OK, "database", f"`banz serve` will make one with {programs}")
        except StartupError as error:
            yield Finding(Level.FAIL, "database", str(error))
        except Exception as error:
            remedy = "Is it up?" if is_outage(error) else "Does this role own banz's tables?"
            yield Finding(Level.FAIL, "database", f"It failed ({type(error).__name__}). {remedy}")
        if config.embeds:
            yield await _check_index(config, usable)
    yield await _check_embedder(config)
    yield await _check_learner(config)


def _check_folders(config: Config) -> Iterator[Finding]:
    if not (config.database_url and config.qdrant_url):
        yield _check_folder("data folder", config.data_dir, "BANZ_DATA_DIR")
    yield _check_folder("cache folder", config.cache_dir, "BANZ_CACHE_DIR")


def _check_folder(subject: str, folder: Path, variable: str) -> Finding:
    # Not `Path.exists`, which raises inside a folder that is closed to us.
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        remedy = f"Run this as the server's user, or set {variable}."
        return Finding(Level.FAIL, subject, f"Cannot write to {folder}. {remedy}")
    free = shutil.disk_usage(nearest).free
    room = f"{folder}, {free / 1e9:.1f} GB free"
    if free < _LITTLE_ROOM_BYTES:
        return Finding(Level.WARN, subject, f"{room}. Make room, or set {variable}.")
    return Finding(Level.OK, subject, room)


async def _check_server(config: Config, db: Database) -> AsyncIterator[Finding]:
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


async def _check_schema(db: Database) -> Finding:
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


async def _check_jobs(db: Database) -> Finding:
    ((waiting, overdue, lately_ended, failed),) = await db.fetch(_QUEUES, _STALLED)
    if overdue and not lately_ended:
        remedy = "Check the models, and run `banz serve` with its workers or `banz worker`."
        return Finding(Level.WARN, "jobs", f"{waiting} waiting, and none ended lately. {remedy}")
    if failed:
        remedy = "Their users can see why, and resume them, at /v1/jobs?status=failed."
        return Finding(Level.WARN, "jobs", f"{waiting} waiting, {failed} failed. {remedy}")
    return Finding(Level.OK, "jobs", f"{waiting} waiting")


async def _check_index(config: Config, db: Database | None) -> Finding:
    """The embedded index is not opened: it allows one process, and mends itself at a start."""
    newest = next(iter(await db.fetch(_NEWEST_COLLECTION) if db else []), None)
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


async def _check_embedder(config: Config) -> Finding:
    """As at a server's start, a model that is not on this computer is downloaded."""
    subject = "embedding model"
    async with aclosing(Embedding(config)) as embedding:
        loading = asyncio.ensure_future(embedding.load())
        while not (loading.done() or embedding.error):
            await asyncio.wait([loading], timeout=0.1)
        loading.cancel()
        if embedder := embedding.embedder:
            return Finding(Level.OK, subject, f"{embedder.name}, {embedder.dimensions} dimensions")
    if not embedding.error:
        return Finding(Level.OK, subject, "none, so recall is literal")
    endpoint = "BANZ_EMBEDDING_URL, BANZ_EMBEDDING_API_KEY and " if config.embedding_url else ""
    return Finding(Level.FAIL, subject, f"{embedding.error} See {endpoint}BANZ_EMBEDDING_MODEL.")


async def _check_learner(config: Config) -> Finding:
    if not (client := chat_client(config)):
        return Finding(Level.OK, "learner", "built in")
    try:
        async with aclosing(client):
            await client.ask(
                'Answer with the JSON {"facts": []}', "{}", key="facts", max_tokens=_LEARNER_TOKENS
            )
    except ModelError as error:
        remedy = "See BANZ_LLM_URL, BANZ_LLM_API_KEY and BANZ_LLM_MODEL."
        return Finding(Level.FAIL, "learner", f"{error} {remedy}")
    return Finding(Level.OK, "learner", client.model)
