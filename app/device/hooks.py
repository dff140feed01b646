"""What any agent's hooks do. They never fail, and never wait long."""

import time
from collections.abc import Callable
from pathlib import Path

from app.device import conversations, picks, settings, turns
from app.device.client import Client, Deadline, Json
from app.device.conversations import Context
from app.device.errors import DeviceError, Refused, TimedOut
from app.device.files import record_error
from app.device.picks import Picks
from app.device.recall import recall

RECALL_SECONDS = 15.0
SEND_SECONDS = 2.0
"""Also all that a message waits for a server that was too slow for the one before."""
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


def on_prompt(
    session_id: str,
    folder: Path,
    text: str,
    seconds: float = RECALL_SECONDS,
    keeps_messages: int | None = None,
) -> str:
    """The block of what bears on this message and is not in the conversation yet."""
    if settings.is_off(folder):
        # Or the reply to this message would join an interrupted turn from elsewhere.
        conversations.close_turn(session_id, "")
        return ""
    deadline = Deadline(seconds)
    context = conversations.open_turn(session_id, folder, text)
    if keeps_messages:
        context.lose(up_to_message=context.messages - keeps_messages)
    if context.messages > 1:
        if settings.recalls_every_message():
            return _attach(context, folder, text, seconds)
        return _attach(context, folder, "", seconds) if context.lost else ""

    # What was said while the server was away may be just what this task needs.
    catching_up = Deadline(max(deadline.left / 2, deadline.left - _KEPT_FOR_RECALL_SECONDS))
    fail_safe(lambda: catching_up.run(lambda: _catch_up(catching_up)), seconds)
    return _attach(context, folder, text, deadline.left, picks.read_picks())


def on_stop(session_id: str, reply: str) -> None:
    conversations.close_turn(session_id, reply)
    Deadline(SEND_SECONDS).run(turns.send_waiting)


def on_context_lost(session_id: str) -> None:
    """What the conversation was given comes again with its next message."""
    context = conversations.read_context(session_id)
    if context.messages:
        context.lose()
        conversations.keep_context(context)


def on_compacted(session_id: str, folder: Path, seconds: float = RECALL_SECONDS) -> str:
    """The pinned memories, and what the conversation had been given."""
    if settings.is_off(folder):
        return ""
    on_context_lost(session_id)
    return _attach(conversations.read_context(session_id), folder, "", seconds)


def on_subagent(folder: Path, seconds: float = RECALL_SECONDS) -> str:
    """The pinned memories alone."""
    if settings.is_off(folder):
        return ""
    return str(_recall("", settings.scope_of(folder), Deadline(seconds), {})["prompt"])


def _attach(
    context: Context, folder: Path, text: str, seconds: float, picked: Picks = picks.NONE
) -> str:
    account = settings.account_settings()
    # Half of the budget stays for what a message itself needs.
    room = account.max_inject_chars // 2 if text else account.max_inject_chars
    asked = {
        "picks": picked or context.to_attach_again(room, only_picked=not account.inject),
        "exclude": context.held(),
        "session_id": context.session_id,
    }
    deadline = Deadline(min(seconds, SEND_SECONDS) if context.server_slow else seconds)
    recalled = _recall(text, settings.scope_of(folder), deadline, asked)
    context.add(recalled, picked)
    conversations.keep_context(context)
    if picked:
        picks.remove_picks(Picks((), picked.note_ids) if recalled["error"] else picked)
    return str(recalled["prompt"])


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


def _recall(text: str, scope_id: str | None, deadline: Deadline, asked: Json) -> Json:
    try:
        recalled = recall(
            text,
            scope_id=scope_id,
            timeout_seconds=max(deadline.left, _POLL_SECONDS),
            send_query=settings.hands_over(),
            **asked,
        )
    except Refused as error:
        if not (scope_id and error.status == 404):
            raise
        record_error("This folder's scope is gone, or closed to you. See `banz folders`.")
        return _recall(text, None, deadline, asked)
    if recalled["error"]:
        record_error(f"A message went without the server's memories. {recalled['error']}")
    return recalled
