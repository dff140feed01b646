"""A memory as mem0's `get_all` gives it."""

from typing import Any

from app.services.transfer.readers.entry import Entry, Kind


def mem0_entry(place: str, fields: dict[str, Any]) -> Entry:
    categories = fields.get("categories")
    if isinstance(categories, str):
        # PowerShell joins them with spaces, and mem0's own hold none.
        categories = ",".join(categories.split())
    memory = {"text": fields["memory"], "tags": categories or fields.get("tags")}
    times = {key: fields.get(key) for key in ("createdat", "updatedat")}
    return Entry(Kind.MEM0, place, memory | times)
