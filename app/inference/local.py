"""Embeddings from a model that runs in this process."""

import asyncio
import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from tokenizers import Tokenizer, Truncation

from app.inference.convert import FIRST_POSITION, converted, read_config
from app.inference.embedder import Vectors, unit_rows
from app.inference.hub import Progress, model_folder

DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual"

_BATCH_TOKENS = 512
_QUERY_THREADS = min(4, os.cpu_count() or 1)


class LocalEmbedder:
    def __init__(self, name: str, cache: Path, on_progress: Progress = lambda _: None) -> None:
        """Blocks while the model is downloaded and converted."""
        folder = model_folder(name, on_progress)
        config = read_config(folder)
        self.name = name
        self.dimensions: int = config["hidden_size"]
        pooling = _read_optional(folder / "1_Pooling" / "config.json")
        self._pools_first_token = bool(pooling.get("pooling_mode_cls_token"))
        positions = config["max_position_embeddings"] - FIRST_POSITION[config["model_type"]]
        trained = _read_optional(folder / "sentence_bert_config.json").get("max_seq_length")
        self._truncation = Truncation(min(positions, trained or positions))
        self._tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()
        # Bulk work has one replica to itself, so queries always find another free.
        self._encoder = ctranslate2.Encoder(
            str(converted(folder, cache)),
            compute_type="int8",
            inter_threads=_QUERY_THREADS + 1,
            intra_threads=1,
        )
        self._query_lane = ThreadPoolExecutor(_QUERY_THREADS, "embed-query")
        self._bulk_lane = ThreadPoolExecutor(1, "embed-bulk")

    async def embed(self, texts: Sequence[str], *, urgent: bool = False) -> Vectors:
        lane = self._query_lane if urgent else self._bulk_lane
        return await asyncio.get_running_loop().run_in_executor(lane, self.encode, texts)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """The blocking form of `embed`."""
        tokens = [
            self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids
            for text in texts
        ]
        rows = np.empty((len(texts), self.dimensions), np.float32)
        for batch in _batches_of_like_length(tokens):
            output = self._encoder.forward_batch([tokens[index] for index in batch])
            for index, states in zip(batch, np.asarray(output.last_hidden_state), strict=True):
                used = 1 if self._pools_first_token else len(tokens[index])
                rows[index] = states[:used].mean(axis=0)
        return unit_rows(rows)

    async def aclose(self) -> None:
        for lane in (self._query_lane, self._bulk_lane):
            lane.shutdown(wait=False, cancel_futures=True)


def _read_optional(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes()) if path.exists() else {}


def _batches_of_like_length(tokens: list[list[int]]) -> list[list[int]]:
    """Indexes into `tokens`, grouped so that little time goes to padding."""
    batches: list[list[int]] = []
    for index in sorted(range(len(tokens)), key=lambda index: len(tokens[index])):
        if batches and (len(batches[-1]) + 1) * len(tokens[index]) <= _BATCH_TOKENS:
            batches[-1].append(index)
        else:
            batches.append([index])
    return batches
