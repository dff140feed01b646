"""The texts that a scope keeps back, which neither learning nor an excerpt may bring up again.

A process holds each scope's texts, and reads them again when `scopes.withheld_revision` has grown.
Those forgotten earlier, which may be very many, are kept apart and read again only if they changed.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

import numpy as np
from asyncpg import Record
from cachetools import LRUCache

from app.db.database import Database
from app.db.tables import now
from app.inference.embedder import Vectors
from app.search.terms import words
from app.search.vector_index import unpack_vectors
from app.services.embedding import Embedding
from app.services.index.vectors import join_current
from app.services.literal import TermTable, pack_terms, unpack_terms
from app.text.normalize import canonical

_TEXTS_HELD = 50_000
_EMBEDDED_ON_THE_SPOT = 200
_MOST_FORGOTTEN_LATELY = 500
_OVERLAP_WEIGHT = 0.3

_REVISIONS = "SELECT id, withheld_revision FROM scopes WHERE id = ANY($1) AND withheld_revision > 0"
_TURNS_OF_MEMORY = "ARRAY(SELECT turn_id FROM memory_sources WHERE memory_id = m.id) AS turn_ids"
_MEMORIES = f"""
SELECT m.status = 'forgotten' AS forgotten, m.number, m.text, m.terms, v.vectors, m.said_at,
       m.expires_at, {_TURNS_OF_MEMORY}
FROM memories m {join_current("$2")}
WHERE m.scope_id = $1 AND ({{which}}) ORDER BY m.updated_at DESC
"""
_FORGOTTEN_BY = _MEMORIES.format(which="m.status = 'forgotten' AND m.updated_at <= $3")
_FORGOTTEN_SINCE_OR_ENDING = _MEMORIES.format(
    which="m.status = 'forgotten' AND m.updated_at > $3"
    " OR m.status = 'active' AND m.expires_at IS NOT NULL"
)
_CHECKSUM = """
SELECT coalesce(sum(number) FILTER (WHERE updated_at <= $2), 0),
       count(*) FILTER (WHERE updated_at > $2 AND updated_at <= now())
FROM memories WHERE scope_id = $1 AND status = 'forgotten'
"""
_PAST_TEXTS = f"""
SELECT m.status = 'forgotten' AS forgotten, past.text, m.text AS present, {_TURNS_OF_MEMORY}
FROM memories m, LATERAL (
    SELECT DISTINCT text FROM memory_versions WHERE memory_id = m.id AND text_hash <> m.text_hash
) past
WHERE m.scope_id = $1 AND m.content_version > 1 ORDER BY m.updated_at DESC
"""
_REJECTED = """
SELECT proposed_text, settled_at,
       ARRAY(SELECT turn_id FROM review_sources WHERE review_id = r.id) AS turn_ids
