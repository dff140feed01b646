"""What the service asks of a vector engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol
from uuid import UUID

import numpy as np

from app.inference.embedder import Vectors

SCOPE_KEY = "scope"


class IndexUnavailable(Exception):
    """The engine is away, or the collection is missing or damaged."""


@dataclass(frozen=True)
class Point:
    number: int
    scope_id: UUID
    vectors: Vectors
    """A row for each piece of the memory. The piece nearest to a query counts."""


class VectorIndex(Protocol):
    """It holds numbers, scopes and vectors, never text. Any call may raise `IndexUnavailable`."""

    async def create(self, collection: str, dimensions: int) -> None: ...

    async def exists(self, collection: str) -> bool: ...

    async def drop(self, collection: str) -> None: ...

    async def upsert(self, collection: str, points: Sequence[Point]) -> None: ...

    async def delete(self, collection: str, numbers: Sequence[int]) -> None: ...

    async def count(self, collection: str) -> int: ...

    async def search(
        self, collection: str, vector: Vectors, scope_ids: Sequence[UUID], limit: int
    ) -> list[int]:
        """The numbers of the nearest points in these scopes, nearest first."""

    async def aclose(self) -> None: ...


def pack_vectors(rows: Vectors) -> bytes:
    return rows.astype("<f2").tobytes()


def unpack_vectors(packed: bytes, dimensions: int) -> Vectors:
    return np.frombuffer(packed, "<f2").reshape(-1, dimensions).astype(np.float32)
