"""Telling what kind of file some bytes are, and handing them to that kind's reader."""

import io
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, TextIO

from app import limits
from app.errors import Invalid
from app.services.transfer.readers import folder, graph, lists, markers, mem0, notes
from app.services.transfer.readers.entry import Entry, Kind, bad_file, keyed, too_many_entries
from app.services.transfer.readers.json_records import records
from app.services.transfer.readers.json_stream import JsonStream

_HEAD_CHARS = 8_192
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_OTHER_DOCUMENT = re.compile(r"\s*+(?:%PDF-|\{\\rtf|<\?xml|<!doctype|<html)", re.IGNORECASE)
_COMMENTS = r"(?:[\s\ufeff]*+(?://|#|```).*+\n)*+[\s\ufeff]*+"
_TITLE = r"""(?P<title>[^\[{"\n][^{"\n]{,200}+)\n"""
_OBJECT = r"""\{(?:[^\S\n]*\n|\s*+(?:["'“}/]|\w+\s*+:|\Z))"""
# "[x] done", "[1] first" and "[2026-03-02] said" start lists.
_FIRST_ELEMENT = r"""[{"']|\[\s*+[\[\]{"]|(?:-?\d+|null|true|false)?\s*+(?:,|\]?\s*+\Z)"""
_ARRAY = rf"\[(?:[^\S\n]*\n|\s*+(?:{_FIRST_ELEMENT}))"
_JSON_START = re.compile(f"{_COMMENTS}(?:{_TITLE}{_COMMENTS})?(?={_OBJECT}|{_ARRAY})")


def entries_of(data: bytes, *, in_folder: bool = False) -> Iterator[Entry]:
    encoding = json.detect_encoding(data)
    # Half an emoji passes, to be dropped as it is from any other input.
    with io.TextIOWrapper(io.BytesIO(data), encoding, errors="surrogatepass") as text:
        try:
            yield from _read(text, in_folder)
        except UnicodeError:
            raise _not_text(data, encoding) from None


def _read(text: TextIO, in_folder: bool) -> Iterator[Entry]:
    head = text.read(_HEAD_CHARS)
    text.seek(0)
    if len(_CONTROL.findall(head)) > 1 + len(head) // 20 or _OTHER_DOCUMENT.match(head):
        raise bad_file(None, "This is not a file of plain text, Markdown or JSON.")
    if notes.START.match(head):
        yield notes.note_entry(text)
    elif (start := _JSON_START.match(head)) and not markers.without_marker(start["title"] or ""):
        skipped = text.read(start.end())
        yield from _json_entries(JsonStream(text, skipped.count("\n") + 1), in_folder)
    else:
        entries = lists.list_entries(text)
        if first := next(entries, None):
            yield first
            yield from entries
        elif not in_folder:
            raise bad_file(None, "The file is empty, or holds only headings.")


def _json_entries(stream: JsonStream, in_folder: bool) -> Iterator[Entry]:
    for number, (line, record) in enumerate(records(stream), start=1):
        if number > limits.IMPORT_ENTRIES:
            raise too_many_entries()
        yield from _record_entries(f"Entry {number} (line {line})", record, in_folder)


def _record_entries(place: str, record: Any, in_folder: bool) -> Iterator[Entry]:
    if not isinstance(record, str | dict):
        raise bad_file(place, 'an entry is an object with a "text", or a text alone.')
    fields = {"text": record} if isinstance(record, str) else keyed(record)
    if "text" in fields:
        yield Entry(Kind.EXPORT, place, fields)
    elif "memory" in fields:
        yield mem0.mem0_entry(place, fields)
    elif "contentbase64" in fields and not in_folder:
        yield from folder.file_entries(place, fields, partial(entries_of, in_folder=True))
    elif graph.is_graph_record(fields):
        yield from graph.graph_entries(place, fields)
    else:
        raise bad_file(place, 'it has no "text" (or "memory"), and no list named "memories".')


def _not_text(data: bytes, encoding: str) -> Invalid:
    place = None
    try:
        data.decode(encoding, "surrogatepass")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        place = f"Line {line}"
    return bad_file(place, "this is not text in UTF-8 or UTF-16. If it is text, save it as UTF-8.")
