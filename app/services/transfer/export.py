"""The export file, written a page at a time and an entry a line."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from typing import Any
from uuid import UUID

from pydantic_core import to_json

from app import limits
from app.db.database import Database
from app.db.tables import now
from app.schemas.transfer import FORMAT_VERSION, ExportContents
from app.services.access import Caller
from app.services.memories.content import content_columns
from app.services.transfer import conversations
from app.services.transfer.projects import own_scope_ids
from app.services.transfer.readers.entry import Kind, Section
from app.services.transfer.readers.json_stream import values_in

Entries = AsyncIterator[list[dict[str, Any]]]

_PAGE = 200
_NUMBERS = "SELECT array_agg(number ORDER BY number) FROM memories WHERE scope_id = ANY($1)"
_MEMORIES = f"""
SELECT id, scope_id, {content_columns("memories")}, status, created_at, updated_at FROM memories
WHERE scope_id = ANY($1) AND number = ANY($2) ORDER BY number
"""
_VERSIONS = f"""
SELECT memory_id, version, {content_columns("v")}, status, action, reason, created_at
FROM memory_versions v WHERE memory_id = ANY($1) ORDER BY memory_id, version
"""
_PROJECTS = """
SELECT id, name, nullif(parent_id, root_id) AS project FROM scopes
WHERE id = ANY($1) AND kind <> 'personal' ORDER BY created_at, id
"""
_COUNTS = """
SELECT coalesce(sum(active_count + forgotten_count) FILTER (WHERE kind = 'personal'), 0),
    count(*) FILTER (WHERE kind = 'project')
FROM scopes WHERE id = ANY($1)
"""
# Left for the entry's own fields, beside its history.
_ROOM = 100_000


def file_name() -> str:
    return f"memories-{now().astimezone().date()}.json"


async def contents(db: Database, caller: Caller) -> ExportContents:
    ((memories, projects),) = await db.fetch(_COUNTS, own_scope_ids(caller))
    held = await conversations.count(db, caller)
    return ExportContents(memories=memories, projects=projects, conversations=held)


async def export_file(db: Database, caller: Caller, *, everything: bool) -> AsyncIterator[bytes]:
    """No connection is held while a slow client reads."""
    personal = [caller.access.personal_id]
    sections = {Section.MEMORIES: _memories(db, personal, await _numbers(db, personal))}
    if everything:
        projects = [dict(row) for row in await db.fetch(_PROJECTS, own_scope_ids(caller))]
        ids = [project["id"] for project in projects]
        sections |= {
            Section.PROJECTS: _at_once(projects),
            Section.PROJECT_MEMORIES: _memories(db, ids, await _numbers(db, ids), in_projects=True),
            Section.TURNS: conversations.exported(db, caller, set(ids)),
        }
    return _chunks(sections)


async def _chunks(sections: dict[Section, Entries]) -> AsyncIterator[bytes]:
    head = {"format": Kind.EXPORT, "version": FORMAT_VERSION, "exported_at": now()}
    yield to_json(head).removesuffix(b"}")
    for name, pages in sections.items():
        yield b",%b:[" % to_json(name)
        separator = b"\n"
        async for entries in pages:
            if entries:
                yield separator + b",\n".join(map(_line, entries))
                separator = b",\n"
        yield b"\n]"
    yield b"}\n"


async def _at_once(entries: list[dict[str, Any]]) -> Entries:
    yield entries


async def _numbers(db: Database, scope_ids: Sequence[UUID]) -> list[int]:
    return (await db.fetch(_NUMBERS, scope_ids))[0][0] or []


async def _memories(
    db: Database, scope_ids: Sequence[UUID], numbers: list[int], *, in_projects: bool = False
) -> Entries:
    for start in range(0, len(numbers), _PAGE):
        rows = await db.fetch(_MEMORIES, scope_ids, numbers[start : start + _PAGE])
        memories = [dict(row) for row in rows]
        histories = defaultdict(list)
        for row in await db.fetch(_VERSIONS, [memory["id"] for memory in memories]):
            version = dict(row)
            histories[version.pop("memory_id")].append(version)
        for memory in memories:
            scope_id = memory.pop("scope_id")
            if in_projects:
                memory["project"] = scope_id
            memory["versions"] = histories[memory.pop("id")]
        yield memories


def _line(entry: dict[str, Any]) -> bytes:
    """A history past the limits of an import loses its oldest versions, and says how many."""
    line = to_json(entry)
    fits = len(line) < min(limits.ENTRY_VALUES, limits.ENTRY_CHARS)
    if "versions" not in entry or (fits and len(entry["versions"]) <= limits.ENTRY_VERSIONS):
        return line
    kept, chars, values = 0, _ROOM, _ROOM
    for version in reversed(entry["versions"][-limits.ENTRY_VERSIONS :]):
        written = to_json(version).decode()
        chars += len(written) + 1
        values += values_in(written) + 1
        if chars > limits.ENTRY_CHARS or values > limits.ENTRY_VALUES:
            break
        kept += 1
    if left_out := len(entry["versions"]) - kept:
        return to_json(
            entry | {"versions": entry["versions"][left_out:], "versions_left_out": left_out}
        )
    return line
