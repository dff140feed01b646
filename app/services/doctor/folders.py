"""Whether the folders that a server writes to will do."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from app.config import Config
from app.services.doctor.finding import Finding, Level

_LITTLE_ROOM_BYTES = 2e9


def check_folders(config: Config) -> Iterator[Finding]:
    if not (config.database_url and config.qdrant_url):
        yield _check("data folder", config.data_dir, "BANZ_DATA_DIR")
    yield _check("cache folder", config.cache_dir, "BANZ_CACHE_DIR")


def _check(subject: str, folder: Path, variable: str) -> Finding:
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
