"""Handing a finished turn to memory, without what must stay on this computer."""

from collections.abc import Sequence

from app import limits
from app.device import settings, spool
from app.device.client import Client, Json, current_login
from app.device.notes import list_notes
from app.device.times import local_now
from app.text.block import strip_block
from app.text.normalize import clean
from app.text.secrets import scrub

# Escaped as JSON, a character takes up to 12 bytes, and the whole must fit one request.
_TURN_CHARS = limits.BODY_BYTES // 13
_QUOTED_CHARS = 6
_LEFT_OUT = "\n[…]\n"


def keep_turn(
    session_id: str,
    turn_id: str,
    messages: Sequence[Json],
    scope_id: str | None = None,
    ended_at: str | None = None,
    metadata: Json | None = None,
) -> bool:
    """Spool it, unless the switch is off or the user said nothing. Messages are `{role, text}`."""
    if not settings.hands_over():
        return False
    login = current_login()
    kept = fit_to_leave(messages[-limits.TURN_MESSAGES :])
    if not any(message["role"] == "user" for message in kept):
        return False
    turn = {"session_id": session_id, "turn_id": turn_id, "messages": kept, "scope_id": scope_id}
    spool.put(turn | {"ended_at": ended_at or local_now(), "metadata": metadata}, login)
    return True


def send_waiting() -> spool.Delivery:
    """While the switch is off, what was spooled earlier stays here too."""
    if not (spool.waiting() and settings.hands_over()):
        return spool.Delivery()
    with Client() as client:
        return spool.deliver(client)


def fit_to_leave(messages: Sequence[Json]) -> list[Json]:
    quotable = note_lines()
    kept = []
    for message in messages:
        text = strip_block(clean(message["text"]))
        if message["role"] != "user":
            for line in quotable:
                text = text.replace(line, "[device note]")
        text = _shortened(scrub(text), _TURN_CHARS // len(messages))
        if text.strip():
            kept.append({"role": message["role"], "text": text})
    return kept


def note_lines() -> list[str]:
    """Longest first. An assistant that was shown a note tends to quote it."""
    lines = {line.strip(" \t-*#>.。") for note in list_notes() for line in note.text.splitlines()}
    return sorted((line for line in lines if len(line) >= _QUOTED_CHARS), key=len, reverse=True)


def _shortened(text: str, chars: int) -> str:
    """What a person says around a huge paste is at its ends."""
    return text if len(text) <= chars else text[: chars // 2] + _LEFT_OUT + text[-chars // 2 :]
