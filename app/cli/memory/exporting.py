"""`banz memory export`."""

import os
import sys
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

import click

from app.cli.shared import output
from app.cli.shared.command import command
from app.credentials import replacing
from app.device.client import Client
from app.device.errors import DeviceError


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
