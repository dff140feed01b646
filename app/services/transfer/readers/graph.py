"""The knowledge graph of the MCP reference memory server."""

from collections.abc import Iterator
from typing import Any

from app.services.transfer.readers.entry import Entry, Kind, bad_file, first_of, keyword


def is_graph_record(fields: dict[str, Any]) -> bool:
    named = keyword(str(fields.get("type"))) in ("entity", "relation")
    return named or not {"observations", "relationtype", "relationship"}.isdisjoint(fields)


def graph_entries(place: str, fields: dict[str, Any]) -> Iterator[Entry]:
    def word(*keys: str) -> str:
        value = first_of(fields, *keys)
        if not isinstance(value, str) or not value.strip():
            raise bad_file(place, f'"{keys[0]}" is missing, or is not text.')
        return value.strip()

    if {"name", "observations"}.isdisjoint(fields):
        # The later names are those of mem0's graph.
        relation = word("relationtype", "relationship").replace("_", " ")
        text = f"{word('from', 'source')} {relation} {word('to', 'target', 'destination')}"
        yield Entry(Kind.GRAPH, place, {"text": text})
        return

    name = word("name")
    observations = fields.get("observations") or []
    for observation in observations if isinstance(observations, list) else [observations]:
        if not isinstance(observation, str):
            raise bad_file(place, "an observation is not text.")
        if said := observation.strip():
            tags = [fields.get("entitytype")]
            yield Entry(Kind.GRAPH, place, {"text": f"{name}: {said}", "tags": tags})
