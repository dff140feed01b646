"""What no recall can do without, and the encoder with nothing around it."""

import time
from collections.abc import Sequence

import numpy as np

from app.inference.local import LocalEmbedder
from benchmarks.live import Client


class Floor:
    def __init__(self, client: Client, embedder: LocalEmbedder, memories: int) -> None:
        self._client = client
        self._embedder = embedder
        # A scan takes as long whatever the numbers are.
        shape = memories, self._embedder.dimensions
        self._vectors = np.random.default_rng(0).standard_normal(shape, np.float32)

    def __call__(self, query: str) -> None:
        """Embed the query, scan every vector, and make one empty request."""
        (vector,) = self._embedder.encode([query])
        np.argpartition(self._vectors @ vector, -10)
        self._client.call("GET", "/healthz")

    def encoding_rate(self, texts: Sequence[str]) -> float:
        started = time.perf_counter()
        self._embedder.encode(texts)
        return len(texts) / (time.perf_counter() - started)
