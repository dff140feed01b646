"""What the hooks know of a conversation between its prompt and its stop."""

import time
from pathlib import Path
from typing import Any
from uuid import uuid4

from app import limits
from app.device import settings, turns
from app.device.errors import NotLoggedIn
from app.device.files import changing, digest, read_state, record_error, state_dir
from app.text.block import strip_block
from app.text.normalize import clean
from app.text.secrets import scrub

_ABANDONED_SECONDS = 12 * 3600
_KEPT_SECONDS = 90 * 24 * 3600


def open_turn(session_id: str, scope_id: str | None, text: str) -> bool:
    """Keep what the user said until the turn ends. True for the conversation's first message."""
    said = scrub(strip_block(clean(text))) if settings.hands_over() else ""
    with changing(_file(session_id)) as conversation:
        first = not conversation
        conversation["session_id"] = _storable(session_id)
        # An interrupted turn has no stop, so its message joins the next.
        if (turn := conversation.get("turn")) and turn["scope_id"] != scope_id:
            _spool(conversation, "")
        if said.strip():
            turn = conversation.setdefault("turn", {"id": uuid4().hex, "said": []})
            turn["said"] = list(dict.fromkeys([*turn["said"], said]))
            turn |= {"scope_id": scope_id, "at": turns.local_now()}
    return first


def note_device_notes_shown(session_id: str) -> None:
    with changing(_file(session_id)) as conversation:
        conversation["device_notes_shown"] = True


def close_turn(session_id: str, reply: str) -> None:
    if _file(session_id).exists():
        with changing(_file(session_id)) as conversation:
            _spool(conversation, reply)


def sweep() -> None:
    """Spool the turns of agents that died before their stop, and drop old records."""
    for path in _folder().glob("*.json"):
        idle = time.time() - path.stat().st_mtime
        if idle > _KEPT_SECONDS:
            path.unlink(missing_ok=True)
        elif idle > _ABANDONED_SECONDS and "turn" in read_state(path):
            with changing(path) as conversation:
                _spool(conversation, "")


def _spool(conversation: dict[str, Any], reply: str) -> None:
    if not (turn := conversation.pop("turn", None)):
        return
    messages = [{"role": "user", "text": text} for text in turn["said"]]
    # An assistant that has seen device notes may retell them in any words, so its side stays here.
    if not conversation.get("device_notes_shown"):
        messages.append({"role": "assistant", "text": reply})
    try:
        turns.keep_turn(
            conversation["session_id"], turn["id"], messages, turn["scope_id"], turn["at"]
        )
    except NotLoggedIn as error:
        record_error(f"A turn was not kept. {error.detail}")


def _storable(session_id: str) -> str:
    fits = 0 < len(clean(session_id).strip()) <= limits.NAME_CHARS
    return session_id if fits else digest(session_id)


def _folder() -> Path:
    return state_dir() / "conversations"


def _file(session_id: str) -> Path:
    return _folder() / f"{digest(session_id)}.json"
