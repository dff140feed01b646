"""The records of JSON files and tables: ours, mem0's, OpenMemory's, and the MCP server's graph."""

from collections.abc import Iterator
from typing import Any

from app import limits
from app.schemas.transfer import EVERY_USER
from app.services.transfer.readers.entry import (
    BadFile,
    Entry,
    Kind,
    Place,
    Reading,
    first_of,
    keyword,
)
from app.text.normalize import clean

# mem0's `get_all` gives 20 unless told otherwise; its earlier releases gave 100.
_MEM0_DEFAULT_CAPS = (20, 100)
_SET_ASIDE = ("archived", "paused")


class RecordReader:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._mem0_count = 0
        self._category_names: dict[str, Any] | None = None

    def entries(
        self, place: Place, fields: dict[str, Any], beside: dict[str, Any]
    ) -> Iterator[Entry]:
        if "text" in fields and not _is_openmemory_state(fields.get("state")):
            yield Entry(Kind.EXPORT, place, fields)
        elif "memory" in fields:
            self._mem0_count += 1
            yield from self._of_mem0(Kind.MEM0, place, fields, beside)
        elif "text" in fields or ("content" in fields and "role" not in fields):
            yield from self._of_mem0(Kind.OPENMEMORY, place, fields, beside)
        elif _is_graph_record(fields):
            yield from _graph_entries(place, fields)
        elif not {"mapping", "chatmessages", "parentuuid"}.isdisjoint(fields):
            problem = "this is a conversation. Read it with `banz memory import-chats`."
            raise BadFile(place, problem, "conversations")
        else:
            raise BadFile(place, 'it has no "text" (or "memory"), and no list named "memories".')

    def warn_if_partial(self, beside: dict[str, Any]) -> None:
        pages = beside.get("pages")
        if beside.get("next") or beside.get("previous") or (isinstance(pages, int) and pages > 1):
            message = "This is one page of several. Export and import the other pages too."
            self._reading.warnings.add("next_page", message)
        elif (count := self._mem0_count) in _MEM0_DEFAULT_CAPS and beside.get("count") != count:
            message = f"The file may be partial: mem0 stops at {count} memories by default."
            advice = "Export it again with a higher top_k or limit."
            self._reading.warnings.add("default_cap", f"{message} {advice}", count=count)

    def _of_mem0(
        self, kind: Kind, place: Place, fields: dict[str, Any], beside: dict[str, Any]
    ) -> Iterator[Entry]:
        """OpenMemory is mem0's own app, and adds a state."""
        if not is_chosen_users(fields, self._reading):
            return
        state = keyword(str(fields.get("state")))
        if state == "deleted":
            self._reading.skipped.add("deleted", "It was deleted.", place)
            return
        categories = fields.get("categories")
        if isinstance(categories, str) and kind is Kind.MEM0:
            # PowerShell joins them with spaces, and mem0's own hold none.
            categories = ",".join(categories.split())
        memory = {
            "text": fields.get("memory", fields.get("text", fields.get("content"))),
            "tags": categories or self._named_categories(fields, beside) or fields.get("tags"),
            "status": "forgotten" if state in _SET_ASIDE else None,
            "expiresat": first_of(fields, "expiresat", "expirationdate"),
        }
        kept = {key: fields.get(key) for key in ("title", "createdat", "updatedat", "metadata")}
        yield Entry(kind, place, memory | kept)

    def _named_categories(self, fields: dict[str, Any], beside: dict[str, Any]) -> list[Any]:
        ids, listed = fields.get("categoryids"), beside.get("categories")
        if not (isinstance(ids, list) and isinstance(listed, list)):
            return []
        if self._category_names is None:
            categories = (one for one in listed if isinstance(one, dict))
            self._category_names = {str(one.get("id")): one.get("name") for one in categories}
        return [self._category_names.get(str(one)) for one in ids[: limits.TAGS]]


def is_chosen_users(fields: dict[str, Any], reading: Reading) -> bool:
    """Counts whose memory it is. One that names nobody is taken."""
    if (owner := first_of(fields, "userid")) is None:
        return True
    name = clean(str(owner))[: limits.NAME_CHARS]
    reading.users[name] += 1
    return reading.options.user in (None, EVERY_USER, name)


def _is_openmemory_state(state: Any) -> bool:
    return state in ("deleted", *_SET_ASIDE)


def _is_graph_record(fields: dict[str, Any]) -> bool:
    named = keyword(str(fields.get("type"))) in ("entity", "relation")
    return named or not {"observations", "relationtype", "relationship"}.isdisjoint(fields)


def _graph_entries(place: Place, fields: dict[str, Any]) -> Iterator[Entry]:
    def word(*keys: str) -> str:
        value = first_of(fields, *keys)
        if not isinstance(value, str) or not value.strip():
            raise BadFile(place, f'"{keys[0]}" is missing, or is not text.')
        return value.strip()

    if {"name", "observations"}.isdisjoint(fields):
        # The later names are those of mem0's graph.
        relation = word("relationtype", "relationship").replace("_", " ")
        text = f"{word('from', 'source')} {relation} {word('to', 'target', 'destination')}"
        yield Entry(Kind.GRAPH, place, {"text": text})
        return

    name = word("name")
    observations = fields.get("observations") or []
    for observation in observations if isinstance(observations, list) else [observations]:
        if not isinstance(observation, str):
            raise BadFile(place, "an observation is not text.")
        if said := observation.strip():
            tags = [fields.get("entitytype")]
            yield Entry(Kind.GRAPH, place, {"text": f"{name}: {said}", "tags": tags})
