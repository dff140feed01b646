"""The account's settings as last seen, so that they also hold while the server is away."""

from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from app.device.client import Json
from app.device.files import read_state, state_dir, write_object


@dataclass(frozen=True)
class AccountSettings:
    inject: bool = True
    recall_timeout_seconds: int = 600
    max_inject_chars: int = 4_000


def last_seen() -> AccountSettings:
    return _from(read_state(_file()))


def note_seen(settings: Json) -> AccountSettings:
    seen = _from(settings)
    if seen != last_seen():
        with suppress(OSError):
            write_object(_file(), asdict(seen))
    return seen


def _from(settings: Json) -> AccountSettings:
    names = {field.name for field in fields(AccountSettings)}
    return AccountSettings(**{name: settings[name] for name in names & settings.keys()})


def _file() -> Path:
    return state_dir() / "account.json"
