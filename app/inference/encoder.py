"""A BERT-family model in this process: text in, a state for each token out."""

import ctypes
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from app import precedence
from app.inference.convert import FIRST_POSITION, converted, read_config
from app.inference.embedder import Vectors

_BATCH_TOKENS = 512
_BATCH_TOKENS_BESIDE_RECALLS = 96
# Each call reads all the weights, which takes as long as this many tokens do.
_TOKENS_WORTH_A_CALL = 32


class Encoder:
    def __init__(
        self,
        folder: Path,
        cache: Path,
        *,
        replicas: int,
        max_tokens: int | None = None,
        tokenizer: CompiledTokenizer | None = None,
        difference: Path | None = None,
    ) -> None:
        """Blocks while the model is converted. Replicas share their weights."""
        config = read_config(folder)
        self.folder = folder
        self.width: int = config["hidden_size"]
        self._has_segments = config.get("type_vocab_size", 1) > 1 and config["model_type"] == "bert"
        positions = config["max_position_embeddings"] - FIRST_POSITION[config["model_type"]]
        self._truncation = Truncation(min(positions, max_tokens or positions))
        _use_avx512()
        self._model = ctranslate2.Encoder(
            str(converted(folder, cache, difference)),
            compute_type="int8",
            inter_threads=replicas,
            intra_threads=1,
        )
        self.tokenizer = tokenizer or Tokenizer.from_file(folder / "tokenizer.json").compile()
        _trim_heap()

    def states(self, inputs: Sequence[str | tuple[str, str]]) -> Iterator[tuple[int, Vectors]]:
        """Each input's index and token states, shortest input first."""
        encoded = [
            self.tokenizer.encode(one, padding=None, truncation=self._truncation) for one in inputs
        ]
        segments = [one.type_ids for one in encoded] if self._has_segments else None
        return self.states_of_tokens([one.ids for one in encoded], segments)

    def states_of_tokens(
        self, tokens: list[list[int]], segments: list[list[int]] | None = None
    ) -> Iterator[tuple[int, Vectors]]:
        for batch in _batches_of_like_length(tokens):
            with precedence.spare_core():
                output = self._model.forward_batch(
                    [tokens[index] for index in batch],
                    token_type_ids=segments and [segments[index] for index in batch],
                )
            for index, states in zip(batch, np.asarray(output.last_hidden_state), strict=True):
                yield index, states[: len(tokens[index])]


def _batches_of_like_length(tokens: list[list[int]]) -> list[list[int]]:
    """Indexes into `tokens`, grouped so that little time goes to padding."""
    batches: list[list[int]] = []
    most = _BATCH_TOKENS_BESIDE_RECALLS if precedence.may_delay_a_recall() else _BATCH_TOKENS
    for index in sorted(range(len(tokens)), key=lambda index: len(tokens[index])):
        batch, length = batches[-1] if batches else [], len(tokens[index])
        fits = batch and (len(batch) + 1) * length <= most
        if fits and sum(length - len(tokens[other]) for other in batch) <= _TOKENS_WORTH_A_CALL:
            batch.append(index)
        else:
            batches.append([index])
    return batches


def _use_avx512() -> None:
    """CTranslate2 does so only when told, before its first model, and fails if there is none."""
    extensions = np.show_config(mode="dicts")["SIMD Extensions"]
    if "X86_V4" in extensions.get("found", ()):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")


def _trim_heap() -> None:
    """Loading a model leaves some 100 MB of freed scraps, which glibc would keep for good."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
