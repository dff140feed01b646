"""What a proposal is judged against. None of it depends on the vector index being current."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar
from uuid import UUID

from app.db.database import Database
from app.db.tables import now
from app.inference.embedder import Vectors
from app.inference.errors import ModelUnavailable
from app.search.pieces import pieces
from app.search.terms import query_terms, term_key
from app.search.vector_index import IndexUnavailable, pack_vectors, unpack_vectors
from app.services import literal
from app.services.index import collections
from app.services.memories import erasure
from app.services.recall.candidates import MemoryCandidate, Pool
from app.services.reviews.proposals import REJECTION_HOLDS_FOR
from app.services.runtime import Runtime
from app.services.withheld import Why, Withheld, WithheldTexts
from app.text.normalize import fold
from app.text.verbatim import Phrases, Span

_NEIGHBOURS = 8
_SUGGESTED = 20
_WITHHELD = 6
_REVIEWS_COMPARED = 6
_OVERLAP_WEIGHT = 0.3
_INDEX_SECONDS = 3
# Past either of these, a text that turned up during judging could alter the verdict.
_CLOSE_OVERLAP = 0.3
_CLOSE_SIMILARITY = 0.3
_CHANCE_SIMILARITY = 0.1

_LATELY_CHANGED = f"""
SELECT m.number FROM unnest($1::uuid[]) AS scope(id), LATERAL (
    SELECT number FROM memories WHERE scope_id = scope.id AND status = 'active'
    ORDER BY updated_at DESC LIMIT {_SUGGESTED}
) m
"""
_PENDING = """
SELECT id, proposed_text FROM reviews WHERE scope_id = $1 AND status = 'pending'
ORDER BY created_at DESC LIMIT 2000
"""

Thing = TypeVar("Thing")


@dataclass
class Near(Generic[Thing]):
    """One of the nearest texts, and what it is the text of."""

    thing: Thing
    text: str
    terms: bytes = b""
    vectors: bytes | None = None
    close: bool = True
    """The nearest may still be far."""
    unrelated: bool = False
    """It shares no word with the text, and is no more like it than chance would have it."""


@dataclass(frozen=True)
class Withholding:
    """What one scope keeps out of learning: all that was forgotten, erased or lately rejected."""

    db: Database
    scope_id: UUID
    sets: list[WithheldTexts]

    @classmethod
    async def of(cls, runtime: Runtime, scope_id: UUID) -> "Withholding":
        collection = await collections.to_search(runtime)
        space = collection.space if collection else None
        sets = await runtime.withheld.of_scopes(runtime.db, runtime.embedding, space, [scope_id])
        if not all(texts.is_embedded for texts in sets):
            raise ModelUnavailable("The index has yet to take in many forgotten memories.")
        return cls(runtime.db, scope_id, sets)

    async def spans(self, text: str) -> dict[Span, str]:
        """Where the text says such a thing word for word, and why that is withheld."""
        found = dict.fromkeys(await erasure.erased_spans(self.db, self.scope_id, text), "erased")
        for texts in self.sets:
            for each in filter(_blocks, await asyncio.to_thread(texts.maybe_inside, text)):
                found = dict.fromkeys(Phrases([each.text]).find(text), str(each.why)) | found
        return found


class Neighbourhood:
    """Finds the memories, withheld texts and reviews that are nearest to one text."""

    def __init__(self, runtime: Runtime, text: str) -> None:
        self._runtime = runtime
        self._text = text
        self._words = query_terms(text)
        self._word_keys = set(map(term_key, self._words))
        self._terms = literal.pack_terms(text)

    async def memories(
        self, scope_ids: Sequence[UUID], wanted: Callable[[MemoryCandidate], bool] = lambda _: True
    ) -> list[Near[MemoryCandidate]]:
        db = self._runtime.db
        numbers = {row[0] for row in await db.fetch(_LATELY_CHANGED, scope_ids)}
        if not numbers:
            return []
        collection = await collections.to_search(self._runtime)
        pool = Pool(self._runtime, collection, MemoryCandidate, scope_ids)
        found = None
        # In small scopes, the lately changed are all that there are.
        if len(numbers) >= _SUGGESTED:
            weighted = await literal.weigh(db, scope_ids, self._words)
            numbers.update(await literal.best_numbers(db, scope_ids, weighted, _SUGGESTED))
            if collection and (vector := await self._own_vector()) is not None:
                with suppress(IndexUnavailable, TimeoutError):
                    async with asyncio.timeout(_INDEX_SECONDS):
                        found = await pool.nearest(vector, _SUGGESTED, wanted=numbers)
        found = found or await pool.by_numbers(numbers)
        entries = [Near(m, m.text, m.terms, m.vectors) for m in found if wanted(m)]
        return await self._nearest(entries, _NEIGHBOURS)

    async def withheld(self, withholding: Withholding) -> list[Near[str]]:
        """Each with why it is withheld."""
        if not withholding.sets:
            return []
        vector = await self._own_vector()
        packed = None if vector is None else pack_vectors(vector)
        found = [
            Near(str(each.why), each.text, each.terms, each.vectors)
            for texts in withholding.sets
            for each in texts.nearest(self._terms, packed, _WITHHELD, _blocks)
        ]
        return await self._nearest(found, _WITHHELD)

    async def pending(self, scope_id: UUID) -> list[Near[UUID]]:
        rows = await self._runtime.db.fetch(_PENDING, scope_id)

        def shared_words(row: Any) -> int:
            return sum(map(fold(_opening(row[1])).__contains__, set(self._words)))

        # Reviews have no stored vectors, so only the newest and the likeliest are embedded.
        newest, older = rows[:_REVIEWS_COMPARED], rows[_REVIEWS_COMPARED:]
        if len(older) > _REVIEWS_COMPARED:
            older = await asyncio.to_thread(sorted, older, key=shared_words, reverse=True)
        entries = [
            Near(id_, text, literal.pack_terms(_opening(text)))
            for id_, text in newest + older[:_REVIEWS_COMPARED]
        ]
        return await self._nearest(entries, _WITHHELD)

    async def _nearest(self, entries: list[Near[Thing]], limit: int) -> list[Near[Thing]]:
        if not entries:
            return []
        unembedded = [entry for entry in entries if entry.vectors is None]
        made = await self._runtime.embedding.vectors_of([entry.text for entry in unembedded])
        for entry, vectors in zip(unembedded, made, strict=True):
            entry.vectors = vectors
        vector = await self._own_vector()
        ours = literal.unpack_terms(self._terms).keys()

        def nearness(entry: Near[Thing]) -> float:
            cosine = 0.0
            if vector is not None and entry.vectors:
                cosine = float((unpack_vectors(entry.vectors, vector.size) @ vector).max())
            theirs = literal.unpack_terms(entry.terms).keys()
            overlap = len(ours & theirs) / max(1, min(len(ours), len(theirs)))
            return cosine + _OVERLAP_WEIGHT * overlap

        nearest = sorted(entries, key=lambda entry: (-nearness(entry), entry.text))[:limit]
        return [self._placed(entry, vector) for entry in nearest]

    def _placed(self, entry: Near[Thing], vector: Vectors | None) -> Near[Thing]:
        shared = self._word_keys & literal.unpack_terms(entry.terms).keys()
        close = len(shared) >= _CLOSE_OVERLAP * len(self._word_keys)
        calibration = self._runtime.embedding.calibration
        if vector is None or calibration is None or not entry.vectors:
            return replace(entry, close=close)
        theirs = unpack_vectors(entry.vectors, vector.size)
        similarity = float(calibration.similarity(vector[None], theirs).max())
        unrelated = not shared and similarity < _CHANCE_SIMILARITY
        return replace(entry, close=close or similarity >= _CLOSE_SIMILARITY, unrelated=unrelated)

    async def _own_vector(self) -> Vectors | None:
        (packed,) = await self._runtime.embedding.vectors_of([self._text])
        return unpack_vectors(packed, len(packed) // 2)[0] if packed else None


def _blocks(withheld: Withheld) -> bool:
    if withheld.why is Why.REJECTED and withheld.ended_at:
        return withheld.ended_at > now() - REJECTION_HOLDS_FOR
    return withheld.why is Why.FORGOTTEN


def _opening(text: str) -> str:
    return pieces("", text)[0]
