"""One memory a file, with YAML front matter."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any, TextIO

import yaml

from app import limits
from app.services.transfer.readers.entry import (
    BadFile,
    Entry,
    Kind,
    Place,
    Reading,
    as_tags,
    first_of,
    keyed,
)
from app.services.transfer.readers.splitting import sections
from app.text.normalize import clean

START = re.compile(
    r"\s*+---[^\S\n]*\n(?:\s*+#.*\n)*+\s*+(?:[\"']?\w[\w -]{,30}[\"']?:(?:\s|$)|<%|\{\{)"
)

_PLACEHOLDER = re.compile(
    r"""(?:^|:)[\s"'\[-]*+(?:\{\{|<%)|\{\{(?:date|time|title)\b""", re.MULTILINE
)
_PARTS = re.compile(
    r"(\s*+---[^\S\n]*\n)(.*?)^(?:---|\.\.\.)[^\S\n]*$(.*)", re.DOTALL | re.MULTILINE
)
# Agents write these unquoted, though YAML would stop at a ": " or " #" in them.
_UNQUOTED_PROSE = re.compile(
    r"^((?:name|title|description): ++)([^\"'>|\n].*+)$(?!\n[ \t]+\S)", re.IGNORECASE | re.MULTILINE
)


def note_entries(text: TextIO, reading: Reading) -> Iterator[Entry]:
    note = clean(text.read(limits.NOTE_CHARS))
    if text.read(1):
        raise BadFile(None, f"a note may have at most {limits.NOTE_CHARS} characters.")
    fields, body = _parts(note) if START.match(note) else ({}, note)
    if isinstance(nested := fields.get("metadata"), dict):
        fields = keyed(nested) | fields
    title, description = first_of(fields, "title", "name"), fields.get("description")
    body = "\n".join(line.rstrip() for line in body.split("\n")).strip("\n")
    if not (body or description):
        raise BadFile(None, "the note is empty, or holds only properties.", "empty")
    memory = {
        "title": title,
        "text": body or description,
        "tags": as_tags(fields.get("tags")) + as_tags(fields.get("type")),
        "createdat": first_of(fields, "createdat", "created", "date"),
        "updatedat": first_of(fields, "updatedat", "updated", "modified", "lastmod"),
        "pinned": fields.get("pinned"),
        "expiresat": first_of(fields, "expiresat", "expires"),
    }
    parts = [memory] if len(body) <= limits.TEXT_CHARS else _split(memory, reading)
    for part in parts:
        if body and description:
            # A memory has no summary, so its history keeps this one.
            reason = description[: limits.REASON_CHARS] if isinstance(description, str) else None
            part["versions"] = [part | {"reason": reason}]
        yield Entry(Kind.NOTE, reading.place(1), part)


def _split(memory: dict[str, Any], reading: Reading) -> list[dict[str, Any]]:
    file = PurePosixPath(reading.file or reading.options.name or "")
    name = memory["title"] if isinstance(memory["title"], str) else file.stem
    parts = []
    for headings, text in sections(memory["text"]):
        title = " › ".join(dict.fromkeys(filter(None, [name, *headings])))
        parts.append(memory | {"title": title[-limits.TITLE_CHARS :], "text": text})
    reading.note_split(reading.place(), len(parts))
    return parts


def _parts(note: str) -> tuple[dict[str, Any], str]:
    parts = _PARTS.match(note)
    if not parts:
        raise BadFile(Place(1), 'the front matter has no closing line "---".')
    opening, front_matter, body = parts.groups()
    if len(front_matter) > limits.FRONT_MATTER_CHARS:
        problem = f"front matter may have at most {limits.FRONT_MATTER_CHARS} characters."
        raise BadFile(Place(1), problem)
    if _PLACEHOLDER.search(front_matter):
        raise BadFile(None, "this is a template: its front matter has placeholders.", "template")
    return _load(front_matter, first_line=opening.count("\n") + 1), body


def _load(front_matter: str, first_line: int) -> dict[str, Any]:
    quoted = _UNQUOTED_PROSE.sub(
        lambda line: line[1] + json.dumps(line[2].strip(), ensure_ascii=False), front_matter
    )
    try:
        # This loader leaves every value as text: `no` is not false, nor 1.10 a number.
        fields = yaml.load(quoted, Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = clean(getattr(error, "problem", None) or "it cannot be read")
        line = first_line + (mark.line if mark else 0)
        raise BadFile(Place(line), f"the front matter is not YAML: {cause}.") from None
    if not isinstance(fields, dict):
        raise BadFile(Place(first_line), 'the front matter is not lines of "name: value".')
    return keyed(fields)
