"""A memory's history. A version is seen only by readers of the scope where it was written."""

from uuid import UUID

from sqlmodel import col, select

from app.db.database import Session, among
from app.db.tables import MemoryVersion, User
from app.errors import NotFound
from app.schemas import memories as schemas
from app.schemas.common import PageQuery, VersionNumber
from app.services.access import Caller
from app.services.memories import editing, lookup
from app.services.memories.content import Content
from app.services.paging import Order, paged
from app.vocabulary import VersionAction

_NEWEST_FIRST = Order([col(MemoryVersion.version)], tuple[VersionNumber], descending=True)


async def list_of(
    session: Session, caller: Caller, memory_id: UUID, asked: PageQuery
) -> schemas.VersionPage:
    await lookup.readable(session, caller, memory_id)
    query = (
        select(MemoryVersion, User.name)
        .outerjoin(User)
        .where(MemoryVersion.memory_id == memory_id)
        .where(among(MemoryVersion.scope_id, caller.access.readable_ids))
    )
    rows, page = await paged(session, query, _NEWEST_FIRST, asked)
    items = [
        schemas.Version(**version.model_dump() | Content.of(version).values(), actor_name=name)
        for version, name, *_ in rows
    ]
    return schemas.VersionPage(items=items, **page)


async def revert(
    session: Session, caller: Caller, memory_id: UUID, number: int, expected_version: int | None
) -> schemas.Memory:
    memory = await lookup.lock_one(session, caller, memory_id, expected_version)
    version = await session.get(MemoryVersion, (memory_id, number))
    if version is None or version.scope_id not in caller.access.grants:
        raise NotFound("There is no such version.")
    await editing.rewrite(session, caller, memory, Content.of(version), VersionAction.REVERTED)
    return lookup.present(caller, memory)
