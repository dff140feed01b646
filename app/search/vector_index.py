"""What the service asks of a vector engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol
from uuid import UUID

import numpy as np

from app.inference.embedder import Vectors

SCOPE_KEY = "scope"
NO_SCOPE = UUID(int=0)


class IndexUnavailable(Exception):
    """The engine is away, or the collection is missing or damaged."""

    reason = "index_unavailable"


@dataclass(frozen=True)
class Point:
    number: int
    scope_id: UUID
    vectors: Vectors
    """A row for each piece of the memory. The piece nearest to a query counts."""

    @classmethod
    def of_record(cls, record: Any) -> "Point":
        """Of either engine. A point whose scope is unreadable belongs to no scope."""
        try:
            scope_id = UUID(record.payload[SCOPE_KEY])
        except (LookupError, TypeError, ValueError, AttributeError):
            scope_id = NO_SCOPE
        return cls(int(record.id), scope_id, np.array(record.vector or [], np.float32, ndmin=2))


class VectorIndex(Protocol):
    """It holds numbers, scopes and vectors, never text. Any call may raise `IndexUnavailable`."""

    async def create(self, collection: str, dimensions: int) -> None: ...

    async def exists(self, collection: str) -> bool: ...

    async def drop(self, collection: str) -> None: ...

    async def upsert(self, collection: str, points: Sequence[Point]) -> None: ...

    async def delete(self, collection: str, numbers: Sequence[int]) -> None: ...

    async def count(self, collection: str) -> int: ...

    async def scan(self, collection: str, after: int, limit: int) -> list[Point]:
        """The points with higher numbers, in order. Their vectors may be rounded."""

    async def search(
        self, collection: str, vector: Vectors, scope_ids: Sequence[UUID], limit: int
    ) -> list[int]:
        """The numbers of the nearest points in these scopes, nearest first."""

    async def aclose(self) -> None: ...


def pack_vectors(rows: Vectors) -> bytes:
    return rows.astype("<f2").tobytes()


def unpack_vectors(packed: bytes, dimensions: int) -> Vectors:
    return np.frombuffer(packed, "<f2").reshape(-1, dimensions).astype(np.float32)
