"""Embeddings from an OpenAI-compatible endpoint."""

from collections.abc import Sequence
from typing import Self

import httpx
import numpy as np

from app.inference.embedder import Vectors, unit_rows
from app.inference.errors import BadModelAnswer
from app.inference.http import post_json


class RemoteEmbedder:
    def __init__(self, client: httpx.AsyncClient, name: str, batch_size: int) -> None:
        self.name = name
        self.dimensions = 0
        self._client = client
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
        answer = await post_json(self._client, "embeddings", body)
        try:
            by_index = {item["index"]: item["embedding"] for item in answer["data"]}
            rows = np.array([by_index[index] for index in range(len(texts))], np.float32)
        except (KeyError, TypeError, ValueError):
            raise BadModelAnswer("The embeddings endpoint left out a vector.") from None
        if rows.ndim != 2 or not rows.size or not np.isfinite(rows).all():
            raise BadModelAnswer("The embeddings endpoint answered with unusable vectors.")
        if self.dimensions not in (0, rows.shape[1]):
            raise BadModelAnswer("The embeddings endpoint changed its vectors' size: restart banz.")
        return unit_rows(rows)

    async def aclose(self) -> None:
        await self._client.aclose()
