"""Finding the memories that a caller names, to read or to change."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import bindparam
from sqlmodel import col, select

from app.db.database import Session, among
from app.db.tables import Memory, MemoryVersion
from app.errors import Conflict, Forbidden, NotFound, StaleVersion
from app.schemas import memories as schemas
from app.services.access import Access, Caller
from app.services.memories.content import Content, text_hash
from app.services.memories.writes import lock_scopes
from app.vocabulary import MemoryStatus, ScopeKind

_TWIN = select(Memory).where(
    col(Memory.scope_id) == bindparam("scope_id"), col(Memory.text_hash) == bindparam("hash")
)


def permissions(access: Access, scope_id: UUID) -> dict[str, Any]:
    grant = access.grants[scope_id]
    if access.is_private(grant):
        editors = schemas.Editors.OWNER
    elif grant.kind is ScopeKind.ORGANIZATION:
        editors = schemas.Editors.ORGANIZATION_EDITORS
    else:
        editors = schemas.Editors.PROJECT_EDITORS
    return {"writable": grant.writable, "editable_by": editors}


def present(caller: Caller, memory: Memory) -> schemas.Memory:
    return schemas.Memory(
        **memory.model_dump() | Content.of(memory).values(),
        **permissions(caller.access, memory.scope_id),
    )


async def get(session: Session, caller: Caller, memory_id: UUID) -> schemas.Memory:
    return present(caller, await readable(session, caller, memory_id))


async def readable(session: Session, caller: Caller, memory_id: UUID) -> Memory:
    return (await _all_readable(session, caller, [memory_id]))[0]


async def lock_one(
    session: Session,
    caller: Caller,
    memory_id: UUID,
    expected_version: int | None = None,
    *,
    with_parent: bool = False,
) -> Memory:
    (memory,) = await lock_all(session, caller, [memory_id], with_parents=with_parent)
    if expected_version not in (None, memory.version):
        raise StaleVersion(
            f"Someone changed this memory meanwhile; it is now at version {memory.version}.",
            version=memory.version,
        )
    return memory


async def lock_all(
    session: Session, caller: Caller, memory_ids: Sequence[UUID], *, with_parents: bool = False
) -> list[Memory]:
    """Writable memories as they stand once their scopes are locked."""
    locked: set[UUID] = set()
    while True:
        memories = await _all_readable(session, caller, memory_ids)
        if at_fault := [m.id for m in memories if not caller.access.may_write(m.scope_id)]:
            raise Forbidden(
                "You may read this memory but not change it.",
                reason="read_only_scope",
                ids=at_fault,
            )
        grants = [caller.access.grants[memory.scope_id] for memory in memories]
        needed = {grant.id for grant in grants}
        if with_parents:
            needed |= {grant.parent_id for grant in grants if grant.parent_id}
        # A second round takes place only if one was promoted while we waited.
        if needed <= locked:
            return memories
        locked |= (await lock_scopes(session, needed - locked)).keys()


def require_active(memories: Sequence[Memory]) -> None:
    if at_fault := [memory.id for memory in memories if memory.status is not MemoryStatus.ACTIVE]:
        raise Conflict(
            "This memory is forgotten. Restore it first.", code="forgotten", ids=at_fault
        )


async def twin(session: Session, scope_id: UUID, text: str) -> Memory | None:
    """The scope's memory, active or forgotten, of the same text."""
    return await session.scalar(_TWIN, {"scope_id": scope_id, "hash": text_hash(text)})


async def hashes_once_forgotten(
    session: Session, scope_id: UUID, only: bytes | None = None
) -> set[bytes]:
    """Of every text that the scope's forgotten memories have ever had."""
    query = select(MemoryVersion.text_hash).join(Memory)
    query = query.where(Memory.scope_id == scope_id, Memory.status == MemoryStatus.FORGOTTEN)
    return set(
        await session.scalars(query.where(MemoryVersion.text_hash == only) if only else query)
    )


def twin_conflict(existing: Memory, **facts: Any) -> Conflict:
    forgotten = existing.status is MemoryStatus.FORGOTTEN
    return Conflict(
        f"The {'forgotten ' if forgotten else ''}memory {existing.id} says the same.",
        code="duplicate",
        memory_id=existing.id,
        **facts,
    )


async def _all_readable(
    session: Session, caller: Caller, memory_ids: Sequence[UUID]
) -> list[Memory]:
    query = select(Memory).where(
        col(Memory.id).in_(memory_ids), among(Memory.scope_id, caller.access.readable_ids)
    )
    rows = await session.scalars(query.execution_options(populate_existing=True))
    found = {memory.id: memory for memory in rows}
    distinct = list(dict.fromkeys(memory_ids))
    if missing := [memory_id for memory_id in distinct if memory_id not in found]:
        raise NotFound("There is no such memory.", ids=missing)
    return [found[memory_id] for memory_id in distinct]
