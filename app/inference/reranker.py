"""A cross-encoder, which reads a question and a text together."""

import asyncio
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from safetensors import safe_open

from app.inference.embedder import Embedder, Vectors
from app.inference.encoder import Encoder
from app.inference.errors import ModelRefused
from app.inference.hub import WEIGHTS, model_folder
from app.inference.local import DEFAULT_MODEL, LocalEmbedder
from app.precedence import mark_as_recalls

DEFAULT_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"

_THREADS = min(4, os.cpu_count() or 1)
_PAIR_TOKENS = 320
# Small jobs spread over the threads, and a cancelled recall leaves little running.
_PAIRS_A_JOB = 5
# The two layers on top of the first token, as RoBERTa and as BERT name them.
_HEADS = [("classifier.dense", "classifier.out_proj"), ("bert.pooler.dense", "classifier")]


class Reranker:
    def __init__(self, name: str, cache: Path, embedder: Embedder | None = None) -> None:
        """Blocks while the model is downloaded and converted."""
        folder = model_folder(name, lambda _: None)
        # The two default models have one vocabulary, which takes 300 MB to hold.
        shared = None
        if isinstance(embedder, LocalEmbedder) and (name, embedder.name) == (
            DEFAULT_RERANKER,
            DEFAULT_MODEL,
        ):
            shared = embedder.encoder.tokenizer
        self._encoder = Encoder(
            folder, cache, replicas=_THREADS, max_tokens=_PAIR_TOKENS, tokenizer=shared
        )
        self._head = _read_head(folder)
        self._lane = ThreadPoolExecutor(_THREADS, "rerank", mark_as_recalls)

    async def score(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        """For each question and text, the log-odds that the text answers the question."""
        loop = asyncio.get_running_loop()
        jobs = [
            loop.run_in_executor(self._lane, self._score, pairs[start : start + _PAIRS_A_JOB])
            for start in range(0, len(pairs), _PAIRS_A_JOB)
        ]
        return np.concatenate(await asyncio.gather(*jobs))

    def close(self) -> None:
        self._lane.shutdown(wait=False, cancel_futures=True)

    def _score(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        hidden, hidden_bias, out, out_bias = self._head
        odds = np.empty(len(pairs), np.float32)
        for index, states in self._encoder.states(pairs):
            odds[index] = (out @ np.tanh(hidden @ states[0] + hidden_bias) + out_bias)[0]
        return odds


def _read_head(folder: Path) -> list[Vectors]:
    with safe_open(folder / WEIGHTS, "numpy") as stored:
        for layers in _HEADS:
            names = [f"{layer}.{part}" for layer in layers for part in ("weight", "bias")]
            if set(names) <= set(stored.keys()):
                return [stored.get_tensor(name).astype(np.float32) for name in names]
    raise ModelRefused("The reranking model is not a cross-encoder.")
