"""What any agent's prompt and stop hooks do. They never fail, and never wait long."""

import time
from collections.abc import Callable
from pathlib import Path

from app.device import conversations, picks, settings, turns
from app.device.client import Client, Deadline, Json
from app.device.errors import DeviceError, Refused, TimedOut
from app.device.files import record_error
from app.device.recall import DEVICE, recall

RECALL_SECONDS = 15.0
SEND_SECONDS = 2.0
GRACE_SECONDS = 5.0
"""For the work on this computer, on top of any wait for the server."""

_KEPT_FOR_RECALL_SECONDS = 3.0
_POLL_SECONDS = 0.1


def fail_safe(hook: Callable[[], str | None], seconds: float) -> str:
    """What the hook gives, or nothing. Whatever goes wrong shows only in status."""
    try:
        return Deadline(seconds + GRACE_SECONDS).run(hook) or ""
    except DeviceError as error:
        record_error(error.detail)
    except OSError as error:
        record_error(f"A hook failed: {error}")
    except Exception as error:
        # Its message could quote the user.
        record_error(f"A hook failed with {type(error).__name__}.")
    return ""


def on_prompt(session_id: str, folder: Path, text: str, seconds: float = RECALL_SECONDS) -> str:
    """The block for a conversation's first message, and nothing for later ones."""
    deadline = Deadline(seconds)
    scope_id = settings.scope_of(folder)
    if not conversations.open_turn(session_id, scope_id, text):
        return ""
    # What was said while the server was away may be just what this task needs.
    catching_up = Deadline(max(deadline.left / 2, deadline.left - _KEPT_FOR_RECALL_SECONDS))
    fail_safe(lambda: catching_up.run(lambda: _catch_up(catching_up)), seconds)

    picked = picks.read_picks()
    recalled = _recall(text, scope_id, picked, deadline)
    if recalled["error"]:
        record_error(f"A first message went without the server's memories. {recalled['error']}")
    if any(item["scope_kind"] == DEVICE for item in recalled["items"]):
        conversations.note_device_notes_shown(session_id)
    if picked:
        picks.remove_picks(picks.Picks((), picked.note_ids) if recalled["error"] else picked)
    return str(recalled["prompt"])


def on_stop(session_id: str, reply: str) -> None:
    conversations.close_turn(session_id, reply)
    Deadline(SEND_SECONDS).run(turns.send_waiting)


def _catch_up(deadline: Deadline) -> None:
    conversations.sweep()
    if not (job_ids := turns.send_waiting().job_ids):
        return
    with Client() as client:
        # A user's jobs run in the order said, so the last one ends last.
        while client.get(f"/v1/jobs/{job_ids[-1]}")["status"] in ("queued", "running"):
            if deadline.left < 4 * _POLL_SECONDS:
                raise TimedOut("A first message could not wait for earlier turns to be learned.")
            time.sleep(_POLL_SECONDS)


def _recall(text: str, scope_id: str | None, picked: picks.Picks, deadline: Deadline) -> Json:
    try:
        return recall(
            text,
            scope_id=scope_id,
            picks=picked,
            timeout_seconds=max(deadline.left, _POLL_SECONDS),
            send_query=settings.hands_over(),
        )
    except Refused as error:
        if not (scope_id and error.status == 404):
            raise
        record_error("This folder's scope is gone, or closed to you. See `banz folders`.")
        return _recall(text, None, picked, deadline)
