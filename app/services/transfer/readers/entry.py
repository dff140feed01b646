"""What every reader gives, and how it refuses."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from app import limits
from app.errors import Invalid
from app.text.normalize import fold

_NOT_A_LETTER = re.compile(r"[\W_]+")


class Kind(StrEnum):
    EXPORT = "banz-memory"
    FOLDER = "banz-notes"
    MEM0 = "mem0"
    GRAPH = "mcp-memory"
    NOTE = "note"
    LIST = "list"


class Entry(NamedTuple):
    """One memory as its file has it, not yet checked."""

    kind: Kind
    place: str
    fields: dict[str, Any]
    """Under the export format's names, as `keyword` spells them."""


def bad_file(place: str | None, problem: str) -> Invalid:
    return Invalid(f"{place}: {problem}" if place else problem, code="bad_file")


def too_many_entries() -> Invalid:
    return bad_file(
        None, f"An import may have at most {limits.IMPORT_ENTRIES} entries. Split the file."
    )


def text_too_long(place: str) -> Invalid:
    return bad_file(place, f"a text may have at most {limits.TEXT_CHARS} characters.")


def keyword(word: str) -> str:
    """`created_at`, `CreatedAt` and `Created at` are all `createdat`."""
    return _keyword(word[:100])


def keyed(record: dict[str, Any]) -> dict[str, Any]:
    return {keyword(key): value for key, value in record.items()}


def first_of(fields: dict[str, Any], *keys: str) -> Any:
    return next((fields[key] for key in keys if fields.get(key) not in (None, "")), None)


@lru_cache(maxsize=1_024)
def _keyword(word: str) -> str:
    return _NOT_A_LETTER.sub("", fold(word))
