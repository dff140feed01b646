"""Embeddings from an OpenAI-compatible endpoint."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from app.inference.embedder import Vectors, unit_rows
from app.inference.endpoint import Endpoint
from app.inference.errors import BadModelAnswer, InputRefused, ModelError


class RemoteEmbedder:
    def __init__(self, endpoint: Endpoint, name: str, batch_size: int) -> None:
        self.name = name
        self.dimensions = 0
        self.failure: ModelError | None = None
        """Of the last call, unless its input was at fault."""
        self._endpoint = endpoint
        self._batch_size = batch_size

    async def probed(self) -> Self:
        """Learn the vectors' size by asking: not every endpoint takes `dimensions`."""
        self.dimensions = (await self._embed_batch(["probe"])).shape[1]
        return self

    async def embed(self, texts: Sequence[str], *, urgent: bool = False) -> Vectors:
        rows = np.empty((len(texts), self.dimensions), np.float32)
        for start in range(0, len(texts), self._batch_size):
            batch = slice(start, start + self._batch_size)
            rows[batch] = await self._embed_batch(texts[batch])
        return rows

    async def _embed_batch(self, texts: Sequence[str]) -> Vectors:
        body = {"model": self.name, "input": list(texts), "encoding_format": "float"}
        try:
            answer = await self._endpoint.post("embeddings", body, private=texts)
        except ModelError as error:
            self.failure = None if isinstance(error, InputRefused) else error
            raise
        self.failure = None
        try:
            items = answer["data"]
            # Gemini leaves out an index of 0. Where none is given at all, the order counts.
            numbered = any("index" in item for item in items)
            by_index = {
                item.get("index", 0) if numbered else place: item["embedding"]
                for place, item in enumerate(items)
            }
            rows = np.array([by_index[index] for index in range(len(texts))], np.float32)
        except (KeyError, TypeError, ValueError, AttributeError):
            raise BadModelAnswer("The embeddings endpoint left out a vector.") from None
        if rows.ndim != 2 or not rows.size or not np.isfinite(rows).all():
            raise BadModelAnswer("The embeddings endpoint answered with unusable vectors.")
        if self.dimensions not in (0, rows.shape[1]):
            raise BadModelAnswer("The embeddings endpoint changed its vectors' size: restart banz.")
        return unit_rows(rows)

    async def aclose(self) -> None:
        await self._endpoint.aclose()
