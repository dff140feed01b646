"""Telling what kind of file some bytes are, and handing them to that kind's reader."""

import base64
import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, TextIO

from app import limits
from app.schemas.transfer import ImportFormat
from app.services.transfer.readers import archives, markers, notes, outline, tables
from app.services.transfer.readers.checking import checked
from app.services.transfer.readers.entry import (
    BadFile,
    Entry,
    Kind,
    PastLimit,
    Place,
    Reading,
    Section,
    keyed,
    too_many_entries,
)
from app.services.transfer.readers.json_records import Records
from app.services.transfer.readers.json_stream import JsonStream
from app.services.transfer.readers.records import RecordReader
from app.text.normalize import clean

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
_OF_MEMORIES = re.compile(
    r'(?i)"(?:text|memory|memories|observations|relation_?type)"\s*:|\A\[\s*"'
)
_FOLDER = re.compile(r'\s*+\{\s*+"(?:format"\s*+:\s*+"banz-notes|files)"')
_WORDS_AFTER_FENCE = re.compile(r"^```\s+\S", re.MULTILINE)
_LINK_TO_A_NOTE = re.compile(r"(?:^|[:：] ?)\[[^\]]*\]\((?!\w+://)[^)]*\.md\)")
_SUFFIXES = dict.fromkeys([".json", ".jsonl"], ImportFormat.JSON)
_SUFFIXES |= dict.fromkeys([".csv", ".tsv"], ImportFormat.CSV)
_OUTLINES: dict[ImportFormat | None, Kind] = {
    ImportFormat.MARKDOWN: Kind.MARKDOWN,
    ImportFormat.LINES: Kind.LINES,
}


def entries_of(data: bytes, reading: Reading) -> Iterator[Entry]:
    if not archives.is_zip(data):
        yield from _text_entries(data, reading, reading.options.name or "")
    elif (memories := archives.memories_file(data)) is not None:
        yield from _text_entries(memories, reading, archives.MEMORIES_FILE)
    else:
        for name, content in archives.note_files(data):
            yield from _folder_entries(name, content, reading)


def refuse_if_too_many(data: bytes, reading: Reading) -> None:
    """Counting costs a fraction of reading, so a file past a limit is refused soon."""
    _count(archives.memories_file(data) or b"" if archives.is_zip(data) else data, reading)


def _count(data: bytes, reading: Reading) -> None:
    with _opened(data) as text:
        head = text.read(_HEAD_CHARS)
        text.seek(0)
        may_be_json = _named_format(head, reading) in (None, ImportFormat.JSON)
        if may_be_json and (start := _json_start(head)) is not None:
            for _ in _records(text, start):
                pass
        else:
            outline.refuse_if_too_many(text, reading)


@contextmanager
def _opened(data: bytes) -> Iterator[TextIO]:
    encoding = json.detect_encoding(data)
    # Half an emoji passes, to be dropped as it is from any other input.
    with io.TextIOWrapper(io.BytesIO(data), encoding, errors="surrogatepass") as text:
        try:
            yield text
        except UnicodeError:
            raise _not_text(data, encoding) from None


def _text_entries(data: bytes, reading: Reading, name: str) -> Iterator[Entry]:
    with _opened(data) as text:
        head = text.read(_HEAD_CHARS)
        text.seek(0)
        if len(_CONTROL.findall(head)) > 1 + len(head) // 20 or _OTHER_DOCUMENT.match(head):
            raise BadFile(None, "this is not a file of plain text, Markdown or JSON.", "not_text")
        named = _named_format(head, reading) or _SUFFIXES.get(PurePosixPath(name).suffix.lower())
        if not data:
            raise _empty()
        start = _json_start(head) if named in (None, ImportFormat.JSON) else None
        if named is ImportFormat.NOTE or (not named and notes.START.match(head)):
            yield from notes.note_entries(text, reading)
        elif start is not None:
            yield from _json_entries(_records(text, start), reading)
        elif named is ImportFormat.JSON:
            problem = "this is not JSON. If it is a list or a document, name that format."
            raise BadFile(Place(1), problem, "broken_json")
        elif named in (None, ImportFormat.CSV) and (header := _header(head, name, bool(named))):
            yield from _at_least_one(tables.table_entries(text, header, reading))
        elif named is ImportFormat.CSV:
            problem = 'there is no header. Name the column of memories "text" in the first row.'
            raise BadFile(Place(1), problem, "no_header")
        else:
            kind = _OUTLINES.get(named, Kind.LIST)
            yield from _at_least_one(outline.outline_entries(text, kind, reading))


