"""A query's vectors, and how near memories are to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from app.inference.embedder import Embedder, Vectors, unit_rows
from app.search.calibration import Calibration
from app.search.query import Query
from app.search.vector_index import unpack_vectors
from app.text.sentences import size
from app.tuning import Tuning


@dataclass(frozen=True)
class Meaning:
    vectors: Vectors
    """A row for the whole query, then one for each of its parts."""
    leading: list[int]
    """The rows that say what is wanted: the whole, and its last questions."""
    calibration: Calibration

    @classmethod
    async def of(
        cls, query: Query, embedder: Embedder, calibration: Calibration, tuning: Tuning
    ) -> "Meaning":
        vectors = await embedder.embed(query.embedded, urgent=True)
        if query.parts:
            # The mean of the parts ranks as well as the whole embedded, at half the cost.
            sizes = np.array([[size(part.text) for part in query.parts]], np.float32)
            vectors = np.concatenate([unit_rows(sizes @ vectors), vectors])
        questions = [row for row, part in enumerate(query.parts, 1) if part.asks]
        return cls(vectors, [0, *questions[-tuning.questions_searched :]], calibration)

    @cached_property
    def searched(self) -> Vectors:
        return self.calibration.centred(self.vectors[self.leading])

    @cached_property
    def generality(self) -> Vectors:
        """Of each leading row."""
        return self.calibration.generality(self.vectors[self.leading])

    def compare(self, memories: Sequence[bytes | None]) -> tuple[Vectors, NDArray[np.intp]]:
        """For each row and memory, the similarity of the nearest piece, and that piece's place."""
        shape = len(self.vectors), len(memories)
        similarity, nearest = np.full(shape, np.nan, np.float32), np.zeros(shape, np.intp)
        stored = b"".join(packed or b"" for packed in memories)
        if not stored:
            return similarity, nearest
        pieces = unpack_vectors(stored, self.vectors.shape[1])
        table = self.calibration.similarity(self.vectors, pieces)
        counts = np.array([len(packed or b"") for packed in memories]) * len(pieces) // len(stored)
        starts = counts.cumsum() - counts
        similarity[:, counts > 0] = np.maximum.reduceat(table, starts[counts > 0], axis=1)
        for column in np.flatnonzero(counts > 1):
            own = table[:, starts[column] : starts[column] + counts[column]]
            nearest[:, column] = own.argmax(axis=1)
        return similarity, nearest
