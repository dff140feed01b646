"""What every reader is told, what it gives, and how it refuses."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from app import limits
from app.errors import Invalid
from app.schemas.transfer import ImportNotice, ImportOptions
from app.text.normalize import fold

_NOT_A_LETTER = re.compile(r"[\W_]+")
_TAG_SEPARATOR = re.compile(r"[,，、;；]|(?:^|\s)#")
_NOTICES_LISTED = 100


class Kind(StrEnum):
    EXPORT = "banz-memory"
    FOLDER = "banz-notes"
    MEM0 = "mem0"
    OPENMEMORY = "openmemory"
    GRAPH = "mcp-memory"
    CSV = "csv"
    NOTE = "note"
    LIST = "list"
    LINES = "lines"
    MARKDOWN = "markdown"


class Section(StrEnum):
    """The lists of an export. Other files have only the first."""

    MEMORIES = "memories"
    PROJECTS = "personal_projects"
    PROJECT_MEMORIES = "project_memories"
    TURNS = "conversation_turns"


class Place(NamedTuple):
    line: int | None = None
    entry: int | None = None
    file: str | None = None

    def __str__(self) -> str:
        within = f"Entry {self.entry} (line {self.line})" if self.entry else f"Line {self.line}"
        return ": ".join(filter(None, [self.file, within if self.line else None]))


class Entry(NamedTuple):
    """One memory, project or turn as its file has it, not yet checked."""

    kind: Kind
    place: Place
    fields: dict[str, Any]
    """Under the export format's names, as `keyword` spells them."""
    section: Section = Section.MEMORIES


@dataclass
class Notices:
    listed: list[ImportNotice] = field(default_factory=list)
    total: int = 0

    def add(self, reason: str, message: str, place: Place | None = None, **params: Any) -> None:
        self.total += 1
        if self.total <= _NOTICES_LISTED:
            where = str(place or "") or None
            self.listed.append(
                ImportNotice(reason=reason, message=message, place=where, params=params)
            )


@dataclass
class Reading:
    """One pass over a file: what the user asked for, and what the preview should tell them."""

    options: ImportOptions
    split: Notices = field(default_factory=Notices)
    skipped: Notices = field(default_factory=Notices)
    warnings: Notices = field(default_factory=Notices)
    users: Counter[str] = field(default_factory=Counter)
    file: str | None = None
    """In a folder, the file that is being read."""
    files: int = 0
    lines: int = 0

    def count_file(self) -> None:
        self.files += 1
        if self.files > limits.IMPORT_FILES:
            raise too_many_files()

    def place(self, line: int | None = None, entry: int | None = None) -> Place:
        return Place(line, entry, self.file)

    def warn_once(self, reason: str, message: str, place: Place | None = None) -> None:
        if all(warning.reason != reason for warning in self.warnings.listed):
            self.warnings.add(reason, message, place)

    def note_split(self, place: Place, parts: int) -> None:
        message = f"Longer than {limits.TEXT_CHARS} characters, so it became {parts} memories."
        self.split.add("too_long", message, place, parts=parts, limit=limits.TEXT_CHARS)


class BadFile(Invalid):
    code = "bad_file"

    def __init__(
        self, place: Place | None, problem: str, reason: str | None = None, **params: Any
    ) -> None:
        self.place, self.problem = place or Place(), problem
        where = {name: value for name, value in self.place._asdict().items() if value}
        detail = f"{self.place}: {problem}" if where else problem[:1].upper() + problem[1:]
        super().__init__(detail, reason=reason, params=where | params)


class PastLimit(BadFile):
    """Even in a folder, whose other faulty files are skipped, this refuses the import."""

    def __init__(self, place: Place | None, whole: str, limit: int, unit: str) -> None:
        problem = f"{whole} may have at most {limit} {unit}."
        super().__init__(place, problem, "past_limit", limit=limit, unit=unit)


def too_many_entries() -> PastLimit:
    return PastLimit(None, "an import", limits.IMPORT_ENTRIES, "entries")


def too_many_files() -> PastLimit:
    return PastLimit(None, "a folder or an archive", limits.IMPORT_FILES, "files")


def keyword(word: str) -> str:
    """`created_at`, `CreatedAt` and `Created at` are all `createdat`."""
    return _keyword(word[:100])


def keyed(record: dict[str, Any]) -> dict[str, Any]:
    return {keyword(key): value for key, value in record.items()}


def first_of(fields: dict[str, Any], *keys: str) -> Any:
    return next((fields[key] for key in keys if fields.get(key) not in (None, "")), None)


def as_tags(value: Any) -> list[Any]:
    """From a list or from one text. What is neither text nor a number is left to be refused."""
    if isinstance(value, str):
        return [tag for part in _TAG_SEPARATOR.split(value, 1_000) if (tag := part.strip())]
    listed = value if isinstance(value, list) else [value]
    return [str(tag) if type(tag) is int else tag for tag in listed if tag is not None]


@lru_cache(maxsize=1_024)
def _keyword(word: str) -> str:
    return _NOT_A_LETTER.sub("", fold(word))
