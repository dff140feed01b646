"""The small JSON files in the configuration folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from app.credentials import write_private
from app.device.errors import DeviceError
from app.locations import config_dir


def state_dir() -> Path:
    """What banz writes for itself, apart from what a person may edit."""
    return config_dir() / "state"


def digest(*parts: str) -> str:
    """A file name for ids that others chose."""
    return sha256(json.dumps(parts).encode()).hexdigest()[:32]


def read_object(path: Path) -> dict[str, Any]:
    """Empty when there is no such file."""
    try:
        content = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise DeviceError(f"{path} is not JSON ({error}). Repair or delete it.") from None
    if not isinstance(content, dict):
        raise DeviceError(f"{path} must hold a JSON object. Repair or delete it.")
    return content


def read_state(path: Path) -> dict[str, Any]:
    """A damaged file of ours counts as none, since nobody is there to repair it."""
    try:
        return read_object(path)
    except DeviceError:
        return {}


def write_object(path: Path, content: dict[str, Any]) -> None:
    text = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
    # A lone surrogate, as in a folder name that is not UTF-8, becomes its JSON escape.
    write_private(path, text.encode(errors="backslashreplace"))


@contextmanager
def changing(path: Path) -> Iterator[dict[str, Any]]:
    """Change what it gives. Several agents' hooks may do so at once."""
    from filelock import FileLock

    state_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(state_dir() / "lock"):
        content = read_state(path) if path.is_relative_to(state_dir()) else read_object(path)
        yield content
        write_object(path, content)


def record_error(cause: str) -> None:
    """For `banz memory status`, when nobody is watching. Never with a user's text."""
    with suppress(OSError):
        write_object(_error_file(), {"cause": cause, "at": datetime.now(UTC).isoformat()})


def last_error() -> tuple[str | None, str | None]:
    """Its cause and time."""
    stored = read_state(_error_file())
    return stored.get("cause"), stored.get("at")


def _error_file() -> Path:
    return state_dir() / "last-error.json"
