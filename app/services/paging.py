"""Keyset cursors: a page starts after the last row's sort key, so none is skipped or repeated."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field, TypeAdapter
from pydantic_core import to_json
from sqlalchemy import Row, Select, func, literal, select, tuple_

from app.db.database import Session
from app.errors import Invalid
from app.schemas.common import Cleaned, PageQuery, Time

StoredText = Annotated[str, Cleaned]
StoredNumber = Annotated[int, Field(ge=0, lt=2**63)]
StoredTime = Time

AnySelect = Select[*tuple[Any, ...]]
AnyRow = Row[*tuple[Any, ...]]


@dataclass(frozen=True)
class Order:
    columns: Sequence[Any]
    """Unique together."""
    types: Any
    """A tuple type that a cursor's values must fit."""
    descending: bool = False

    def page_of(self, query: AnySelect, asked: PageQuery) -> AnySelect:
        """One row more than asked for, which shows whether another page follows."""
        if asked.cursor:
            values = zip(self._read(asked.cursor), self.columns, strict=True)
            last = tuple_(*(literal(value, column.type) for value, column in values))
            key = tuple_(*self.columns)
            query = query.where(key < last if self.descending else key > last)
        ordering = (column.desc() if self.descending else column for column in self.columns)
        return query.order_by(*ordering).limit(asked.limit + 1)

    def _read(self, cursor: str) -> Any:
        try:
            return _adapter(self.types).validate_json(urlsafe_b64decode(cursor))
        except ValueError:
            raise Invalid(
                "The cursor is not one of this list and order.", reason="bad_cursor"
            ) from None


@cache
def _adapter(types: Any) -> TypeAdapter[Any]:
    return TypeAdapter(types)


async def fetch_page(
    session: Session, query: AnySelect, order: Order, asked: PageQuery
) -> tuple[list[AnyRow], str | None]:
    keyed = query.add_columns(*(c.label(f"key_{n}") for n, c in enumerate(order.columns)))
    rows = list(await session.execute(order.page_of(keyed, asked)))
    if len(rows) <= asked.limit:
        return rows, None
    last_key = rows[asked.limit - 1][-len(order.columns) :]
    return rows[: asked.limit], urlsafe_b64encode(to_json(last_key)).decode()


async def count(session: Session, query: AnySelect) -> int:
    return await session.scalar(select(func.count()).select_from(query.subquery())) or 0


async def paged(
    session: Session, query: AnySelect, order: Order, asked: PageQuery
) -> tuple[list[AnyRow], dict[str, Any]]:
    """A page's rows, and the `next_cursor` and `total` that go with them."""
    rows, next_cursor = await fetch_page(session, query, order, asked)
    return rows, {"next_cursor": next_cursor, "total": await count(session, query)}


def id_range(prefix: str) -> tuple[UUID, UUID]:
    """The lowest and the highest id that start so, which an index can use."""
    digits = prefix.replace("-", "")[:32]
    return UUID(digits.ljust(32, "0")), UUID(digits.ljust(32, "f"))
