"""How this computer stands with memory."""

from app.device import notes, settings, spool
from app.device.client import Client, Deadline, Json, current_login
from app.device.errors import DeviceError, NotLoggedIn
from app.device.files import last_error
from app.device.picks import read_picks

_PATIENCE_SECONDS = 10


def device_status() -> Json:
    """What this computer knows without asking the server."""
    try:
        url = current_login().url
    except NotLoggedIn:
        url = None
    picks, (cause, at) = read_picks(), last_error()
    return {
        "logged_in": url is not None,
        "url": url,
        "hand_over": settings.hands_over(),
        "turns_spooled": len(spool.waiting()),
        "turns_set_aside": len(spool.set_aside()),
        "notes": len(notes.list_notes()),
        "picked": len(picks.memory_ids) + len(picks.note_ids),
        "last_error": cause,
        "last_error_at": at,
    }


def full_status() -> Json:
    """With `server`, the answer of `GET /v1/status`, or else `server_error`.

    `turns_waiting` and `last_error` are of both sides together.
    """
    status: Json = {**device_status(), "user": None, "server": None, "server_error": None}
    try:
        status |= Deadline(_PATIENCE_SECONDS).run(_ask_server)
    except DeviceError as error:
        status["server_error"] = error.problem
        status["logged_in"] &= error.status != NotLoggedIn.status
    server = status["server"] or {}
    # Both times are in UTC, and so compare as text.
    if (server.get("last_error_at") or "") > (status["last_error_at"] or ""):
        status |= {name: server[name] for name in ("last_error", "last_error_at")}
    return status | {
        "turns_waiting": status["turns_spooled"] + server.get("turns_waiting", 0),
        "turns_ready": server.get("turns_ready"),
    }


def _ask_server() -> Json:
    with Client() as client:
        return {"user": client.get("/v1/me")["name"], "server": client.get("/v1/status")}
