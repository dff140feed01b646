"""The default embedding model, adapted to another task by a small file of trained weights.

The file holds, under the model's own names, whole small tensors and the two low-rank factors
(`.up`, `.down`) of each matrix's change. Tensors named `head.*` are the task's own, and
`layers`, if present, is how many of the model's layers are kept.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache
from hashlib import file_digest
from pathlib import Path
from typing import TypeVar

import numpy as np
from safetensors.numpy import load_file
from tokenizers import CompiledTokenizer, Tokenizer

from app.inference.embedder import Embedder, Vectors
from app.inference.encoder import Encoder
from app.inference.hub import WEIGHTS, cached_folder
from app.inference.local import DEFAULT_MODEL, LocalEmbedder

_BASE_SHA256 = "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283"

Model = TypeVar("Model")


class AdaptedModel:
    def __init__(
        self, base: Path, tokenizer: CompiledTokenizer, difference: Path, cache_folder: Path
    ) -> None:
        self.encoder = Encoder(
            base, cache_folder, replicas=1, tokenizer=tokenizer, difference=difference
        )
        self.head: dict[str, Vectors] = {
            name.removeprefix("head."): tensor.astype(np.float32)
            for name, tensor in load_file(difference).items()
            if name.startswith("head.")
        }


def adapted_model(
    difference: Path, embedder: Embedder | None, cache_folder: Path
) -> AdaptedModel | None:
    """Blocks while it is converted. None with no embedder, or no default model on this machine.

    It is never downloaded for this: whoever chose another embedder may have no way to the hub.
    """
    if embedder is None:
        return None
    if isinstance(embedder, LocalEmbedder) and is_base(embedder.encoder.folder):
        return _load(embedder.encoder.folder, embedder.encoder.tokenizer, difference, cache_folder)
    if (folder := cached_folder(DEFAULT_MODEL)) and is_base(folder):
        return _load(folder, tokenizer_in(folder), difference, cache_folder)
    return None


def loaded_once(load: Callable[[], Model]) -> Callable[[], Awaitable[Model]]:
    """In a thread, by the first call that needs it."""
    cached, loading = cache(load), asyncio.Lock()

    async def model() -> Model:
        async with loading:
            return cached() if cached.cache_info().currsize else await asyncio.to_thread(cached)

    return model


@cache
def is_base(folder: Path) -> bool:
    """A difference fits only the very weights that it was trained from."""
    with (folder / WEIGHTS).open("rb") as weights:
        return file_digest(weights, "sha256").hexdigest() == _BASE_SHA256


@cache
def tokenizer_in(folder: Path) -> CompiledTokenizer:
    """One for all adapted models, since the vocabulary takes 300 MB to hold."""
    return Tokenizer.from_file(folder / "tokenizer.json").compile()


_load = cache(AdaptedModel)
