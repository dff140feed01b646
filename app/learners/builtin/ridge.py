"""Kernel ridge regression: one linear solve, at a cost that ignores the embedder's size."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.inference.embedder import Vectors

Arrays: TypeAlias = dict[str, NDArray[Any]]
"""A fitted head, in the form in which it is cached."""


def solve(kernel: Vectors, labels: Sequence[str], classes: Sequence[str], ridge: float) -> Vectors:
    """Weights such that `kernel @ weights` is near 1 for an example's class and 0 for the rest."""
    kernel[np.diag_indices_from(kernel)] += ridge
    return np.linalg.solve(kernel, _targets(labels, classes)).astype(np.float32)


def solve_on_landmarks(
    kernel: Vectors, landmarks: slice, labels: Sequence[str], classes: Sequence[str], ridge: float
) -> Vectors:
    """The same from only some examples' columns (Nyström), which keeps a large set quick."""
    columns = kernel.astype(np.float64)
    normal = columns.T @ columns + ridge * columns[landmarks]
    normal[np.diag_indices_from(normal)] += 1e-4
    return np.linalg.solve(normal, columns.T @ _targets(labels, classes)).astype(np.float32)


def gaussian(rows: Vectors, columns: Vectors, gamma: float) -> Vectors:
    kernel: Vectors = rows @ columns.T
    kernel *= 2
    kernel -= np.square(rows).sum(axis=1)[:, None]
    kernel -= np.square(columns).sum(axis=1)
    kernel *= gamma
    return np.exp(kernel, out=kernel)


def _targets(labels: Sequence[str], classes: Sequence[str]) -> Vectors:
    return np.array([[label == name for name in classes] for label in labels], np.float32)
