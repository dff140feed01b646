"""Vectors made from a text's spelling alone."""

from collections.abc import Iterable, Sequence
from zlib import crc32

import numpy as np

from app.inference.embedder import Vectors, unit_rows
from app.learners.language.wording import simplified
from app.search.terms import words


def hashed(features: Sequence[Iterable[str]], dimensions: int) -> Vectors:
    """One unit row for each set of features."""
    rows = np.zeros((len(features), dimensions), np.float32)
    for row, names in zip(rows, features, strict=True):
        for name in set(names):
            code = crc32(name.encode())
            row[code % dimensions] += 1 if code >> 31 else -1
    return unit_rows(rows)


class SpellingEmbedder:
    """Takes a model's place when there is none: texts are near if they share pieces of words."""

    name = "spelling"
    dimensions = 512

    async def embed(self, texts: Sequence[str], *, urgent: bool = False) -> Vectors:
        return hashed([_pieces(text) for text in texts], self.dimensions)

    async def aclose(self) -> None:
        """It holds nothing open."""


def _pieces(text: str) -> list[str]:
    pieces: list[str] = []
    for word in words(simplified(text)):
        size = 4 if word.isascii() else 1
        pieces += [word, *(word[start : start + size] for start in range(len(word) - size + 1))]
    return pieces
