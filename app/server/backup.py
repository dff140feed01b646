"""Writing the whole database to a file while servers go on, and replacing a database with one.

The file is a zip of a manifest and each table in PostgreSQL's COPY text format. It is not made by
pg_dump, whose files restore only into the same or a later PostgreSQL, and only with programs of
that version at hand. The schema is not in the file: the migrations make it again.
"""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Literal, cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile
from zlib import error as BadDeflate

from pydantic import BaseModel, ValidationError
from sqlalchemy import MetaData, Table, text, update
from sqlalchemy.dialects.postgresql import dialect

from app.config import Config, reveal
from app.credentials import replacing
from app.db.database import SERVER_NAME, Connection, Database, Lock, Session, hold
from app.db.embedded.cluster import running_cluster
from app.db.embedded.leftovers import end_leftovers
from app.db.migrate import known_revisions, revision_of, upgrade
from app.db.tables import Collection, CollectionState, now
from app.errors import StartupError
from app.server.stores import (
    connected,
    data_folder,
    existing_database,
    has_database,
    remove_embedded_index,
)

MANIFEST = "manifest.json"
_CHUNK_BYTES = 1 << 20
_SEQUENCES = """
SELECT quote_ident(sequencename), last_value FROM pg_sequences
WHERE schemaname = current_schema() AND last_value IS NOT NULL
"""
_RESTORER_NAME = "banz restore"
_SERVERS = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND application_name = :name"
).bindparams(name=SERVER_NAME)
_QUOTER = dialect().identifier_preparer  # type: ignore[no-untyped-call]


class SavedTable(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal["banz-backup"] = "banz-backup"
    version: Literal[1] = 1
    created_at: datetime
    revision: str
    tables: dict[str, SavedTable]
    sequences: dict[str, int]

    @property
    def memories(self) -> int:
        return self.tables["memories"].rows


def _member_of(table: str) -> str:
    return f"tables/{table}.tsv"


class Archive:
    def __init__(self, file: ZipFile) -> None:
        self._file = file
        self.manifest = Manifest.model_validate_json(file.read(MANIFEST))

    async def rows_of(self, table: str) -> AsyncIterator[bytes]:
        with self._file.open(_member_of(table)) as member:
            while chunk := member.read(_CHUNK_BYTES):
                yield chunk


@contextmanager
def _checked_archive(path: Path) -> Iterator[Archive]:
    """Every checksum is read first, so that a damaged file is refused before anything changes."""
    damaged = StartupError(f"{path} is not a backup that this banz can read, or it is damaged.")
    with ExitStack() as stack:
        try:
            file = stack.enter_context(ZipFile(path))
            archive = Archive(file)
            members = set(map(_member_of, archive.manifest.tables))
            if not members <= set(file.namelist()) or file.testzip():
                raise damaged
        except (BadZipFile, BadDeflate, ValidationError, KeyError, EOFError, OSError):
            raise damaged from None
        if archive.manifest.revision not in known_revisions():
            raise StartupError(f"{path} was made by a newer banz. Upgrade banz.")
        yield archive


async def save(config: Config, path: Path) -> Manifest:
    _require_free(path)
    with replacing(path) as file:
        async with existing_database(config, "banz backup") as db, db.transaction() as session:
            return await _write(session, file)


def _require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise StartupError(f"{path} exists already. Choose another name.")
    if not os.access(path.parent, os.W_OK):
        raise StartupError(f"Cannot write to the folder {path.parent.absolute()}.")


async def _write(session: Session, file: IO[bytes]) -> Manifest:
    await session.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"))
    connection = await _copying_connection(session)
    created_at = now()
    if not (revision := await revision_of(session)):
        raise StartupError("This database holds nothing of banz. Check BANZ_DATABASE_URL.")
    tables = await _tables_of(session)
    # This holds off migrations only.
    await session.execute(text(f"LOCK {_names_in_sql(tables)} IN ACCESS SHARE MODE"))
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        manifest = Manifest(
            created_at=created_at,
            revision=revision,
            tables={table.name: await _copy(connection, table, archive) for table in tables},
            sequences={row[0]: row[1] for row in await connection.fetch(_SEQUENCES)},
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
    return manifest


async def _copy(connection: Connection, table: Table, archive: ZipFile) -> SavedTable:
    columns = [column.name for column in table.columns]
    with archive.open(_member_of(table.name), "w", force_zip64=True) as member:

        async def write(chunk: bytes) -> None:
            member.write(chunk)

        status = await connection.copy_from_table(table.name, columns=columns, output=write)
    return SavedTable(columns=columns, rows=int(status.split()[-1]))


async def restore(config: Config, path: Path, *, overwrite: bool) -> Manifest:
    with _checked_archive(path) as archive:
        if url := reveal(config.database_url):
            async with connected(url, _RESTORER_NAME) as db, db.transaction() as session:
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
            connected(cluster.url, _RESTORER_NAME) as db,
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
    if not (tables := await _tables_of(session)):
        return
    if not {"alembic_version", "memories", "scopes", "instance"} <= {t.name for t in tables}:
        raise StartupError("This database is another program's. Restore into an empty one.")
    if not overwrite:
        raise _holds_data("The database")
    # A pooler's idle connections keep the name of whoever used them last.
    if not db.behind_pooler and await session.scalar(_SERVERS):
        raise StartupError("A banz server or worker is using the database. Stop them all first.")
    await session.execute(text(f"DROP TABLE {_names_in_sql(tables)}"))


async def _load(session: Session, archive: Archive) -> None:
    manifest = archive.manifest
    connection = await _copying_connection(session)
    await upgrade(session, manifest.revision)
    tables = await _tables_of(session)
    # Of the rows that migrations put in.
    await session.execute(text(f"TRUNCATE {_names_in_sql(tables)}"))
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
    await session.execute(text(f"ANALYZE {_names_in_sql(await _tables_of(session))}"))


def _holds_data(place: str) -> StartupError:
    return StartupError(
        f"{place} holds data already. Restore elsewhere, or add --overwrite to replace all of it."
    )


async def _tables_of(session: Session) -> list[Table]:
    """Asked of the database, which may be of another release. Each follows those it refers to."""
    metadata = MetaData()
    await (await session.connection()).run_sync(metadata.reflect)
    return metadata.sorted_tables


def _names_in_sql(tables: list[Table]) -> str:
    return ", ".join(_QUOTER.format_table(table) for table in tables)


async def _copying_connection(session: Session) -> Connection:
    """The session's own connection, inside its transaction: SQLAlchemy has no COPY."""
    await session.execute(text("SET LOCAL DateStyle = ISO"))
    # A server's limits are meant for requests.
    await session.execute(text("SET LOCAL statement_timeout = 0"))
    await session.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
    raw = await (await session.connection()).get_raw_connection()
    return cast("Connection", raw.driver_connection)
