"""Choosing the past turns that memory does not have yet, and handing them over."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from app.device import conversations, settings, turns
from app.device.chats.formats import Chat, PastTurn
from app.device.client import Client, Json
from app.device.errors import DeviceError, Refused
from app.device.files import digest, state_dir
from app.text.normalize import canonical

# A hook's clock and the transcript's differ by the time that the hook took.
_SAME_MOMENT = timedelta(seconds=30)
_MAY_STILL_RUN = timedelta(hours=12)
_ERASED = "[erased]"
_BUSY = (429, 503)
_REFUSALS = (403, 404, 409, 413, 422)
_SCOPE_IS_GONE = "Their folder's scope is gone, or closed to you. See `banz folders`."
_WAITS_SECONDS = (1, 2, 5, 10, 20, 30, 30)


class LeftOut(StrEnum):
    KNOWN = auto()
    ERASED = auto()
    FOLDER_OFF = auto()
    STILL_RUNNING = auto()
    TOO_OLD = auto()


class NewTurn(NamedTuple):
    chat: Chat
    turn: PastTurn
    scope_id: str | None
    messages: list[Json]


@dataclass
class Plan:
    new: list[NewTurn] = field(default_factory=list)
    """Oldest first, so that a later word on a matter is learned later."""
    left_out: Counter[LeftOut] = field(default_factory=Counter)


class Ledger:
    """The turns that this computer has imported for a user, as hashes of their ids.

    With it, a conversation that the user has erased since does not come back.
    """

    def __init__(self, client: Client) -> None:
        self._path = state_dir() / "imported-chats" / digest(client.get("/v1/me")["id"])
        self._known = set(self._path.read_text().split()) if self._path.exists() else set()

    def __contains__(self, turn: PastTurn) -> bool:
        return digest(turn.id) in self._known

    def add(self, turn: PastTurn) -> None:
        state_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path.parent.mkdir(exist_ok=True)
        with self._path.open("a") as file:
            print(digest(turn.id), file=file)


def plan(client: Client, chats: Iterable[Chat], since: datetime | None, *, again: bool) -> Plan:
    _require_switches_on(client)
    ledger = Ledger(client)
    on_server = {one["id"] for one in client.page("/v1/sessions")["items"]}
    is_off, scope_of = cache(settings.is_off), cache(settings.scope_of)
    planned = Plan()
    # A resumed conversation's file begins with a copy of the earlier one.
    seen: set[str] = set()
    worth_reading = (chat for chat in chats if chat.turns and not chat.left_out)
    for chat in sorted(worth_reading, key=lambda chat: chat.turns[-1].ended_at):
        chat.session_id = conversations.storable(chat.session_id or chat.turns[0].id)
        stored = chat.session_id in on_server
        held = _held_by_server(client, chat) if stored else set()
        context = conversations.read_context(chat.session_id)
        held_back = context.messages > 0 and not stored
        for turn in chat.turns:
            if turn.id in seen:
                continue
            seen.add(turn.id)
            folder = Path(turn.folder.replace("\0", "")) if turn.folder else None
            reasons = {
                LeftOut.KNOWN: turn.id in held,
                LeftOut.STILL_RUNNING: turn is chat.turns[-1] and _is_running(chat),
                LeftOut.ERASED: not again and (held_back or turn in ledger),
                LeftOut.FOLDER_OFF: folder and is_off(folder),
                LeftOut.TOO_OLD: since and turn.ended_at < since,
            }
            if reason := next((reason for reason, holds in reasons.items() if holds), None):
                planned.left_out[reason] += 1
            elif messages := _messages(turn, with_reply=not context.device_notes_shown):
                scope_id = scope_of(folder) if folder else None
                planned.new.append(NewTurn(chat, turn, scope_id, messages))
    planned.new.sort(key=lambda new: new.turn.ended_at)
    return planned


def send(client: Client, new: Sequence[NewTurn], progress: Callable[[int], None]) -> Counter[str]:
    """One at a time, as bulk turns, which yield to live ones. Gives the causes of any refusals."""
    ledger = Ledger(client)
    refusals: Counter[str] = Counter()
    for done, (chat, turn, scope_id, messages) in enumerate(new, start=1):
        body = {
            "session_id": chat.session_id,
            "turn_id": conversations.storable(turn.id),
            "messages": messages,
            "scope_id": scope_id,
            "ended_at": turn.ended_at.astimezone().isoformat(),
            "metadata": {"via": chat.tool},
            "bulk": True,
        }
        try:
            if _post_patiently(client, body)["job_id"] is None:
                raise _learning_is_off()
            ledger.add(turn)
        except Refused as error:
            if error.status not in _REFUSALS:
                raise
            is_scope = scope_id and error.status == 404
            refusals[_SCOPE_IS_GONE if is_scope else error.detail] += 1
        progress(done)
    return refusals


def _require_switches_on(client: Client) -> None:
    if not settings.hands_over():
        raise DeviceError("This computer hands no turns to memory. Switch hand_over on first.")
    if not client.get("/v1/settings")["learn_from_turns"]:
        raise _learning_is_off()


def _learning_is_off() -> DeviceError:
    return DeviceError("No turn is kept while the setting learn_from_turns is off.")


def _messages(turn: PastTurn, *, with_reply: bool = False) -> list[Json]:
    """Empty when nothing of the user's is left once it is fit to leave this computer."""
    said = [{"role": "user", "text": turn.asked}]
    if with_reply:
        said.append({"role": "assistant", "text": "\n\n".join(turn.replies)})
    kept = turns.fit_to_leave(said)
    return kept if kept and kept[0]["role"] == "user" else []


def _is_running(chat: Chat) -> bool:
    """Then the hooks hand its last turn over when that ends."""
    is_recent = datetime.now(UTC) - chat.turns[-1].ended_at < _MAY_STILL_RUN
    return is_recent and conversations.has_open_turn(chat.session_id)


def _held_by_server(client: Client, chat: Chat) -> set[str]:
    """Hooks give turns ids of their own, so theirs are told by their words, or else their time."""
    stored = client.page(f"/v1/sessions/{quote(chat.session_id, safe='')}/turns")["items"]
    unmatched = {conversations.storable(turn.id): turn for turn in chat.turns}
    from_hooks = [one for one in stored if unmatched.pop(one["turn_id"], None) is None]
    words = {key: _user_words(_messages(turn)) for key, turn in unmatched.items() if from_hooks}
    for one in from_hooks:
        at = datetime.fromisoformat(one["ended_at"])
        # An interrupted message is handed over together with the next.
        for said in _user_words(one["messages"] or []) or [_ERASED]:
            same = [key for key in unmatched if said in words[key]]
            near = [key for key in unmatched if _apart(unmatched[key], at) <= _SAME_MOMENT]
            if candidates := same or (near if _ERASED in said else []):
                del unmatched[min(candidates, key=lambda key: _apart(unmatched[key], at))]
    return {turn.id for turn in chat.turns} - {turn.id for turn in unmatched.values()}


def _user_words(messages: list[Json]) -> list[str]:
    return [canonical(message["text"]) for message in messages if message["role"] == "user"]


def _apart(turn: PastTurn, moment: datetime) -> timedelta:
    return max(turn.started_at - moment, moment - turn.ended_at, timedelta())


def _post_patiently(client: Client, body: Json) -> Json:
    for seconds in _WAITS_SECONDS:
        try:
            return client.call("POST", "/v1/turns", body)
        except Refused as error:
            if error.status not in _BUSY:
                raise
        time.sleep(seconds)
    return client.call("POST", "/v1/turns", body)
