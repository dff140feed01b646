"""Recall and search over the server's memories and this computer's notes together."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from app import limits
from app.device.client import Client, Deadline, Json
from app.device.errors import DeviceError, NotLoggedIn, Refused, ServerAway, TimedOut
from app.device.notes import Note, NoteHit, read_note, search_notes
from app.device.picks import NONE, Picks
from app.device.settings import account_settings, keep_account_settings
from app.device.times import local_now
from app.text import block
from app.text.normalize import clean
from app.text.secrets import scrub

DEVICE = "device"
"""A note's `scope_kind`. Its `scope_id` is null."""


def recall(
    query: str,
    *,
    scope_id: str | None = None,
    picks: Picks = NONE,
    exclude: Picks = NONE,
    max_chars: int | None = None,
    timeout_seconds: float | None = None,
    min_score: float | None = None,
    send_query: bool = True,
    **more: Any,
) -> Json:
    """The answer of `POST /v1/recall`, with device notes in the same block and budget.

    Without the server the notes still come, `status` is `timed_out` or `server_away`, and `error`
    says why. With `send_query` off, the server is asked only for what was picked. `exclude` is
    what the conversation has already, and `more` holds other fields of the request.
    """
    query = block.strip_block(clean(query))[: limits.QUERY_CHARS]
    settings = account_settings()
    longest = settings.recall_timeout_seconds
    deadline = Deadline(min(timeout_seconds or longest, longest))
    hits = note_hits(query, more)
    request = {
        "query": scrub(query)[: limits.QUERY_CHARS] if send_query else "",
        "scope_id": scope_id,
        "memory_ids": list(picks.memory_ids),
        "max_chars": max_chars,
        "min_score": min_score,
        "exclude_ids": list(exclude.memory_ids) or None,
        "asked_at": local_now(),
        **more,
    }
    if not send_query:
        request |= {"include_pinned": False, "session_id": None}
    answer: Json = {
        "status": "ok",
        "items": [],
        "excerpts": [],
        "skipped": [],
        "notes": [],
        "error": None,
    }
    try:
        if send_query or picks.memory_ids:
            answer |= deadline.run(lambda: _ask_server(request, deadline))
    except DeviceError as error:
        if not is_absence(error):
            raise
        status = "timed_out" if isinstance(error, TimedOut) else "server_away"
        answer |= {"status": status, "error": error.detail}

    settings = account_settings()
    notes = _picked_notes(picks, answer["skipped"])
    if settings.inject:
        notes += [
            _recalled(hit.note, hit.score, "matching_words")
            for hit in hits
            if hit.note.id not in (*picks.note_ids, *exclude.note_ids)
            and (hit.relevant if min_score is None else hit.score >= min_score)
        ]
    budget = answer.get("max_chars") or max_chars or settings.max_inject_chars
    # A server of release 0.1.0 ignores `exclude_ids`.
    memories = [item for item in answer["items"] if item["id"] not in exclude.memory_ids]
    return answer | _fill(_merged(memories, notes), answer, budget)


def search(
    query: str,
    *,
    scope_id: str | None = None,
    limit: int | None = None,
    send_query: bool = True,
    **filters: Any,
) -> Json:
    """The answer of `GET /v1/search`, with device notes unless a scope is given.

    Without the server, the notes that match still come, and `error` says why.
    """
    query = block.strip_block(clean(query))
    hits = [] if scope_id else note_hits(query, filters)
    answer: Json = {"items": [], "next_cursor": None, "notes": [], "error": None}
    asked = {"scope_id": scope_id, "limit": limit, "asked_at": local_now(), **filters}
    try:
        if send_query:
            with Client() as client:
                answer |= client.get("/v1/search", query=scrub(query), **asked)
                if hits:
                    limit = limit or client.get("/v1/settings")["search_limit"]
    except DeviceError as error:
        if not (hits and is_absence(error)):
            raise
        answer["error"] = error.detail
    items = _merged(answer["items"], [_as_memory(hit.note, hit.score) for hit in hits])[:limit]
    return answer | {"items": items, "total": len(items)}


def note_hits(query: str, filters: Json) -> list[NoteHit]:
    """A note has no tags or metadata, and counts as said when its file last changed."""
    if filters.get("tags") or filters.get("metadata"):
        return []
    since, until = (
        datetime.fromisoformat(at) if (at := filters.get(name)) else None
        for name in ("since", "until")
    )
    return [
        hit
        for hit in search_notes(query)
        if (since or hit.note.updated_at) <= hit.note.updated_at <= (until or hit.note.updated_at)
    ]


def is_absence(error: DeviceError) -> bool:
    """The server is not there for us now, as opposed to refusing this one request."""
    if isinstance(error, Refused):
        return error.status in (401, 429) or error.status >= 500
    return isinstance(error, ServerAway | NotLoggedIn)


def _ask_server(request: Json, deadline: Deadline) -> Json:
    with Client() as client:
        with suppress(Refused):
            keep_account_settings(client.call("GET", "/v1/settings", timeout=deadline.seconds))
        request = request | {"timeout_ms": max(1, int(deadline.left * 1000))}
        answer = client.call("POST", "/v1/recall", request, timeout=deadline.seconds)
    if answer["status"] == "timed_out":
        raise TimedOut(f"Recall was not ready within {deadline.seconds:.3g} seconds.")
    return answer


def _picked_notes(picks: Picks, skipped: list[Json]) -> list[Json]:
    found = []
    for note_id in dict.fromkeys(picks.note_ids):
        try:
            found.append(_recalled(read_note(note_id), 1.0, "hand_picked"))
        except DeviceError:
            skipped.append({"id": note_id, "reason": "not_found"})
    return found


def _as_memory(note: Note, score: float) -> Json:
    return note.as_json() | {"scope_id": None, "scope_kind": DEVICE, "tags": [], "score": score}


def _recalled(note: Note, score: float, reason: str) -> Json:
    return _as_memory(note, score) | {"reason": reason}


def _merged(memories: list[Json], notes: list[Json]) -> list[Json]:
    """Hand-picked first, then pinned, then by score. The server's own order stands."""

    def rank(item: Json) -> tuple[bool, bool, float]:
        standing = bool(item.get("standing"))
        return item.get("reason") == "hand_picked" and not standing, standing, item["score"]

    merged, waiting = [], list(notes)
    for memory in memories:
        while waiting and rank(waiting[0]) > rank(memory):
            merged.append(waiting.pop(0))
        merged.append(memory)
    return merged + waiting


def _fill(ranked: list[Json], answer: Json, max_chars: int) -> Json:
    items, skipped, budget = [], list(answer["skipped"]), block.Budget(max_chars)
    for item in ranked:
        if budget.take(entry := block.memory_entry(item)):
            items.append(item | {"chars": len(entry.lines)})
        else:
            skipped.append({"id": item["id"], "reason": "over_budget"})
    excerpts = [one for one in answer["excerpts"] if budget.take(block.excerpt_entry(one))]
    filled = {"items": items, "excerpts": excerpts, "skipped": skipped}
    return filled | {"prompt": budget.prompt, "max_chars": max_chars}
