"""Finished turns that wait on this computer, a file each, until the server has them.

A file goes only after the server has accepted it. The server takes a turn once however often it
is sent, so a crash or a second sender does no harm.
"""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from app.credentials import Login
from app.device.client import Client, Json
from app.device.errors import DeviceError, Refused
from app.device.files import digest, read_object, read_state, record_error, write_object
from app.locations import config_dir

_FORMAT = 1
# These say that this turn will not do. Any other error says to try again later.
_REFUSALS = (403, 404, 409, 413, 422)


@dataclass
class Delivery:
    sent: int = 0
    job_ids: list[str] = field(default_factory=list)
    refused: int = 0


def spool_dir() -> Path:
    return config_dir() / "spool"


def put(turn: Json, login: Login) -> None:
    """`turn` is the body of `POST /v1/turns`. Files are named so that they sort as said."""
    key = digest(turn["session_id"], turn["turn_id"])
    if not any(spool_dir().glob(f"*-{key}.json")):
        owner = {"url": login.url, "token_digest": digest(login.token), "user_id": login.user_id}
        path = spool_dir() / f"{time.time_ns():020}-{key}.json"
        write_object(path, {"format": _FORMAT, "login": owner, "turn": turn})


def waiting() -> list[Path]:
    return sorted(spool_dir().glob("[!.]*.json"))


def set_aside() -> list[Path]:
    """Those that the server refused, or that were made under another login."""
    return sorted(spool_dir().glob("[!.]*.refused"))


def of_session(session_id: str) -> list[Path]:
    paths = waiting() + set_aside()
    return [p for p in paths if read_state(p).get("turn", {}).get("session_id") == session_id]


def retry_set_aside() -> None:
    for path in set_aside():
        path.replace(path.with_suffix(".json"))


def discard(paths: list[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


def deliver(client: Client) -> Delivery:
    """Oldest first. When the server is away this raises, and the rest keeps waiting."""
    delivery = Delivery()
    for path in waiting():
        try:
            turn = _turn_for(client.login, path)
        except DeviceError as error:
            _refuse(path, error, delivery)
            continue
        if turn is None:
            continue
        try:
            job_id = client.call("POST", "/v1/turns", turn)["job_id"]
        except Refused as error:
            if error.status not in _REFUSALS:
                raise
            _refuse(path, error, delivery)
            continue
        path.unlink(missing_ok=True)
        delivery.sent += 1
        delivery.job_ids += [job_id] if job_id else []
    return delivery


def _turn_for(login: Login, path: Path) -> Json | None:
    """None when another sender has just taken it."""
    stored = read_object(path)
    if not stored and not path.exists():
        return None
    if stored.get("format") != _FORMAT or not stored.keys() >= {"login", "turn"}:
        raise DeviceError(f"{path} is in a format that this release does not know.")
    owner = stored["login"]
    # The same token after a change of port, or a new token for the same user.
    same_user = None in (owner["user_id"], login.user_id) or owner["user_id"] == login.user_id
    if owner["token_digest"] != digest(login.token) and not (
        owner["url"] == login.url and same_user
    ):
        raise DeviceError(f"It was made under another login, at {owner['url']}.")
    return dict(stored["turn"])


def _refuse(path: Path, error: DeviceError, delivery: Delivery) -> None:
    with suppress(FileNotFoundError):
        path.replace(path.with_suffix(".refused"))
    delivery.refused += 1
    record_error(f"A turn was set aside. {error.detail}")
