"""Finding and opening the files that hold past conversations."""

import io
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

import zstandard

from app import limits
from app.device.agents import AGENTS
from app.device.chats.formats import Chat, from_export, from_transcript
from app.device.client import Json

_EXPORT = "conversations*.json"
_IN_A_FOLDER = ("*.jsonl", "*.jsonl.zst", _EXPORT, "conversations*.zip")
_TRANSCRIPTS = {"claude-code": ["projects"], "codex": ["sessions", "archived_sessions"]}
_DAMAGE = (OSError, EOFError, RuntimeError, BadZipFile, zlib.error, zstandard.ZstdError)


class Unreadable(Exception):
    """The message says why, and quotes nothing of the file."""


def usual_places() -> list[Path]:
    return [AGENTS[tool].home / name for tool, names in _TRANSCRIPTS.items() for name in names]


def find_files(places: Iterable[Path]) -> list[Path]:
    found: list[Path] = []
    for place in places:
        if place.is_dir():
            inside = (path for path in place.rglob("*") if any(map(path.match, _IN_A_FOLDER)))
            found += sorted(path for path in inside if path.is_file())
        elif place.exists():
            found.append(place)
    return list(dict.fromkeys(found))


def read_chats(path: Path) -> list[Chat]:
    try:
        match path.suffix.lower():
            case ".zip":
                chats = _from_archive(path)
            case ".zst":
                with zstandard.open(path) as unpacked:
                    chats = [from_transcript(_records(io.BufferedReader(unpacked)))]
            case suffix:
                with path.open("rb") as file:
                    is_export = suffix == ".json"
                    chats = _from_export(file) if is_export else [from_transcript(_records(file))]
    except _DAMAGE as error:
        raise Unreadable(
            f"it cannot be read ({getattr(error, 'strerror', None) or 'damaged'})"
        ) from None
    if not any(chat.turns or chat.left_out for chat in chats):
        raise Unreadable("it holds no message in a format that this release knows")
    return chats


def _from_archive(path: Path) -> list[Chat]:
    chats = []
    with ZipFile(path) as archive:
        for member in filter(_is_export, archive.infolist()):
            with archive.open(member) as file:
                chats += _from_export(file)
    return chats


def _is_export(member: ZipInfo) -> bool:
    return Path(member.filename).match(_EXPORT)


def _from_export(file: IO[bytes]) -> list[Chat]:
    content = file.read(limits.CHAT_EXPORT_BYTES + 1)
    if len(content) > limits.CHAT_EXPORT_BYTES:
        raise Unreadable(f"one JSON file may have at most {limits.CHAT_EXPORT_BYTES >> 20} MB")
    try:
        listed = json.loads(content)
    except ValueError as error:
        raise Unreadable(f"it is not JSON (line {getattr(error, 'lineno', 1)})") from None
    if isinstance(listed, dict):
        listed = listed.get("conversations", [listed])
    conversations = listed if isinstance(listed, list) else []
    return [chat for one in conversations if isinstance(one, dict) and (chat := from_export(one))]


def _records(file: IO[bytes]) -> Iterator[Json]:
    """A line may be broken, as when its tool was killed. A longer one holds a picture."""
    while line := file.readline(limits.CHAT_LINE_BYTES):
        with suppress(ValueError, RecursionError):
            if isinstance(record := json.loads(line), dict):
                yield record
