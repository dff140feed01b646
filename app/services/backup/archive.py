"""The backup file: a zip of a manifest and each table in PostgreSQL's COPY text format.

Not pg_dump, whose files restore only into the same or a later PostgreSQL, and only with programs
of that version at hand. The schema is not in the file: the migrations make it again.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal
from zipfile import BadZipFile, ZipFile
from zlib import error as BadDeflate

from pydantic import BaseModel, ValidationError

from app.db.migrate import known_revisions
from app.errors import StartupError

MANIFEST = "manifest.json"
_CHUNK_BYTES = 1 << 20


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


def member_of(table: str) -> str:
    return f"tables/{table}.tsv"


class Archive:
    def __init__(self, file: ZipFile) -> None:
        self._file = file
        self.manifest = Manifest.model_validate_json(file.read(MANIFEST))

    async def rows_of(self, table: str) -> AsyncIterator[bytes]:
        with self._file.open(member_of(table)) as member:
            while chunk := member.read(_CHUNK_BYTES):
                yield chunk


@contextmanager
def checked_archive(path: Path) -> Iterator[Archive]:
    """Every checksum is read first, so that a damaged file is refused before anything changes."""
    damaged = StartupError(f"{path} is not a backup that this banz can read, or it is damaged.")
    with ExitStack() as stack:
        try:
            file = stack.enter_context(ZipFile(path))
            archive = Archive(file)
            members = set(map(member_of, archive.manifest.tables))
            if not members <= set(file.namelist()) or file.testzip():
                raise damaged
        except (BadZipFile, BadDeflate, ValidationError, KeyError, EOFError, OSError):
            raise damaged from None
        if archive.manifest.revision not in known_revisions():
            raise StartupError(f"{path} was made by a newer banz. Upgrade banz.")
        yield archive
