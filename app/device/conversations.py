"""What the hooks know of a conversation: its open turn, and what it has been given."""

import math
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal
from uuid import uuid4

from app import limits
from app.device import settings, spool, turns
from app.device.client import Json
from app.device.errors import NotLoggedIn
from app.device.files import changing, digest, read_state, record_error, state_dir
from app.device.picks import Picks
from app.device.times import local_now
from app.text.block import strip_block
from app.text.normalize import clean
from app.text.secrets import scrub

_ABANDONED_SECONDS = 12 * 3600
# About what a block's wrapper and headings take.
_FRAME_CHARS = 200
_KEPT_SECONDS = 90 * 24 * 3600


@dataclass(frozen=True)
class Attachment:
    id: str
    kind: Literal["pinned", "memory", "note", "excerpt"]
    picked: bool
    chars: int
    message: int


@dataclass
class Context:
    """What a conversation has been given, oldest first. It holds ids, never text."""

    session_id: str
    messages: int = 0
    attached: list[Attachment] = field(default_factory=list)
    lost: list[Attachment] = field(default_factory=list)
    """Compacted away, and not attached again yet."""
    server_slow: bool = False
    device_notes_shown: bool = False

    def held(self) -> Picks:
        return _as_picks(self.attached[-limits.EXCLUDED_IDS :])

    def add(self, recalled: Json, picked: Picks) -> None:
        picked_ids = {*picked.memory_ids, *picked.note_ids, *(a.id for a in self.lost if a.picked)}
        new = [
            Attachment(
                item["id"], _kind(item), item["id"] in picked_ids, item["chars"], self.messages
            )
            for item in recalled["items"]
        ]
        new += [
            Attachment(e["id"], "excerpt", False, 0, self.messages) for e in recalled["excerpts"]
        ]
        # The best last, since the last are the first to be attached again.
        self.attached += reversed(new)
        self.server_slow = recalled["status"] == "timed_out"
        self.lost = [a for a in self.lost if recalled["error"] and a.kind != "note"]
        self.device_notes_shown |= any(each.kind == "note" for each in new)

    def lose(self, up_to_message: float = math.inf) -> None:
        self.lost += [each for each in self.attached if each.message <= up_to_message]
        self.attached = [each for each in self.attached if each.message > up_to_message]

    def to_attach_again(self, chars: int, only_picked: bool) -> Picks:
        """What was picked, then the latest. Room is left for the pinned, which come unasked."""
        chars -= _FRAME_CHARS + sum(each.chars for each in self.lost if each.kind == "pinned")
        again = []
        for each in sorted(self.lost, key=lambda each: each.picked)[::-1]:
            wanted = each.picked or (each.kind in ("memory", "note") and not only_picked)
            if wanted and (each.picked or each.chars <= chars):
                chars -= each.chars
                again.append(each)
        return _as_picks(again)


def open_turn(session_id: str, folder: Path, text: str) -> Context:
    """Keep what the user said until the turn ends."""
    said = scrub(strip_block(clean(text))) if settings.hands_over() else ""
    scope_id = settings.scope_of(folder)
    with changing(_file(session_id)) as conversation:
        conversation["messages"] = _messages(conversation) + 1
        conversation["session_id"] = storable(session_id)
        # An interrupted turn has no stop, so its message joins the next.
        if (turn := conversation.get("turn")) and turn["scope_id"] != scope_id:
            _spool(conversation, "")
        if said.strip():
            turn = conversation.setdefault("turn", {"id": uuid4().hex, "said": []})
            turn["said"] = list(dict.fromkeys([*turn["said"], said]))
            turn |= {"scope_id": scope_id, "folder": str(folder), "at": local_now()}
    return _context(session_id, conversation)


def read_context(session_id: str) -> Context:
    return _context(session_id, read_state(_file(session_id)))


def keep_context(context: Context) -> None:
    with changing(_file(context.session_id)) as conversation:
        conversation |= asdict(context)


def has_open_turn(session_id: str) -> bool:
    return "turn" in read_state(_file(session_id))


def close_turn(session_id: str, reply: str) -> None:
    if _file(session_id).exists():
        with changing(_file(session_id)) as conversation:
            _spool(conversation, reply)


def discard(session_id: str) -> bool:
    """Its open turn and those that wait here. Whether there were any."""
    unsent = spool.of_session(session_id)
    spool.discard(unsent)
    if "turn" not in read_state(_file(session_id)):
        return bool(unsent)
    with changing(_file(session_id)) as conversation:
        conversation.pop("turn", None)
    return True


def sweep() -> None:
    """Spool the turns of agents that died before their stop, and drop old records."""
    for path in _folder().glob("*.json"):
        idle = time.time() - path.stat().st_mtime
        if idle > _KEPT_SECONDS:
            path.unlink(missing_ok=True)
        elif idle > _ABANDONED_SECONDS and "turn" in read_state(path):
            with changing(path) as conversation:
                _spool(conversation, "")


def _context(session_id: str, stored: Json) -> Context:
    return Context(
        storable(session_id),
        _messages(stored),
        [Attachment(**each) for each in stored.get("attached", [])],
        [Attachment(**each) for each in stored.get("lost", [])],
        stored.get("server_slow", False),
        stored.get("device_notes_shown", False),
    )


def _messages(stored: Json) -> int:
    """Release 0.1.0 did not count them."""
    return int(stored.get("messages", 1 if stored else 0))


def _kind(item: Json) -> Literal["pinned", "memory", "note"]:
    if item["scope_id"] is None:
        return "note"
    return "pinned" if item.get("standing") else "memory"


def _as_picks(attachments: list[Attachment]) -> Picks:
    return Picks(
        [each.id for each in attachments if each.kind != "note"],
        [each.id for each in attachments if each.kind == "note"],
    )


def _spool(conversation: Json, reply: str) -> None:
    if not (turn := conversation.pop("turn", None)):
        return
    # It may have been switched off during this very turn.
    if "folder" in turn and settings.is_off(Path(turn["folder"])):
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


def storable(session_id: str) -> str:
    """An id that the server takes."""
    fits = 0 < len(clean(session_id).strip()) <= limits.NAME_CHARS
    return session_id if fits else digest(session_id)


def _folder() -> Path:
    return state_dir() / "conversations"


def _file(session_id: str) -> Path:
    return _folder() / f"{digest(storable(session_id))}.json"
