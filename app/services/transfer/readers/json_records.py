"""Finding the records of a JSON file: in an array, under a known name, or one a line."""

from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

from app import limits
from app.schemas.transfer import FORMAT_VERSION
from app.services.transfer.readers.entry import (
    BadFile,
    Kind,
    PastLimit,
    Place,
    Section,
    keyword,
    too_many_entries,
)
from app.services.transfer.readers.json_stream import JsonStream, Size

# Windows PowerShell wraps an array as {"value": […], "Count": n}.
_LISTS = {"memories", "results", "files", "entities", "relations", "value", "items", "data"}
_SECTIONS = {keyword(section): section for section in Section}
_ONLY_IN_A_RECORD = {
    "text",
    "memory",
    "content",
    "observations",
    "entitytype",
    "from",
    "contentbase64",
}
_WRAPPERS_AT_MOST = 3
_LONGEST_FENCE = 8


class Record(NamedTuple):
    line: int
    value: Any
    section: Section = Section.MEMORIES


class Records:
    def __init__(self, stream: JsonStream) -> None:
        self._stream = stream
        self.beside: dict[str, Any] = {}
        """What stands beside the list of records, as far as the file has been read."""

    def __iter__(self) -> Iterator[Record]:
        for count, record in enumerate(self._all()):
            if count == limits.IMPORT_ENTRIES:
                raise too_many_entries()
            yield record

    def _all(self) -> Iterator[Record]:
        stream = self._stream
        one_a_line = False
        while (start := stream.peek()) and not self._closes_code_fence():
            if one_a_line:
                yield Record(stream.line, stream.value())
            elif start in "[{":
                one_a_line = yield from self._inside(_WRAPPERS_AT_MOST, Section.MEMORIES)
            else:
                raise stream.broken("More follows its end")
            stream.take(",")

    def _inside(self, wrappers_left: int, section: Section) -> Generator[Record, None, bool]:
        """Gives back whether the value was itself a record."""
        stream = self._stream
        if stream.peek() == "[":
            for _ in stream.items():
                stream.peek()
                yield Record(stream.line, stream.value(), section)
            return False

        line = stream.line
        fields: dict[str, Any] = {}
        holds_a_list = False
        size = Size()
        for count, key in enumerate(map(keyword, stream.keys())):
            if count == limits.ENTRY_NAMES:
                raise PastLimit(Place(line), "an object", limits.ENTRY_NAMES, "names")
            may_wrap = wrappers_left and _ONLY_IN_A_RECORD.isdisjoint(fields)
            if (key in _LISTS or key in _SECTIONS) and may_wrap and stream.peek() in ("[", "{"):
                holds_a_list, self.beside = True, fields
                # An object here is a list of one, as PowerShell writes it, or a wrapper.
                yield from self._inside(wrappers_left - 1, _SECTIONS.get(key, section))
            elif holds_a_list and stream.peek() == "[":
                stream.skip()
            else:
                fields[key] = stream.value(size)
        if holds_a_list:
            _check_version(fields)
        elif "format" in fields and _ONLY_IN_A_RECORD.isdisjoint(fields):
            raise BadFile(Place(line), 'there is no list named "memories".')
        else:
            yield Record(line, fields, section)
        return not holds_a_list

    def _closes_code_fence(self) -> bool:
        """As when the file was copied from a chat."""
        if self._stream.peek() != "`":
            return False
        for _ in range(_LONGEST_FENCE):
            self._stream.take("`")
        if self._stream.peek():
            raise self._stream.broken("More follows its end")
        return True


def _check_version(fields: dict[str, Any]) -> None:
    version = str(fields.get("version", FORMAT_VERSION)).strip().removesuffix(".0")
    ours = keyword(str(fields.get("format", Kind.EXPORT))) == keyword(Kind.EXPORT)
    if ours and version != str(FORMAT_VERSION):
        problem = f"This banz reads version {FORMAT_VERSION} of the format, and no other."
        raise BadFile(None, f"{problem} If a newer banz wrote the file, upgrade.", "newer_format")
