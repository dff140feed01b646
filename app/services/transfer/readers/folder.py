"""A folder of notes, which the CLI sends as one JSON file."""

import base64
import re
from collections.abc import Callable, Iterator
from typing import Any

from app.errors import Invalid
from app.services.transfer.readers.entry import Entry, Kind, bad_file
from app.text.normalize import clean

_NAME_CHARS = 300
_LINK_TO_A_NOTE = re.compile(r"\[[^\]]*\]\((?!\w+://)[^)]*\.md\)")


def file_entries(
    place: str, fields: dict[str, Any], read: Callable[[bytes], Iterator[Entry]]
) -> Iterator[Entry]:
    name = clean(str(fields.get("name") or place))[:_NAME_CHARS]
    try:
        data = base64.b64decode("".join(fields["contentbase64"].split()), validate=True)
    except (ValueError, AttributeError):
        raise bad_file(name, "content_base64 is not Base64.") from None
    # Coding agents keep a table of contents beside their notes.
    is_index = name.rpartition("/")[2].lower() == "memory.md"
    try:
        for entry in read(data):
            if not (is_index and _LINK_TO_A_NOTE.match(str(entry.fields.get("text")))):
                yield Entry(Kind.FOLDER, f"{name}: {entry.place}", entry.fields)
    except Invalid as error:
        raise bad_file(name, error.detail) from None