def _named_format(head: str, reading: Reading) -> ImportFormat | None:
    """A folder travels as JSON. Any other format that is named is that of its files."""
    if reading.file:
        return None if reading.options.format is ImportFormat.JSON else reading.options.format
    return ImportFormat.JSON if _FOLDER.match(head) else reading.options.format


def _header(head: str, name: str, surely_a_table: bool) -> tables.Header | None:
    is_markdown = name.lower().endswith((".md", ".markdown")) and not surely_a_table
    return None if is_markdown else tables.find_header(head, surely_a_table=surely_a_table)


def _json_start(head: str) -> int | None:
    """Under a title or in a fence, JSON may also be a sample in a document."""
    found = _JSON_START.match(head)
    if not found or markers.without_marker(found["title"] or ""):
        return None
    rest = head[found.end() :]
    is_sample = not _OF_MEMORIES.search(rest) or _WORDS_AFTER_FENCE.search(rest)
    return None if is_sample and found[0].strip("\ufeff \t\n") else found.end()


def _records(text: TextIO, start: int) -> Records:
    return Records(JsonStream(text, text.read(start).count("\n") + 1))


def _at_least_one(entries: Iterator[Entry]) -> Iterator[Entry]:
    if (first := next(entries, None)) is None:
        raise _empty()
    yield first
    yield from entries


def _json_entries(records: Records, reading: Reading) -> Iterator[Entry]:
    reader = RecordReader(reading)
    for number, (line, record, section) in enumerate(records, start=1):
        place = reading.place(line, number)
        if not isinstance(record, str | dict):
            raise BadFile(place, 'an entry is an object with a "text", or a text alone.')
        if len(record) > limits.ENTRY_NAMES and isinstance(record, dict):
            raise PastLimit(place, "an object", limits.ENTRY_NAMES, "names")
        fields = {"text": record} if isinstance(record, str) else keyed(record)
        if section is not Section.MEMORIES:
            yield Entry(Kind.EXPORT, place, fields, section)
        elif "contentbase64" in fields and not reading.file:
            name = clean(str(fields.get("name") or place))[: limits.FILE_NAME_CHARS]
            yield from _folder_entries(name, _decoded(name, fields["contentbase64"]), reading)
        else:
            yield from reader.entries(place, fields, records.beside)
    reader.warn_if_partial(records.beside)


def _decoded(name: str, content: Any) -> bytes:
    try:
        return base64.b64decode("".join(content.split()), validate=True)
    except (ValueError, AttributeError):
        raise BadFile(Place(file=name), "content_base64 is not Base64.") from None


def _folder_entries(name: str, data: bytes, reading: Reading) -> Iterator[Entry]:
    """One file of a folder. If it cannot be read, it is skipped whole and the rest go on."""
    reading.count_file()
    reading.file = name
    try:
        _count(data, reading)
        entries = list(islice(_text_entries(data, reading, name), limits.IMPORT_ENTRIES + 1))
        if len(entries) > limits.IMPORT_ENTRIES:
            raise too_many_entries()
        for entry in entries:
            checked(entry, Reading(reading.options))
    except PastLimit:
        raise
    except BadFile as fault:
        reason = fault.reason if fault.reason in ("empty", "template") else "unreadable"
        message = fault.problem[:1].upper() + fault.problem[1:]
        reading.skipped.add(reason, message, fault.place._replace(file=name))
        return
    finally:
        reading.file = None
    # Coding agents keep a table of contents beside their notes.
    is_index = name.rpartition("/")[2].lower() == "memory.md"
    for entry in entries:
        if not (is_index and _LINK_TO_A_NOTE.search(str(entry.fields.get("text")))):
            yield entry._replace(kind=Kind.FOLDER)


def _empty() -> BadFile:
    return BadFile(None, "the file is empty, or holds only headings.", "empty")


def _not_text(data: bytes, encoding: str) -> BadFile:
    place = None
    try:
        data.decode(encoding, "surrogatepass")
    except UnicodeDecodeError as error:
        place = Place(error.object.count(b"\n", 0, error.start) + 1)
    problem = "this is not text in UTF-8 or UTF-16. If it is text, save it as UTF-8."
    return BadFile(place, problem, "not_text")
