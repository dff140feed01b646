"""A memory's fields on the command line. A new one gets a line in `_EDITABLE` and in `details`."""

import json
from collections.abc import Sequence
from typing import Any

import click

from app.cli.shared import names, options, output
from app.cli.shared.output import local_time
from app.device.client import Client, Json
from app.text.normalize import own_title

# Each reaches its command under the API's name for it, and is None when not given.
_EDITABLE = [
    options.words("--text", help="`-` reads standard input."),
    options.words("--title", help="Without one, it is the start of the text."),
    options.tags(help="Separated by commas. They replace its tags; an empty value clears them."),
    options.time("--said-at", "When it was said.  [default: now, for a new text]"),
    options.time("--expires-at", "When it stops being true, or `never`.", end=True, clears=True),
    click.option("--pinned/--no-pinned", default=None, help="Attach it to every task."),
    options.metadata("It replaces all that is there; an empty value clears it."),
]
editable = options.together(*_EDITABLE)
of_a_new_memory = options.together(
    options.loose_words, *_EDITABLE, options.scope("Where it belongs.  [default: personal]")
)
period = options.together(
    options.time("--since", "Only what was said then or later."),
    options.time("--until", "Only what was said then or earlier.", end=True),
)
filters = options.together(
    options.tags(help="Only what has any of these tags."),
    options.metadata("Only what has all of these values."),
    period,
)


def new_memory(client: Client, loose: Sequence[str], scope: str | None, **given: Any) -> Json:
    """The request's body, from the options `of_a_new_memory`."""
    text = options.text_of("--text", given["text"], loose)
    return given | {"text": text, "scope_id": names.Scopes(client).optional_id(scope)}


def details(memory: Json, scopes: names.Scopes) -> Json:
    """By label, all that is shown beside its text."""
    editors = memory["editable_by"].replace("_", " ")
    return {
        "Title": memory["title"],
        "ID": memory["id"],
        "Scope": scopes.path(memory["scope_id"]),
        "Status": memory["status"],
        "Tags": memory["tags"],
        "Pinned": memory.get("pinned") or None,
        "Said": local_time(memory.get("said_at")),
        "Expired" if memory.get("expired") else "Expires": local_time(memory.get("expires_at")),
        "Metadata": json.dumps(kept, ensure_ascii=False)
        if (kept := memory.get("metadata"))
        else None,
        "Editable by": editors if memory["writable"] else f"{editors} (read-only for you)",
        "Origin": memory["origin"],
        "Version": memory["version"],
        "Created": local_time(memory["created_at"]),
        "Updated": local_time(memory["updated_at"]),
    }


def summary(memory: Json) -> str:
    title = own_title(memory["title"], memory["text"])
    tags = "".join(f" #{tag}" for tag in memory.get("tags", []))
    marks = "".join(f"[{mark}] " for mark in ("pinned", "expired") if memory.get(mark))
    return f"{marks}{f'{title}: ' if title else ''}{memory['text']}{tags}"


def report(verb: str, memory: Json) -> str:
    return f"{verb} {output.short(memory['id'])}  {output.one_line(memory['title'])}"


def report_all(verb: str, memories: Sequence[Json]) -> None:
    """One memory is printed as itself, and several as `items`."""
    data = memories[0] if len(memories) == 1 else {"items": memories}
    output.answer(data, (report(verb, memory) for memory in memories))


def if_match(version: int | None) -> dict[str, str]:
    return {"If-Match": f'"{version}"'} if version else {}
