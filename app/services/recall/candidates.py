"""Fetching candidates. Postgres has the last word on each: an index only suggests numbers."""

import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar
from uuid import UUID

import numpy as np

from app.inference.embedder import Vectors
from app.search.vector_index import unpack_vectors
from app.services import literal
from app.services.index.vectors import join_current
from app.services.memories.content import Content, content_columns
from app.services.runtime import OpenCollection, Runtime
from app.vocabulary import Origin

_WIDEST_SEARCH = 20_000
# The index knows no filter but the scope. So few are compared directly; among more, it finds some.
_COMPARED_DIRECTLY = 1_000


@dataclass(slots=True, kw_only=True)
class MemoryCandidate(Content):
    SELECT: ClassVar[str] = f"""
    SELECT m.id, m.number, m.scope_id, {content_columns("m")}, m.version, m.origin,
           m.created_at, m.updated_at, m.terms, v.vectors
    FROM memories m {join_current("{}")} WHERE m.status = 'active'"""
    HOLDER: ClassVar[str] = "scope_id"

    id: UUID
    number: int
    scope_id: UUID
    said_at: datetime
    version: int
    origin: Origin
    created_at: datetime
    updated_at: datetime
    terms: bytes
    vectors: bytes | None
    """None until the current text is embedded."""


@dataclass(slots=True, kw_only=True)
class PassageCandidate:
    SELECT: ClassVar[str] = f"""
    SELECT m.id, m.number, m.transcript_id, t.scope_id, t.session_id, t.turn_id, t.id AS turn_key,
           t.meta AS metadata, m.role, m.text, m.in_reply_to, m.said_at, m.terms, v.vectors
    FROM passages m JOIN turns t ON t.id = m.turn_id {join_current("{}", "1")}
    WHERE t.messages IS NOT NULL"""
    HOLDER: ClassVar[str] = "transcript_id"

    id: UUID
    number: int
    transcript_id: UUID
    scope_id: UUID
    session_id: str
    turn_id: str
    turn_key: UUID
    metadata: object
    role: str
    text: str
    in_reply_to: str
    said_at: datetime
    terms: bytes
    vectors: bytes | None


Candidate = TypeVar("Candidate", bound=MemoryCandidate | PassageCandidate)


class Condition(NamedTuple):
    """SQL on a candidate's fields, with a `{}` for each value."""

    sql: str
    values: Sequence[object] = ()
    narrows: bool = False
    """It may leave only a few of many."""


