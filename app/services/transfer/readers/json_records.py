"""Finding the records of a JSON file: in an array, under a known name, or one a line."""

from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

from app import limits
from app.services.transfer.export import FORMAT_VERSION
from app.services.transfer.readers.entry import Kind, bad_file, keyword, too_many_entries
from app.services.transfer.readers.json_stream import JsonStream

# Windows PowerShell wraps an array as {"value": […], "Count": n}.
_LISTS = {"memories", "results", "files", "entities", "relations", "value", "items", "data"}
_ONLY_IN_A_RECORD = {"text", "memory", "observations", "entitytype", "from", "contentbase64"}
_WRAPPERS_AT_MOST = 3
_KEYS_AT_MOST = 1_000
_LONGEST_FENCE = 8


class Record(NamedTuple):
    line: int
    value: Any


def records(stream: JsonStream) -> Iterator[Record]:
    one_a_line = False
    while (start := stream.peek()) and not _closes_code_fence(stream):
        if one_a_line:
            yield Record(stream.line, stream.value())
        elif start in "[{":
            one_a_line = yield from _inside(stream, _WRAPPERS_AT_MOST)
        else:
            raise stream.broken("More follows its end")
        stream.take(",")


def _inside(stream: JsonStream, wrappers_left: int) -> Generator[Record, None, bool]:
    """Gives back whether the value was itself a record."""
    if stream.peek() == "[":
        for count, _ in enumerate(stream.items()):
            if count == limits.IMPORT_ENTRIES:
                raise too_many_entries()
            stream.peek()
            yield Record(stream.line, stream.value())
        return False

    line = stream.line
    fields: dict[str, Any] = {}
    holds_a_list = False
    for count, key in enumerate(map(keyword, stream.keys())):
        if count == _KEYS_AT_MOST:
            raise bad_file(f"Line {line}", f"an object may have at most {_KEYS_AT_MOST} names.")
        is_list = key in _LISTS and _ONLY_IN_A_RECORD.isdisjoint(fields)
        if is_list and wrappers_left and stream.peek() in ("[", "{"):
            holds_a_list = True
            # An object here is a list of one, as PowerShell writes it, or another wrapper.
            yield from _inside(stream, wrappers_left - 1)
        else:
            fields[key] = stream.value()
    if holds_a_list:
        _check_version(fields)
    elif "format" in fields and _ONLY_IN_A_RECORD.isdisjoint(fields):
        raise bad_file(f"Line {line}", 'there is no list named "memories".')
    else:
        yield Record(line, fields)
    return not holds_a_list


def _check_version(fields: dict[str, Any]) -> None:
    ours = keyword(str(fields.get("format", Kind.EXPORT))) == keyword(Kind.EXPORT)
    version = str(fields.get("version", FORMAT_VERSION)).strip().removesuffix(".0")
    if ours and version != str(FORMAT_VERSION):
        problem = f"This banz reads version {FORMAT_VERSION} of the format, and no other."
        raise bad_file(None, f"{problem} If a newer banz wrote the file, upgrade.")


def _closes_code_fence(stream: JsonStream) -> bool:
    """As when the file was copied from a chat."""
    if stream.peek() != "`":
        return False
    for _ in range(_LONGEST_FENCE):
        stream.take("`")
    if stream.peek():
        raise stream.broken("More follows its end")
    return True
