"""A memory's terms and their counts, as stored with it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from app.search.terms import term_key, text_terms

TERM = np.dtype([("key", "<i8"), ("count", "<u2")])


def pack_terms(*texts: str) -> bytes:
    counts = Counter(term_key(term) for part in texts for term in text_terms(part))
    return np.array([(key, min(n, 65_535)) for key, n in counts.items()], TERM).tobytes()


def unpack_terms(packed: bytes) -> dict[int, int]:
    return dict(np.frombuffer(packed, TERM).tolist())


def length_of(packed: bytes) -> int:
    return int(np.frombuffer(packed, TERM)["count"].sum())


class TermTable:
    """The terms of several memories, for looking up many at once."""

    def __init__(self, packed: Sequence[bytes]) -> None:
        terms = np.frombuffer(b"".join(packed), TERM)
        self.sizes = np.array([len(one) // TERM.itemsize for one in packed], np.intp)
        """How many distinct terms each has."""
        self._keys, self._counts = terms["key"].copy(), terms["count"]
        self._owners = np.repeat(np.arange(len(packed)), self.sizes)
        self.lengths = np.bincount(self._owners, self._counts, len(packed))

    def counts(self, keys: Sequence[int]) -> NDArray[np.float32]:
        """A row for each key and a column for each memory."""
        table = np.zeros((len(keys), len(self.lengths)), np.float32)
        if keys:
            wanted = np.array(keys, np.int64)
            order = wanted.argsort()
            rows = order[wanted.searchsorted(self._keys, sorter=order) % len(keys)]
            held = wanted[rows] == self._keys
            table[rows[held], self._owners[held]] = self._counts[held]
        return table

    def likeness(self) -> NDArray[np.float32]:
        """For each pair of memories, the share of their terms that both hold."""
        distinct, columns = np.unique(self._keys, return_inverse=True)
        holds = np.zeros((len(self.sizes), len(distinct)), np.float32)
        holds[self._owners, columns] = 1
        both = 2 * holds @ holds.T
        return np.asarray(both / np.add.outer(self.sizes, self.sizes).clip(1), np.float32)
