"""Embeddings from a model that runs in this process."""

import asyncio
import json
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from app.inference.embedder import Vectors, unit_rows
from app.inference.encoder import Encoder
from app.inference.hub import Progress, model_folder
from app.precedence import mark_as_recalls

DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual"

_QUERY_THREADS = min(4, os.cpu_count() or 1)
# The index worker keeps one busy, and learning should not wait for its batches.
_BULK_THREADS = 2


class LocalEmbedder:
    def __init__(self, name: str, cache: Path, on_progress: Progress = lambda _: None) -> None:
        """Blocks while the model is downloaded and converted."""
        folder = model_folder(name, on_progress)
        pooling = _read_optional(folder / "1_Pooling" / "config.json")
        self._pools_first_token = bool(pooling.get("pooling_mode_cls_token"))
        trained = _read_optional(folder / "sentence_bert_config.json").get("max_seq_length")
        # Each thread has a replica, so queries always find one free.
        replicas = _QUERY_THREADS + _BULK_THREADS
        self.encoder = Encoder(folder, cache, replicas=replicas, max_tokens=trained)
        self.name = name
        self.dimensions = self.encoder.width
        self._query_lane = ThreadPoolExecutor(_QUERY_THREADS, "embed-query", mark_as_recalls)
        self._bulk_lane = ThreadPoolExecutor(_BULK_THREADS, "embed-bulk")

    async def embed(self, texts: Sequence[str], *, urgent: bool = False) -> Vectors:
        in_thread = asyncio.get_running_loop().run_in_executor
        if not urgent:
            return await in_thread(self._bulk_lane, self.encode, texts)
        # The thread only runs the model: for each other step it would have to wait for the GIL.
        states = self.encoder.states(texts)
        return self._pooled(len(texts), await in_thread(self._query_lane, lambda: list(states)))

    def encode(self, texts: Sequence[str]) -> Vectors:
        """The blocking form of `embed`."""
        return self._pooled(len(texts), self.encoder.states(texts))

    def _pooled(self, count: int, each: Iterable[tuple[int, Vectors]]) -> Vectors:
        rows = np.empty((count, self.dimensions), np.float32)
        for index, states in each:
            rows[index] = states[0] if self._pools_first_token else states.mean(axis=0)
        return unit_rows(rows)

    async def aclose(self) -> None:
        for lane in (self._query_lane, self._bulk_lane):
            lane.shutdown(wait=False, cancel_futures=True)


def _read_optional(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes()) if path.exists() else {}
