"""This computer's own settings, and its copy of the account's."""

from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from app.device.client import Json
from app.device.errors import DeviceError, NotFound
from app.device.files import changing, read_object, read_state, state_dir, write_object
from app.locations import config_dir


def settings_file() -> Path:
    return config_dir() / "settings.json"


def hands_over() -> bool:
    """Whether this computer hands finished turns and first messages to memory."""
    return bool(_read().get("hand_over", True))


def set_hand_over(on: bool) -> None:
    with changing(settings_file()) as settings:
        settings["hand_over"] = on


def bound_folders() -> dict[str, str]:
    """Each folder's scope id."""
    return dict(_read().get("folders", {}))


def scope_of(folder: Path) -> str | None:
    """The scope of the folder, or of the nearest bound folder above it."""
    bound, resolved = bound_folders(), folder.resolve()
    places = map(str, [resolved, *resolved.parents])
    return next((bound[place] for place in places if place in bound), None)


def bind(folder: Path, scope_id: str) -> None:
    with changing(settings_file()) as settings:
        settings["folders"] = bound_folders() | {str(folder.resolve()): scope_id}


def unbind(folder: Path) -> None:
    with changing(settings_file()) as settings:
        settings["folders"] = bound_folders()
        if settings["folders"].pop(str(folder.resolve()), None) is None:
            raise NotFound(f"{folder.resolve()} is not bound. `banz folders` lists those that are.")


def _read() -> dict[str, Any]:
    settings = read_object(settings_file())
    # "false" in quotes must not count as on.
    if not isinstance(settings.get("hand_over", True), bool):
        raise DeviceError(f"hand_over in {settings_file()} must be true or false, without quotes.")
    if not isinstance(settings.get("folders", {}), dict):
        raise DeviceError(f"folders in {settings_file()} must map folders to scope ids.")
    return settings


@dataclass(frozen=True)
class AccountSettings:
    """As last seen, so that they also hold while the server is away."""

    inject: bool = True
    recall_timeout_seconds: int = 600
    max_inject_chars: int = 4_000


def account_settings() -> AccountSettings:
    return _known_settings(read_state(_account_file()))


def keep_account_settings(settings: Json) -> AccountSettings:
    seen = _known_settings(settings)
    if seen != account_settings():
        with suppress(OSError):
            write_object(_account_file(), asdict(seen))
    return seen


def _known_settings(settings: Json) -> AccountSettings:
    names = {field.name for field in fields(AccountSettings)}
    return AccountSettings(**{name: settings[name] for name in names & settings.keys()})


def _account_file() -> Path:
    return state_dir() / "account.json"