FROM reviews r WHERE scope_id = $1 AND status = 'rejected' ORDER BY settled_at DESC
"""


class Why(StrEnum):
    FORGOTTEN = auto()
    REJECTED = auto()
    CORRECTED_AWAY = auto()
    ENDS = auto()


@dataclass(slots=True)
class Withheld:
    why: Why
    text: str
    terms: bytes
    turn_ids: list[UUID]
    """The turns that it was learned from."""
    vectors: bytes | None = None
    said_at: datetime | None = None
    ended_at: datetime | None = None
    """When it expires, or was rejected."""


class WithheldTexts:
    def __init__(self, entries: Sequence[Withheld], dimensions: int = 1) -> None:
        self.entries = entries
        self.is_embedded = all(entry.vectors is not None for entry in entries)
        self._terms = TermTable([entry.terms for entry in entries])
        packed = [entry.vectors or b"" for entry in entries]
        self._pieces = unpack_vectors(b"".join(packed), dimensions)
        counts = [len(one) // (2 * dimensions) for one in packed]
        self._owners = np.repeat(np.arange(len(entries)), counts)
        self._by_turn: dict[UUID, list[Withheld]] = {}
        for entry in entries:
            for turn_id in entry.turn_ids:
                self._by_turn.setdefault(turn_id, []).append(entry)

    def learned_from(self, turn_id: UUID) -> list[Withheld]:
        return self._by_turn.get(turn_id, [])

    def nearest(
        self, terms: bytes, vectors: bytes | None, limit: int, counts: Callable[[Withheld], bool]
    ) -> list[Withheld]:
        """Of those that count, the nearest to a text with these packed terms and vectors."""
        keys = list(unpack_terms(terms))
        shared = np.count_nonzero(self._terms.counts(keys), axis=0)
        nearness = _OVERLAP_WEIGHT * shared / np.minimum(self._terms.sizes, len(keys)).clip(1)
        if vectors and len(self._pieces):
            nearness += self._cosines(unpack_vectors(vectors, self._pieces.shape[1]))
        found: list[Withheld] = []
        for at in np.argsort(-nearness, kind="stable"):
            if len(found) == limit:
                break
            if counts(self.entries[at]):
                found.append(self.entries[at])
        return found

    def maybe_inside(self, text: str) -> list[Withheld]:
        """Those whose characters stand in the text in a row, spaces and letter case aside."""
        whole = _unspaced(text)
        return [self.entries[at] for at, part in enumerate(self._unspaced) if part in whole]

    @cached_property
    def _unspaced(self) -> list[str]:
        return [_unspaced(entry.text) for entry in self.entries]

    def _cosines(self, vectors: Vectors) -> Vectors:
        best = np.zeros(len(self.entries), np.float32)
        np.maximum.at(best, self._owners, (self._pieces @ vectors.T).max(axis=1))
        return best


def _unspaced(text: str) -> str:
    return canonical(text).replace(" ", "")


class _Earlier(NamedTuple):
    """The memories that were forgotten by a moment, and the sum of their numbers."""

    texts: WithheldTexts
    moment: datetime
    checksum: int


class _Held(NamedTuple):
    revision: int
    space: UUID | None
    earlier: _Earlier
    others: WithheldTexts

    @property
    def sets(self) -> list[WithheldTexts]:
        return [texts for texts in (self.others, self.earlier.texts) if texts.entries]


class WithheldCache:
    def __init__(self) -> None:
        self._held: LRUCache[UUID, _Held] = LRUCache(
            _TEXTS_HELD, lambda held: min(_TEXTS_HELD, 10 + sum(len(s.entries) for s in held.sets))
        )

    async def of_scopes(
        self, db: Database, embedding: Embedding | None, space: UUID | None, ids: Sequence[UUID]
    ) -> list[WithheldTexts]:
        """With an `embedding`, texts that lack vectors get them, which may raise `ModelError`."""
        found = []
        for scope_id, revision in await db.fetch(_REVISIONS, ids):
            held = self._held.get(scope_id)
            if held and (held.space != space or not held.earlier.texts.is_embedded):
                held = None
            if not (held and held.revision == revision and held.others.is_embedded):
                if held and await _still_stands(db, scope_id, held.earlier):
                    earlier = held.earlier
                else:
                    earlier = await _read_earlier(db, embedding, space, scope_id)
                others = await _read_others(db, embedding, space, scope_id, earlier.moment)
                held = self._held[scope_id] = _Held(revision, space, earlier, others)
            found += held.sets
        return found


async def _still_stands(db: Database, scope_id: UUID, earlier: _Earlier) -> bool:
    ((checksum, since),) = await db.fetch(_CHECKSUM, scope_id, earlier.moment)
    return bool(checksum == earlier.checksum and since <= _MOST_FORGOTTEN_LATELY)


async def _read_earlier(
    db: Database, embedding: Embedding | None, space: UUID | None, scope_id: UUID
) -> _Earlier:
    moment = now()
    rows = await db.fetch(_FORGOTTEN_BY, scope_id, _space_for(embedding, space), moment)
    texts = await _with_vectors(embedding, [_of_memory(row) for row in rows])
    return _Earlier(texts, moment, sum(row["number"] for row in rows))


async def _read_others(
    db: Database, embedding: Embedding | None, space: UUID | None, scope_id: UUID, since: datetime
) -> WithheldTexts:
    memories = await db.fetch(
        _FORGOTTEN_SINCE_OR_ENDING, scope_id, _space_for(embedding, space), since
    )
    past, rejected = await db.fetch(_PAST_TEXTS, scope_id), await db.fetch(_REJECTED, scope_id)

    def unindexed() -> list[Withheld]:
        return [
            Withheld(Why.REJECTED, text, pack_terms(text), turn_ids, ended_at=settled_at)
            for text, settled_at, turn_ids in rejected
        ] + [
            Withheld(
                Why.FORGOTTEN if forgotten else Why.CORRECTED_AWAY, text, pack_terms(text), turn_ids
            )
            for forgotten, text, present, turn_ids in past
            # A supplement still says all that the earlier text said.
            if forgotten or not set(words(text)) <= set(words(present))
        ]

    entries = await asyncio.to_thread(unindexed)
    # No index will ever give these vectors, so past the newest few their words have to do.
    for entry in entries[_EMBEDDED_ON_THE_SPOT // 2 :]:
        entry.vectors = b""
    return await _with_vectors(embedding, entries + [_of_memory(row) for row in memories])


def _space_for(embedding: Embedding | None, space: UUID | None) -> UUID | None:
    return space if embedding and embedding.embedder else None


def _of_memory(row: Record) -> Withheld:
    return Withheld(
        Why.FORGOTTEN if row["forgotten"] else Why.ENDS,
        row["text"],
        row["terms"],
        row["turn_ids"],
        row["vectors"],
        row["said_at"],
        row["expires_at"],
    )


async def _with_vectors(embedding: Embedding | None, entries: list[Withheld]) -> WithheldTexts:
    embedder = embedding.require() if embedding else None
    if embedding:
        missing = [entry for entry in entries if entry.vectors is None]
        missing = missing[:_EMBEDDED_ON_THE_SPOT] if embedder else missing
        made = await embedding.vectors_of([entry.text for entry in missing], urgent=True)
        for entry, vectors in zip(missing, made, strict=True):
            entry.vectors = vectors
    return await asyncio.to_thread(WithheldTexts, entries, embedder.dimensions if embedder else 1)
