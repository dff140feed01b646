"""What the rest of the service asks of an embedding model."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vectors: TypeAlias = NDArray[np.float32]

# Two vectors of one text that are at least this near come from the same model.
SAME_MODEL_COSINE = 0.98


class Embedder(Protocol):
    name: str
    dimensions: int

    async def embed(self, texts: Sequence[str], *, urgent: bool = False) -> Vectors:
        """One unit-length row for each text. Urgent calls never wait behind the others."""

    async def aclose(self) -> None: ...


def unit_rows(rows: Vectors) -> Vectors:
    lengths = np.sqrt(np.vecdot(rows, rows))[:, None]
    return np.asarray(rows / np.maximum(lengths, 1e-12), np.float32)
