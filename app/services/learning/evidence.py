"""What a proposal is judged against. None of it depends on the vector index being current."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID

from app.db.tables import now
from app.inference.embedder import Vectors
from app.inference.errors import InputRefused, ModelUnavailable
from app.search.pieces import pieces
from app.search.terms import query_terms
from app.search.vector_index import IndexUnavailable, pack_vectors, unpack_vectors
from app.services import literal
from app.services.index import collections
from app.services.index.vectors import join_current
from app.services.learning.proposal import Target
from app.services.recall import candidates
from app.services.reviews.proposals import REJECTION_HOLDS_FOR
from app.services.runtime import Runtime

_NEIGHBOURS = 8
_SUGGESTED = 20
_WITHHELD = 6
_SCANNED_AT_ONCE = 2_000
_EMBEDDED_ON_THE_SPOT = 200
_REVIEWS_COMPARED = 40
_OVERLAP_WEIGHT = 0.3
_INDEX_SECONDS = 3

_LATELY_CHANGED = f"""
SELECT m.number FROM unnest($1::uuid[]) AS scope(id), LATERAL (
    SELECT number FROM memories WHERE scope_id = scope.id AND status = 'active'
    ORDER BY updated_at DESC LIMIT {_SUGGESTED}
) m
"""
_FORGOTTEN = f"""
SELECT m.number, m.text, m.terms, v.vectors
FROM memories m {join_current("$2")}
WHERE m.scope_id = $1 AND m.status = 'forgotten' AND m.number > $3
ORDER BY m.number LIMIT {_SCANNED_AT_ONCE}
"""
_REVIEWS = """
SELECT id, proposed_text FROM reviews
WHERE scope_id = $1 AND status = $2 AND (settled_at IS NULL OR settled_at > $3)
ORDER BY created_at DESC LIMIT 2000
"""

Thing = TypeVar("Thing")


@dataclass
class _Entry(Generic[Thing]):
    thing: Thing
    text: str
    terms: bytes
    vectors: bytes | None = None


class Neighbourhood:
    """Finds the memories, withheld texts and reviews that are nearest to one text."""

    def __init__(self, runtime: Runtime, text: str) -> None:
        self._runtime = runtime
        self._text = text
        self._terms = literal.unpack_terms(literal.pack_terms(text)).keys()
        self._vector: Vectors | None = None
        self._embedded: dict[str, bytes] = {}

    async def memories(self, scope_ids: Sequence[UUID]) -> list[Target]:
        db, vector = self._runtime.db, await self._own_vector()
        collection = await collections.to_search(self._runtime)
        weighted = await literal.weigh(db, scope_ids, query_terms(self._text))
        numbers = set(await literal.best_numbers(db, scope_ids, weighted, _SUGGESTED))
        numbers.update(row[0] for row in await db.fetch(_LATELY_CHANGED, scope_ids))
        found = await candidates.by_numbers(db, scope_ids, numbers, collection)
        if collection and vector is not None:
            with suppress(IndexUnavailable, TimeoutError):
                async with asyncio.timeout(_INDEX_SECONDS):
                    found += await candidates.nearest(
                        self._runtime, collection, scope_ids, vector, _SUGGESTED
                    )
        entries = {
            m.id: _Entry(Target(m.id, m.scope_id, m.version, m.text), m.text, m.terms, m.vectors)
            for m in found
        }
        return [entry.thing for entry in await self._nearest(list(entries.values()), _NEIGHBOURS)]

    async def withheld(self, scope_id: UUID) -> list[str]:
        """The nearest of all that was forgotten or lately rejected in the scope."""
        collection = await collections.to_search(self._runtime)
        space = collection.space if collection else None
        nearest: list[_Entry[Any]] = [*await self._reviews(scope_id, "rejected")]
        after = 0
        while rows := await self._runtime.db.fetch(_FORGOTTEN, scope_id, space, after):
            nearest = await self._nearest([*nearest, *(_Entry(*row) for row in rows)], _WITHHELD)
            after = rows[-1][0]
        return [entry.text for entry in nearest]

    async def pending(self, scope_id: UUID) -> list[tuple[UUID, str]]:
        return [(entry.thing, entry.text) for entry in await self._reviews(scope_id, "pending")]

    async def _reviews(self, scope_id: UUID, status: str) -> list[_Entry[Any]]:
        rows = await self._runtime.db.fetch(_REVIEWS, scope_id, status, now() - REJECTION_HOLDS_FOR)
        entries = await asyncio.to_thread(
            lambda: [_Entry(id_, text, literal.pack_terms(_opening(text))) for id_, text in rows]
        )
        # Reviews have no stored vectors, so only the newest and the likeliest are embedded.
        newest, older = entries[: _REVIEWS_COMPARED // 2], entries[_REVIEWS_COMPARED // 2 :]
        likeliest = sorted(older, key=self._overlap, reverse=True)[: _REVIEWS_COMPARED // 2]
        return await self._nearest(newest + likeliest, _WITHHELD)

    async def _nearest(self, entries: list[_Entry[Thing]], limit: int) -> list[_Entry[Thing]]:
        vector = await self._own_vector()
        if vector is not None:
            await self._embed([entry for entry in entries if entry.vectors is None])

        def nearness(entry: _Entry[Thing]) -> float:
            cosine = 0.0
            if vector is not None and entry.vectors:
                cosine = float((unpack_vectors(entry.vectors, vector.size) @ vector).max())
            return cosine + _OVERLAP_WEIGHT * self._overlap(entry)

        # Rounded, so that a second look gives the same order and needs no second judgement.
        ranked = sorted((-round(nearness(e), 2), e.text, n) for n, e in enumerate(entries))
        return [entries[position] for *_, position in ranked[:limit]]

    def _overlap(self, entry: _Entry[Thing]) -> float:
        theirs = literal.unpack_terms(entry.terms).keys()
        return len(self._terms & theirs) / max(1, min(len(self._terms), len(theirs)))

    async def _embed(self, entries: list[_Entry[Thing]]) -> None:
        texts = list({entry.text for entry in entries} - self._embedded.keys())
        if len(texts) > _EMBEDDED_ON_THE_SPOT:
            raise ModelUnavailable("The index has yet to take in many forgotten memories.")
        if texts and (embedder := self._runtime.embedding.require()):
            try:
                rows = await embedder.embed([_opening(text) for text in texts])
                self._embedded |= {t: pack_vectors(r) for t, r in zip(texts, rows, strict=True)}
            except InputRefused:
                self._embedded |= dict.fromkeys(texts, b"")
        for entry in entries:
            entry.vectors = self._embedded[entry.text]

    async def _own_vector(self) -> Vectors | None:
        if self._vector is None and (embedder := self._runtime.embedding.require()):
            (self._vector,) = await embedder.embed([_opening(self._text)])
        return self._vector


def _opening(text: str) -> str:
    return pieces("", text)[0]


async def nearest_memories(runtime: Runtime, scope_ids: Sequence[UUID], text: str) -> list[Target]:
    return await Neighbourhood(runtime, text).memories(scope_ids)
