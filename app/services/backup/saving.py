"""Writing the whole database to a file, as of one moment, while servers go on."""

import os
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Table, text

from app.config import Config
from app.credentials import replacing
from app.db.database import Connection, Session
from app.db.migrate import revision_of
from app.db.tables import now
from app.errors import StartupError
from app.services.backup import catalog
from app.services.backup.archive import MANIFEST, Manifest, SavedTable, member_of
from app.services.stores import existing_database

_SEQUENCES = """
SELECT quote_ident(sequencename), last_value FROM pg_sequences
WHERE schemaname = current_schema() AND last_value IS NOT NULL
"""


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
    connection = await catalog.copying_connection(session)
    created_at = now()
    if not (revision := await revision_of(session)):
        raise StartupError("This database holds nothing of banz. Check BANZ_DATABASE_URL.")
    tables = await catalog.tables_of(session)
    # This holds off migrations only.
    await session.execute(text(f"LOCK {catalog.names_in_sql(tables)} IN ACCESS SHARE MODE"))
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
    with archive.open(member_of(table.name), "w", force_zip64=True) as member:

        async def write(chunk: bytes) -> None:
            member.write(chunk)

        status = await connection.copy_from_table(table.name, columns=columns, output=write)
    return SavedTable(columns=columns, rows=int(status.split()[-1]))
