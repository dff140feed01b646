"""Pages of memories."""

from typing import Any

from sqlalchemy import ARRAY, Uuid, func, literal, true
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from app.db.database import Session, among
from app.db.tables import Memory, Scope, now
from app.schemas.memories import MemoryPage, MemoryQuery, MemorySort
from app.services.access import Caller
from app.services.memories.lookup import present
from app.services.paging import (
    Order,
    StoredNumber,
    StoredText,
    StoredTime,
    count,
    fetch_page,
    id_range,
)
from app.text.normalize import fold
from app.vocabulary import MemoryStatus


async def list_memories(session: Session, caller: Caller, asked: MemoryQuery) -> MemoryPage:
    scope_ids = caller.access.selected_ids(asked.scope_id)
    filters = _filters(asked)
    matching = select(Memory).where(Memory.status == asked.status, *filters)

    # A page from each scope's index, then the best of those: no scope is ever sorted whole.
    scopes = select(func.unnest(literal(scope_ids, ARRAY(Uuid))).label("id")).subquery()
    in_scope = matching.where(Memory.scope_id == scopes.c.id).correlate(scopes)
    best = aliased(Memory, _order(Memory, asked.sort).page_of(in_scope, asked).lateral())
    merged = select(best).select_from(scopes).join(best, true())
    rows, next_cursor = await fetch_page(session, merged, _order(best, asked.sort), asked)

    if filters:
        total = await count(session, matching.where(among(Memory.scope_id, scope_ids)))
    else:
        kept = Scope.active_count if asked.status is MemoryStatus.ACTIVE else Scope.forgotten_count
        summed = select(func.sum(kept)).where(among(Scope.id, scope_ids))
        total = int(await session.scalar(summed) or 0)
    items = [present(caller, row[0]) for row in rows]
    return MemoryPage(items=items, next_cursor=next_cursor, total=total)


def _filters(asked: MemoryQuery) -> list[Any]:
    filters: list[Any] = []
    if asked.q:
        filters.append(func.strpos(Memory.folded, fold(asked.q)) > 0)
    if asked.tag:
        filters.append(col(Memory.tags).op("@>", is_comparison=True)([asked.tag]))
    if asked.tags:
        filters.append(col(Memory.tags).op("&&", is_comparison=True)(asked.tags))
    if asked.metadata:
        filters.append(col(Memory.meta).contains(asked.metadata))
    if asked.since:
        filters.append(Memory.said_at >= asked.since)
    if asked.until:
        filters.append(Memory.said_at <= asked.until)
    if asked.pinned is not None:
        filters.append(Memory.pinned == asked.pinned)
    if asked.expired is not None:
        filters.append(func.coalesce(col(Memory.expires_at) <= now(), False) == asked.expired)
    if asked.id_prefix:
        filters.append(col(Memory.id).between(*id_range(asked.id_prefix)))
    return filters


def _order(table: type[Memory], sort: MemorySort) -> Order:
    if sort is MemorySort.TITLE:
        return Order([table.title_key, table.number], tuple[StoredText, StoredNumber])
    time = table.created_at if sort is MemorySort.CREATED else table.updated_at
    return Order([time, table.number], tuple[StoredTime, StoredNumber], descending=True)
