"""Replacing a database with a backup, wholly or not at all."""

import asyncio
import shutil
from pathlib import Path

from sqlalchemy import text, update

from app.config import Config, reveal
from app.db.database import SERVER_NAME, Database, Lock, Session, hold
from app.db.embedded.cluster import running_cluster
from app.db.embedded.leftovers import end_leftovers
from app.db.migrate import upgrade
from app.db.tables import Collection, CollectionState, now
from app.errors import StartupError
from app.services.backup import catalog
from app.services.backup.archive import Archive, Manifest, checked_archive
from app.services.stores import connected, data_folder, has_database, remove_embedded_index

_NAME = "banz restore"
_SERVERS = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND application_name = :name"
).bindparams(name=SERVER_NAME)


async def restore(config: Config, path: Path, *, overwrite: bool) -> Manifest:
    with checked_archive(path) as archive:
        if url := reveal(config.database_url):
            async with connected(url, _NAME) as db, db.transaction() as session:
                await _empty(db, session, overwrite=overwrite)
                await _load(session, archive)
        else:
            with data_folder(config):
                if has_database(config) and not overwrite:
                    raise _holds_data(f"The data folder {config.data_dir}")
                await _replace_embedded(config, archive)
        return archive.manifest


async def _replace_embedded(config: Config, archive: Archive) -> None:
    """In a new cluster beside the old one, which may be too damaged to start."""
    draft, old = config.data_dir / "restoring", config.data_dir / "postgres"
    await asyncio.to_thread(end_leftovers, draft / "postgres")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        async with (
            running_cluster(config.model_copy(update={"data_dir": draft})) as cluster,
            connected(cluster.url, _NAME) as db,
            db.transaction() as session,
        ):
            await _load(session, archive)
        await asyncio.to_thread(end_leftovers, old)
        remove_embedded_index(config)
        if old.exists():
            old.rename(draft / "replaced")
        (draft / "postgres").rename(old)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


async def _empty(db: Database, session: Session, *, overwrite: bool) -> None:
    await hold(session, Lock.MIGRATION)
    if not (tables := await catalog.tables_of(session)):
        return
    if not {"alembic_version", "memories", "scopes", "instance"} <= {t.name for t in tables}:
        raise StartupError("This database is another program's. Restore into an empty one.")
    if not overwrite:
        raise _holds_data("The database")
    # A pooler's idle connections keep the name of whoever used them last.
    if not db.behind_pooler and await session.scalar(_SERVERS):
        raise StartupError("A banz server or worker is using the database. Stop them all first.")
    await session.execute(text(f"DROP TABLE {catalog.names_in_sql(tables)}"))


async def _load(session: Session, archive: Archive) -> None:
    manifest = archive.manifest
    connection = await catalog.copying_connection(session)
    await upgrade(session, manifest.revision)
    tables = await catalog.tables_of(session)
    # Of the rows that migrations put in.
    await session.execute(text(f"TRUNCATE {catalog.names_in_sql(tables)}"))
    for table in tables:
        rows, columns = archive.rows_of(table.name), manifest.tables[table.name].columns
        await connection.copy_to_table(table.name, source=rows, columns=columns)
    await connection.executemany(
        "SELECT setval(to_regclass($1::text), $2)", list(manifest.sequences.items())
    )
    await upgrade(session, "head")
    # Whatever index there is belongs to another moment. A new one is filled without the model.
    retired = update(Collection).values(state=CollectionState.RETIRED, changed_at=now())
    await session.execute(retired)
    await session.execute(text(f"ANALYZE {catalog.names_in_sql(await catalog.tables_of(session))}"))


def _holds_data(place: str) -> StartupError:
    return StartupError(
        f"{place} holds data already. Restore elsewhere, or add --overwrite to replace all of it."
    )
