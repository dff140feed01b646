"""Pairs of facts that the embedder places close together although they are different facts.

These are what a real scope's nearest memories mostly are, and a head that has never seen them
takes a third of them for repeats or conflicts.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from app.inference.embedder import Vectors
from app.learners.builtin.labelled import Pair
from app.learners.language.wording import is_chinese

_PER_FACT = 4
# Among the very nearest, a few examples really do repeat or contradict each other.
_DOUBTFUL_SHARE = 0.04


def near_misses(facts: Sequence[str], vectors: Mapping[str, Vectors]) -> list[Pair]:
    """Within one language only, since many of the examples translate each other."""
    pairs: list[Pair] = []
    for chinese in (False, True):
        texts = [text for text in dict.fromkeys(facts) if is_chinese(text) == chinese]
        rows = np.array([vectors[text] for text in texts])
        similarity = rows @ rows.T
        np.fill_diagonal(similarity, -1)
        nearest = np.argsort(-similarity, axis=1)[:, :_PER_FACT]
        limit = np.quantile(np.take_along_axis(similarity, nearest, axis=1), 1 - _DOUBTFUL_SHARE)
        pairs += [
            Pair(texts[old], texts[new], "new")
            for new, olds in enumerate(nearest.tolist())
            for old in olds
            if similarity[new, old] < limit
        ]
    return pairs
