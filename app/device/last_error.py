"""The last thing that went wrong where nobody was watching. It never holds a user's text."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from app.device.files import read_state, state_dir, write_object


def record_error(cause: str) -> None:
    with suppress(OSError):
        write_object(_file(), {"cause": cause, "at": datetime.now(UTC).isoformat()})


def last_error() -> tuple[str | None, str | None]:
    """Its cause and time."""
    stored = read_state(_file())
    return stored.get("cause"), stored.get("at")


def _file() -> Path:
    return state_dir() / "last-error.json"
