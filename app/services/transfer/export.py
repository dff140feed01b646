"""The export file, written a page at a time."""

from collections import defaultdict
from collections.abc import AsyncIterator
from uuid import UUID

from pydantic_core import to_json

from app.db.database import Database
from app.db.tables import now
from app.services.memories.content import content_columns

FORMAT = "banz-memory"
FORMAT_VERSION = 1

_PAGE = 200
_MEMORIES = f"""
SELECT id, {content_columns("memories")}, status, created_at, updated_at FROM memories
WHERE scope_id = $1 AND number = ANY($2) ORDER BY number
"""
_VERSIONS = f"""
SELECT memory_id, version, {content_columns("v")}, status, action, reason, created_at
FROM memory_versions v WHERE memory_id = ANY($1) ORDER BY memory_id, version
"""


def file_name() -> str:
    return f"memories-{now().astimezone().date()}.json"


async def export_file(db: Database, scope_id: UUID) -> AsyncIterator[bytes]:
    """A memory a line. No connection is held while a slow client reads."""
    every = "SELECT array_agg(number ORDER BY number) FROM memories WHERE scope_id = $1"
    numbers = (await db.fetch(every, scope_id))[0][0] or []
    return _chunks(db, scope_id, numbers)


async def _chunks(db: Database, scope_id: UUID, numbers: list[int]) -> AsyncIterator[bytes]:
    head = {"format": FORMAT, "version": FORMAT_VERSION, "exported_at": now()}
    yield to_json(head).removesuffix(b"}") + b',"memories":['
    separator = b"\n"
    for start in range(0, len(numbers), _PAGE):
        if entries := await _entries(db, scope_id, numbers[start : start + _PAGE]):
            yield separator + b",\n".join(entries)
            separator = b",\n"
    yield b"\n]}\n"


async def _entries(db: Database, scope_id: UUID, numbers: list[int]) -> list[bytes]:
    memories = [dict(row) for row in await db.fetch(_MEMORIES, scope_id, numbers)]
    histories = defaultdict(list)
    for row in await db.fetch(_VERSIONS, [memory["id"] for memory in memories]):
        version = dict(row)
        histories[version.pop("memory_id")].append(version)
    for memory in memories:
        memory["versions"] = histories[memory.pop("id")]
    return [to_json(memory) for memory in memories]
