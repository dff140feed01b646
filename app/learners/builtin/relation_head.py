"""How does a new text relate to an old one?"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from app.inference.embedder import Vectors, unit_rows
from app.learners.builtin.labelled import Pair
from app.learners.builtin.pair_features import pair_features
from app.learners.builtin.ridge import Arrays, gaussian, solve_on_landmarks

_RIDGE = 0.2
_GAMMA = 0.008
# The step shares no factor with the number of pairs in a group, so every kind of pair is used.
_LANDMARKS = slice(None, None, 7)


class Odds(NamedTuple):
    """How well a pair fits each relation; the four add up to about 1."""

    new: float
    duplicate: float
    supplement: float
    conflict: float


class RelationHead:
    def __init__(self, fitted: Arrays) -> None:
        self.fitted = fitted

    @classmethod
    def fit(cls, pairs: Sequence[Pair], vectors: Mapping[str, Vectors]) -> "RelationHead":
        centre = np.mean(list(vectors.values()), axis=0)
        features = _features([(pair.old, pair.new) for pair in pairs], vectors, centre)
        mean, spread = features.mean(axis=0), np.maximum(features.std(axis=0), 1e-3)
        rows = (features - mean) / spread
        labels = [pair.relation for pair in pairs]
        kernel = gaussian(rows, rows[_LANDMARKS], _GAMMA)
        weights = solve_on_landmarks(kernel, _LANDMARKS, labels, Odds._fields, _RIDGE)
        rows = rows[_LANDMARKS].copy()
        return cls(
            {"centre": centre, "mean": mean, "spread": spread, "rows": rows, "weights": weights}
        )

    def odds(self, pairs: Sequence[tuple[str, str]], vectors: Mapping[str, Vectors]) -> list[Odds]:
        fitted = self.fitted
        rows = _features(pairs, vectors, fitted["centre"])
        rows -= fitted["mean"]
        rows /= fitted["spread"]
        scores = gaussian(rows, fitted["rows"], _GAMMA) @ fitted["weights"]
        return [Odds(*row) for row in scores.tolist()]


def _features(
    pairs: Sequence[tuple[str, str]], vectors: Mapping[str, Vectors], centre: Vectors
) -> Vectors:
    # Models crowd all texts into a narrow cone; centring spreads them out again.
    centred = dict(zip(vectors, unit_rows(np.array(list(vectors.values())) - centre), strict=True))
    return np.array([pair_features(old, new, centred) for old, new in pairs], np.float32)