@dataclass
class Pool(Generic[Candidate]):
    """What may be found: the memories of some scopes, or the passages of some transcripts."""

    runtime: Runtime
    collection: OpenCollection | None
    kind: type[Candidate]
    holder_ids: Sequence[UUID]
    conditions: Sequence[Condition] = ()
    counted: literal.Frequencies = ()
    """Of the query's terms, if they were read already."""
    _few: list[int] | None = field(default=None, init=False)

    async def narrow(self) -> None:
        """Notes which pass the conditions, if few do."""
        if any(condition.narrows for condition in self.conditions):
            sql, arguments = self._scan("r.number", f"LIMIT {_COMPARED_DIRECTLY + 1}")
            numbers = [row["number"] for row in await self.runtime.db.fetch(sql, *arguments)]
            self._few = numbers if len(numbers) <= _COMPARED_DIRECTLY else None

    async def where(
        self, *more: Condition, order: str = "said_at DESC, number", limit: int
    ) -> list[Candidate]:
        return await self._fetch(*self._scan("r.*", f"ORDER BY {order} LIMIT {limit:d}", *more))

    async def by_numbers(self, numbers: Collection[int]) -> list[Candidate]:
        if not numbers:
            return []
        return await self._fetch(*self._look_up("SELECT unnest($1::bigint[]) AS number", [numbers]))

    async def by_words(self, words: literal.WeightedQuery, limit: int) -> list[Candidate]:
        if (best := literal.best_matches(self.holder_ids, words, self._few)) is None:
            return []
        sql, arguments = self._look_up(*best)
        order = f"ORDER BY wanted.score DESC, wanted.number DESC LIMIT {limit:d}"
        return await self._fetch(f"{sql} {order}", arguments)

    async def nearest(
        self,
        queries: Vectors,
        limit: int,
        known: Sequence[Candidate] = (),
        wanted: Collection[int] = (),
    ) -> list[Candidate]:
        """The nearest to each vector, with those that are `known` already or `wanted` anyway.

        Looks further when stale or filtered points took the first places.
        """
        found, asked = list(known), limit
        seen = {candidate.number for candidate in known}
        while True:
            lists = await self._suggest(np.atleast_2d(queries), asked)
            fresh = set(wanted).union(*lists) - seen
            seen |= fresh
            found += await self.by_numbers(fresh)
            current = {candidate.number for candidate in found if candidate.vectors}
            if asked >= _WIDEST_SEARCH or all(
                len(numbers) < asked or len(current.intersection(numbers)) >= limit
                for numbers in lists
            ):
                return found
            asked *= 3

    async def _suggest(self, queries: Vectors, limit: int) -> list[list[int]]:
        if self.collection is None:
            return []
        if self._few is None:
            search, name = self.runtime.index.search, self.collection.name
            return [await search(name, query, self.holder_ids, limit) for query in queries]
        stored = await self.runtime.db.fetch(
            "SELECT memory_number, vectors FROM memory_vectors"
            " WHERE memory_number = ANY($1) AND space = $2 AND vectors <> ''",
            self._few,
            self.collection.space,
        )
        if not stored:
            return []
        pieces = unpack_vectors(b"".join(row["vectors"] for row in stored), queries.shape[1])
        counts = [len(row["vectors"]) // (2 * queries.shape[1]) for row in stored]
        owners = np.repeat([row["memory_number"] for row in stored], counts)
        ranked = owners[np.argsort(-queries @ pieces.T, axis=1)].tolist()
        return [list(dict.fromkeys(numbers))[:limit] for numbers in ranked]

    def _look_up(self, wanted: str, arguments: list[object]) -> tuple[str, list[object]]:
        # OFFSET 0 keeps the look-up by key: on the old statistics just after an import, the
        # planner might rather walk the whole scope.
        rows = f"LATERAL ({self._select(arguments)} AND m.number = wanted.number OFFSET 0) r"
        return (
            f"SELECT r.* FROM ({wanted}) wanted, {rows} WHERE {self._where(arguments)}",
            arguments,
        )

    def _scan(self, columns: str, ending: str, *more: Condition) -> tuple[str, list[object]]:
        arguments: list[object] = []
        rows, where = self._select(arguments), self._where(arguments, *more)
        return f"SELECT {columns} FROM ({rows}) r WHERE {where} {ending}", arguments

    def _select(self, arguments: list[object]) -> str:
        space = self.collection.space if self.collection else None
        return _bound(Condition(self.kind.SELECT, [space]), arguments)

    def _where(self, arguments: list[object], *more: Condition) -> str:
        held = Condition(f"r.{self.kind.HOLDER} = ANY({{}})", [self.holder_ids])
        return " AND ".join(
            f"({_bound(one, arguments)})" for one in (held, *self.conditions, *more)
        )

    async def _fetch(self, sql: str, arguments: list[object]) -> list[Candidate]:
        if not self.holder_ids:
            return []
        if not (rows := await self.runtime.db.fetch(sql, *arguments)):
            return []
        build: Callable[..., Any] = self.kind
        # Python finds a keyword's parameter several times as fast when the name is interned.
        names = list(map(sys.intern, rows[0].keys()))
        return [build(**dict(zip(names, row, strict=True))) for row in rows]


def _bound(condition: Condition, arguments: list[object]) -> str:
    """Its SQL with numbered parameters, whose values it adds to `arguments`."""
    first = len(arguments) + 1
    arguments += condition.values
    return condition.sql.format(*(f"${number}" for number in range(first, len(arguments) + 1)))
