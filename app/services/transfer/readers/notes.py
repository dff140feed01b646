"""One memory a file, with YAML front matter."""

import json
import re
from typing import Any, TextIO

import yaml

from app import limits
from app.services.transfer.readers.entry import (
    Entry,
    Kind,
    bad_file,
    first_of,
    keyed,
    text_too_long,
)
from app.services.transfer.readers.tags import as_tags
from app.text.normalize import clean

START = re.compile(r"\s*+---[^\S\n]*\n(?:\s*+#.*\n)*+\s*+[\"']?\w[\w -]{,30}[\"']?:(?:\s|$)")

_NOTE_CHARS = 3 * limits.TEXT_CHARS
_PARTS = re.compile(
    r"(\s*+---[^\S\n]*\n)(.*?)^(?:---|\.\.\.)[^\S\n]*$(.*)", re.DOTALL | re.MULTILINE
)
# Agents write these unquoted, though YAML would stop at a ": " or " #" in them.
_UNQUOTED_PROSE = re.compile(
    r"^((?:name|title|description): ++)([^\"'>|\n].*+)$(?!\n[ \t]+\S)", re.IGNORECASE | re.MULTILINE
)


def note_entry(text: TextIO) -> Entry:
    note = text.read(_NOTE_CHARS)
    if len(note) == _NOTE_CHARS:
        raise text_too_long("The note")
    parts = _PARTS.match(clean(note))
    if not parts:
        raise bad_file("Line 1", 'the front matter has no closing line "---".')
    opening, front_matter, body = parts.groups()
    fields = _load(front_matter, first_line=opening.count("\n") + 1)
    if isinstance(nested := fields.get("metadata"), dict):
        fields = keyed(nested) | fields

    title, description = first_of(fields, "title", "name"), fields.get("description")
    body = "\n".join(line.rstrip() for line in body.split("\n")).strip("\n")
    memory = {
        "title": title,
        "text": body or description,
        "tags": as_tags(fields.get("tags")) + as_tags(fields.get("type")),
        "createdat": first_of(fields, "createdat", "created", "date"),
        "updatedat": first_of(fields, "updatedat", "updated", "modified", "lastmod"),
    }
    if body and description:
        # A memory has no summary, so its history keeps this one.
        memory["versions"] = [memory | {"reason": description}]
    return Entry(Kind.NOTE, "The note", memory)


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
        raise bad_file(f"Line {line}", f"the front matter is not YAML: {cause}.") from None
    if not isinstance(fields, dict):
        raise bad_file(f"Line {first_line}", 'the front matter is not lines of "name: value".')
    return keyed(fields)
