"""The two small networks that score how a new text relates to an old one.

Training runs this same code on PyTorch tensors, so it uses only what both libraries have.
"""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from app.learners.base import Relation

RELATIONS: tuple[Relation, ...] = ("new", "duplicate", "supplement", "conflict")

Array: TypeAlias = Any
Weights: TypeAlias = Mapping[str, Array]
Dropout: TypeAlias = Callable[[Array], Array]

_SHARPNESS = 10


class Tokens(NamedTuple):
    """One side of each pair, padded to one length."""

    ids: Array
    present: Array
    keys: Array
    """What tokens are matched by, of unit length."""
    values: Array
    """What is compared of those that match."""
    gist: Array


def score_features(weights: Weights, features: Array, drop: Dropout = np.asarray) -> Array:
    """A logit for each relation, from rows of `pair_features`."""
    scaled = (features - weights["mean"]) / weights["spread"]
    return _conclude(weights, _layer(weights, "features", scaled), drop)


def read_tokens(weights: Weights, ids: Array, present: Array, states: Array) -> Tokens:
    """From the encoder's states, in which the first token stands for the whole text."""
    keys = _unit(_linear(weights, "key", states))
    values = _linear(weights, "value", keys * keys.shape[2] ** 0.5)
    return Tokens(ids, present, keys, values, _unit(_linear(weights, "gist", states[:, 0])))


def score_tokens(
    weights: Weights, old: Tokens, new: Tokens, xp: ModuleType = np, drop: Dropout = np.asarray
) -> Array:
    """A logit for each relation, from what each token finds in the other text."""
    real = old.present[:, :, None] * new.present[:, None, :]
    nearness = (old.keys @ new.keys.swapaxes(1, 2)) * real
    same = (old.ids[:, :, None] == new.ids[:, None, :]) * real
    shared, apart = old.gist * new.gist, abs(old.gist - new.gist)
    gists = xp.concatenate([100 * shared, 10 * apart], 1)
    seen = [_layer(weights, "gists", drop(gists)), 5 * shared.sum(1)[:, None]]
    for name, own, other, near, equal in (
        ("old", old, new, nearness, same),
        ("new", new, old, nearness.swapaxes(1, 2), same.swapaxes(1, 2)),
    ):
        attention = xp.exp(_SHARPNESS * near) * other.present[:, None, :]
        attention = attention / attention.sum(2)[..., None]
        mine, found = own.values, attention @ other.values
        best, length = xp.amax(near, 2), own.present.sum(1)[:, None]
        signs = [
            best,
            xp.concatenate([0 * best[:, :1], best[:, :-1]], 1),
            xp.concatenate([best[:, 1:], 0 * best[:, :1]], 1),
            xp.amax(equal, 2),
            own.present.cumsum(1) / length,
            (attention * xp.amax(near, 1)[:, None]).sum(2),  # whether its match has a better one
        ]
        compared = [mine, mine * found, abs(mine - found), 3 * xp.stack(signs, 2)]
        each = _layer(weights, name, xp.concatenate(compared, 2)) * own.present[..., None]
        seen += [2 * each.sum(1) / length, xp.amax(each, 1)]
    return _conclude(weights, xp.concatenate(seen, 1), drop)


def _conclude(weights: Weights, seen: Array, drop: Dropout) -> Array:
    return _linear(weights, "out", drop(_layer(weights, "hidden", drop(seen))))


def _layer(weights: Weights, name: str, rows: Array) -> Array:
    return _linear(weights, name, rows).clip(min=0)


def _unit(rows: Array) -> Array:
    return rows / (rows * rows).sum(-1)[..., None] ** 0.5


def _linear(weights: Weights, name: str, rows: Array) -> Array:
    return rows @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
