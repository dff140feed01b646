"""This computer's stored login."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO

from app.locations import config_dir


@dataclass(frozen=True)
class Login:
    url: str
    token: str
    from_serve: bool = False
    """`banz serve` wrote it, and so may replace it."""
    user_id: str | None = None


def login_file() -> Path:
    return config_dir() / "credentials.json"


def read_login() -> Login | None:
    try:
        return Login(**json.loads(login_file().read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def write_login(login: Login) -> None:
    write_private(login_file(), json.dumps(asdict(login), indent=2).encode())


def remove_login() -> None:
    login_file().unlink(missing_ok=True)


def write_private(path: Path, content: bytes) -> None:
    """Readable by this user only, and never half written."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A private draft, which takes the file's place only once it is complete."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
