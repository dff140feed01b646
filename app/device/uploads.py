"""A file or a folder of notes as the body of an import."""

import base64
import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from app import limits
from app.device.client import Client, Json
from app.device.errors import DeviceError
from app.text.normalize import clean

_NOTE_SUFFIXES = (".md", ".markdown", ".txt")
_OUR_EXPORT = b'{"format":"banz-memory","version":1,'
_PROJECTS = b'],"personal_projects":['


class Upload(NamedTuple):
    content: bytes
    params: Json

    def post(self, client: Client, path: str, **params: str) -> Json:
        headers = {"Content-Type": "application/octet-stream"}
        params = self.params | params
        return client.call(
            "POST", path, params=params, content=self.content, headers=headers, timeout=None
        )


def of(source: Path, params: Json) -> Upload:
    name = None
    if str(source) == "-":
        content = sys.stdin.buffer.read(limits.IMPORT_BYTES + 1)
    elif source.is_dir():
        content = _bundle(source)
    else:
        with source.open("rb") as file:
            content, name = file.read(limits.IMPORT_BYTES + 1), clean(source.name)
    _check_size(len(content))
    return Upload(content, params | {"name": name})


def needs_parts(source: Path) -> bool:
    """Whether it is an export of ours that has outgrown one import."""
    if not source.is_file():
        return False
    with source.open("rb") as file:
        if file.read(len(_OUR_EXPORT)) != _OUR_EXPORT:
            return False
        lines = sum(chunk.count(b"\n") for chunk in iter(partial(file.read, 1 << 20), b""))
        return file.tell() > limits.IMPORT_BYTES or lines > limits.IMPORT_ENTRIES


def parts_of(export: Path) -> Iterator[Upload]:
    """An export has an entry a line, and a line that opens each of its lists."""
    with export.open("rb") as file:
        head = file.readline().strip()
        opening = b""
        projects: list[bytes] = []
        part: list[bytes] = []
        size = 0
        for line in map(bytes.strip, file):
            is_entry = line.startswith(b"{")
            is_full = size > limits.IMPORT_BYTES // 4 or len(part) >= limits.IMPORT_ENTRIES // 4
            if part and (is_full or not is_entry):
                # Later entries name the projects, so each part lists them.
                listed = [_PROJECTS, b",\n".join(projects)] if projects else []
                yield Upload(b"\n".join([head, *listed, opening, b",\n".join(part), b"]}"]), {})
                part, size = [], 0
            if not is_entry:
                opening = line
            elif opening == _PROJECTS:
                projects.append(line.removesuffix(b","))
            else:
                part.append(line.removesuffix(b","))
                size += len(line)
    if opening != b"]}":
        raise DeviceError(f"{export} is cut off, or was reformatted. Export it again.")
    if projects:
        yield Upload(b"\n".join([head, _PROJECTS, b",\n".join(projects), b"]}"]), {})


def _bundle(folder: Path) -> bytes:
    """The same folder gives the same bytes, as the fingerprint needs."""
    names = sorted(
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.suffix.lower() in _NOTE_SUFFIXES and path.is_file()
    )
    # Hidden folders hold an editor's own files, and its wastebasket.
    names = [name for name in names if "/." not in f"/{name}"]
    if not names:
        raise DeviceError(f"{folder} holds no notes: no file ends in {', '.join(_NOTE_SUFFIXES)}.")
    _check_size(sum((folder / name).stat().st_size for name in names))
    files = [
        {"name": name, "content_base64": base64.b64encode((folder / name).read_bytes()).decode()}
        for name in names
    ]
    return json.dumps({"format": "banz-notes", "files": files}).encode()


def _check_size(size: int) -> None:
    if size > limits.IMPORT_BYTES:
        raise DeviceError(f"An import may be at most {limits.IMPORT_BYTES >> 20} MB. Split it.")
