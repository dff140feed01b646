"""`banz memory export` and `banz memory import`."""

import base64
import json
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

import click

from app import limits
from app.cli.memory.fields import summary
from app.cli.shared import options, output
from app.cli.shared.command import command
from app.credentials import replacing
from app.device.client import Client, Json
from app.device.errors import DeviceError

_NOTE_SUFFIXES = (".md", ".markdown", ".txt")


@command()
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
def export(file: Path | None) -> None:
    """Write your personal memories to a file.

    FILE is memories-YYYY-MM-DD.json unless given. `-` is standard output.
    """
    file = file or Path()
    if file.is_dir() and str(file) != "-":
        file /= f"memories-{datetime.now(UTC).astimezone():%Y-%m-%d}.json"
    with Client() as client, client.stream("GET", "/v1/export") as response:
        if str(file) == "-":
            if sys.stdout.isatty():
                raise click.UsageError("Name a file, or send the output to a program.")
            sys.stdout.buffer.writelines(response.iter_bytes())
            return
        size = 0
        with (
            _whole_or_not_at_all(file) as draft,
            output.progress("Exporting", unit="bytes") as done,
        ):
            for chunk in response.iter_bytes():
                size += draft.write(chunk)
                done(size)
    output.answer({"path": str(file), "bytes": size}, f"Wrote {file} ({size:,} bytes).")


def _whole_or_not_at_all(file: Path) -> AbstractContextManager[IO[bytes]]:
    """An earlier export stays as it is until the new one is complete."""
    target = file.resolve()
    if target.exists() and not target.is_file():
        raise DeviceError(f"{file} is not a regular file. Use `-` for standard output.")
    if not os.access(target.parent, os.W_OK):
        raise DeviceError(f"Cannot write {file}: its folder is missing, or closed to you.")
    return replacing(target)


@command("import")
@click.argument("source", type=click.Path(path_type=Path, exists=True, allow_dash=True))
@click.option("--preview", is_flag=True, help="Only say what it would do.")
@click.option("--fingerprint", help="From the preview: import exactly what it showed.")
@options.yes
def import_memories(source: Path, preview: bool, fingerprint: str | None, yes: bool) -> None:
    """Import a file, or a folder of notes.

    All goes to your personal memory. Without --fingerprint it previews, and asks on a terminal.
    """
    if preview and (fingerprint or yes):
        raise click.UsageError(
            "--preview imports nothing, so it goes without --fingerprint or --yes."
        )
    content = _content(source)
    with Client() as client:
        if fingerprint is None:
            seen = _send(client, "Reading", "/v1/import/preview", content)
            fingerprint = seen["fingerprint"]
            asks = options.on_terminal() and not (preview or output.wants_json())
            if not (yes and output.wants_json()):
                output.answer(seen, _preview(seen))
            if not (yes or seen["new"]):
                output.hint("There is nothing new to import.")
                return
            if not (yes or asks):
                line = f"banz memory import {shlex.quote(str(source))} --fingerprint {fingerprint}"
                output.hint(f"Nothing was imported yet. To import it:\n  {line}")
                return
            options.confirm(f"Import {output.counted(seen['new'], 'memory', 'memories')}?", yes)
        done = _send(client, "Importing", "/v1/import", content, fingerprint=fingerprint)
    imported = output.counted(done["new"], "memory", "memories")
    output.answer(
        done, f"Imported {imported}; skipped {output.counted(done['duplicate'], 'duplicate')}."
    )


def _send(client: Client, label: str, path: str, content: bytes, **params: str | None) -> Json:
    with output.progress(label):
        headers = {"Content-Type": "application/octet-stream"}
        return client.call(
            "POST", path, params=params, content=content, headers=headers, timeout=None
        )


def _preview(seen: Json) -> Iterator[str]:
    counts = {name.title(): f"{seen[name]:,}" for name in ("total", "new", "duplicate")}
    yield from output.fields(
        {"Format": seen["format"], **counts, "Fingerprint": seen["fingerprint"]}
    )
    if seen["sample"]:
        rows = (["duplicate" if m["duplicate"] else "new", summary(m)] for m in seen["sample"])
        yield ""
        yield from output.table(["SAMPLE", ""], rows)


def _content(source: Path) -> bytes:
    if str(source) == "-":
        content = sys.stdin.buffer.read(limits.IMPORT_BYTES + 1)
    elif source.is_dir():
        content = _bundle(source)
    else:
        with source.open("rb") as file:
            content = file.read(limits.IMPORT_BYTES + 1)
    _check_size(len(content))
    return content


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
