"""Zip files: OpenMemory's backup, or a folder of notes."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from app import limits
from app.services.transfer.readers.entry import BadFile, PastLimit, too_many_files
from app.text.normalize import clean

MEMORIES_FILE = "memories.json"

_NOTE_SUFFIXES = (".md", ".markdown", ".txt")
_DIRECTORY_RECORD = b"PK\x01\x02"


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def memories_file(data: bytes) -> bytes | None:
    with _opened(data) as archive:
        found = [one for one in _members(archive) if _path(one).name == MEMORIES_FILE]
        return next(_unpacked(archive, found[:1]), None)


def note_files(data: bytes) -> Iterator[tuple[str, bytes]]:
    with _opened(data) as archive:
        members = _members(archive)
        if any(_path(one).match("conversations*.json") for one in members):
            problem = "this archive holds conversations. Read it with `banz memory import-chats`."
            raise BadFile(None, problem, "conversations")
        notes = [one for one in members if _path(one).suffix.lower() in _NOTE_SUFFIXES]
        if not notes:
            raise BadFile(None, f"this archive holds no notes and no {MEMORIES_FILE}.", "empty")
        for member, content in zip(notes, _unpacked(archive, notes), strict=True):
            yield clean(member.filename)[: limits.FILE_NAME_CHARS], content


@contextmanager
def _opened(data: bytes) -> Iterator[ZipFile]:
    # Opening it builds an object for each file that it lists.
    if data.count(_DIRECTORY_RECORD) > limits.IMPORT_FILES:
        raise too_many_files()
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        problem = "this zip file is damaged or has a password. Unpack it, and import that."
        raise BadFile(None, problem, "broken_zip") from None


def _members(archive: ZipFile) -> list[ZipInfo]:
    """Hidden folders hold an editor's own files, and its wastebasket."""
    shown = (one for one in archive.infolist() if "/." not in f"/{one.filename}")
    return sorted(shown, key=lambda one: one.filename)


def _path(member: ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename)


def _unpacked(archive: ZipFile, members: list[ZipInfo]) -> Iterator[bytes]:
    if sum(one.file_size for one in members) > limits.IMPORT_BYTES:
        raise PastLimit(None, "unpacked, an import", limits.IMPORT_BYTES, "bytes")
    for member in members:
        # Only with these methods does `zipfile` stop at the size that it is asked for.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile
        with archive.open(member) as file:
            yield file.read(member.file_size + 1)
