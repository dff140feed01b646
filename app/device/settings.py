"""This computer's own settings, and its copy of the account's."""

import os
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from app.device.client import Json
from app.device.errors import DeviceError, NotFound
from app.device.files import changing, read_object, read_state, state_dir, write_object
from app.locations import config_dir

EVERY_MESSAGE = "every_message"
_RECALL_ON = (EVERY_MESSAGE, "first_message")


def settings_file() -> Path:
    return config_dir() / "settings.json"


def hands_over() -> bool:
    """Whether this computer hands finished turns and messages to memory."""
    return bool(_read().get("hand_over", True))


def set_hand_over(on: bool) -> None:
    with changing(settings_file()) as settings:
        settings["hand_over"] = on


def recall_on() -> str:
    return str(_read().get("recall_on", EVERY_MESSAGE))


def recalls_every_message() -> bool:
    return recall_on() == EVERY_MESSAGE


def set_recall_on(when: str) -> None:
    if when not in _RECALL_ON:
        raise DeviceError(f"recall_on is {' or '.join(_RECALL_ON)}, not “{when}”.")
    with changing(settings_file()) as settings:
        settings["recall_on"] = when


def bound_folders() -> dict[str, str]:
    """Each folder's scope id."""
    return dict(_read().get("folders", {}))


def folders_off() -> list[str]:
    return list(_read().get("folders_off", []))


def scope_of(folder: Path) -> str | None:
    """The scope of the folder, or of the nearest bound folder above it."""
    bound = bound_folders()
    return next((bound[place] for place in _places(folder) if place in bound), None)


def switched_off_at(folder: Path) -> str | None:
    """The folder whose switch keeps memory out of this one, unless a nearer one is bound."""
    off, bound = folders_off(), bound_folders()
    nearest = next((place for place in _places(folder) if place in off or place in bound), None)
    return nearest if nearest in off else None


def is_off(folder: Path) -> bool:
    return switched_off_at(folder) is not None


def switch_folder(folder: Path, on: bool) -> None:
    """Its binding is kept while it is off."""
    place = str(folder.resolve())
    with changing(settings_file()) as settings:
        others = set(folders_off()) - {place}
        settings["folders_off"] = sorted(others if on else others | {place})


def bind(folder: Path, scope_id: str) -> None:
    with changing(settings_file()) as settings:
        settings["folders"] = bound_folders() | {str(folder.resolve()): scope_id}


def unbind(folder: Path) -> None:
    with changing(settings_file()) as settings:
        settings["folders"] = bound_folders()
        if settings["folders"].pop(str(folder.resolve()), None) is None:
            raise NotFound(f"{folder.resolve()} is not bound. `banz folders` lists those that are.")


def _places(folder: Path) -> list[str]:
    """The folder and those above it, nearest first. A git worktree stands in its repository."""
    resolved = folder.resolve()
    places = [resolved, *resolved.parents]
    for depth, root in enumerate(places):
        if repository := _repository_of(root):
            twin = repository / resolved.relative_to(root)
            inside, above = places[: depth + 1], places[depth + 1 :]
            twins = [place for place in (twin, *twin.parents) if place not in root.parents]
            if repository in above:
                twins.append(repository)
            places = inside + twins + above
            break
    return list(map(str, places))


def _repository_of(worktree: Path) -> Path | None:
    """Read from git's own files, which is quicker than starting git."""
    link = worktree / ".git"
    try:
        record = worktree / os.fsdecode(link.read_bytes()).removeprefix("gitdir:").strip()
        back, common = (
            (record / os.fsdecode((record / name).read_bytes()).strip()).resolve()
            for name in ("gitdir", "commondir")
        )
    except (OSError, ValueError):
        return None
    # The repository must own to it, or an unpacked archive could choose where words go.
    if back != link or record.resolve().parent != common / "worktrees":
        return None
    # A bare repository is often kept as a hidden folder beside its worktrees.
    return common.parent if common.name.startswith(".") else common


def _read() -> dict[str, Any]:
    settings = read_object(settings_file())
    # "false" in quotes must not count as on.
    if not isinstance(settings.get("hand_over", True), bool):
        raise DeviceError(f"hand_over in {settings_file()} must be true or false, without quotes.")
    if not isinstance(settings.get("folders", {}), dict):
        raise DeviceError(f"folders in {settings_file()} must map folders to scope ids.")
    if not isinstance(settings.get("folders_off", []), list):
        raise DeviceError(f"folders_off in {settings_file()} must be a list of folders.")
    if settings.get("recall_on", EVERY_MESSAGE) not in _RECALL_ON:
        raise DeviceError(f"recall_on in {settings_file()} must be {' or '.join(_RECALL_ON)}.")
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
