"""From an import file's bytes to its memories."""

import json
from typing import Any, NamedTuple

from pydantic import ValidationError

from app import limits
from app.errors import Invalid
from app.services.memories.drafts import Draft
from app.services.transfer.export import FORMAT, FORMAT_VERSION


class ImportFile(NamedTuple):
    format: str
    drafts: list[Draft]


def read_file(data: bytes) -> ImportFile:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise _bad(f"The file is not JSON: {error}.") from None
    if not isinstance(document, dict) or not isinstance(document.get("memories"), list):
        raise _bad('The file has no list named "memories".')
    if document.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise _bad("The file was written by a newer banz. Upgrade banz to import it.")
    entries = document["memories"]
    if len(entries) > limits.IMPORT_ENTRIES:
        raise _bad(f"An import may have at most {limits.IMPORT_ENTRIES} entries.")
    return ImportFile(FORMAT, [_draft(entry, n) for n, entry in enumerate(entries, start=1)])


def _draft(entry: Any, number: int) -> Draft:
    try:
        return Draft.model_validate(entry)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        raise _bad(f"Entry {number}: {field}: {first['msg']}.") from None


def _bad(detail: str) -> Invalid:
    return Invalid(detail, code="bad_file")
