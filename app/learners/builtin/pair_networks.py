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
    states: Array
    """Of unit length."""
    present: Array


def _keep(rows: Array) -> Array:
    return rows


def score_features(
    weights: Weights,
    features: Array,
    old: Array,
    new: Array,
    xp: ModuleType = np,
    drop: Dropout = _keep,
) -> Array:
    """A logit for each relation, from rows of `pair_features` and the two texts' unit vectors."""
    seen = [_layer(weights, "features", (features - weights["mean"]) / weights["spread"])]
    if "gist.weight" in weights:  # directions mean something only in the embedder trained with
        old, new = (drop(drop(each)) * each.shape[1] ** 0.5 for each in (old, new))
        before, after = (_linear(weights, "gist", each) for each in (old, new))
        both = _linear(weights, "shared", old * new)
        gists = xp.concatenate([before, after, before * after, abs(before - after), both], 1)
        seen.append(_layer(weights, "gists", drop(gists)))
    return _conclude(weights, xp.concatenate(seen, 1), drop)


def score_tokens(
    weights: Weights, old: Tokens, new: Tokens, xp: ModuleType = np, drop: Dropout = _keep
) -> Array:
    """A logit for each relation, from what each token finds in the other text."""
    real = old.present[:, :, None] * new.present[:, None, :]
    nearness = (old.states @ new.states.swapaxes(1, 2)) * real
    same = (old.ids[:, :, None] == new.ids[:, None, :]) * real
    scale = old.states.shape[2] ** 0.5
    before, after = (_linear(weights, "token", side.states * scale) for side in (old, new))
    seen = []
    for name, own, other, mine, theirs, near, equal in (
        ("old", old, new, before, after, nearness, same),
        ("new", new, old, after, before, nearness.swapaxes(1, 2), same.swapaxes(1, 2)),
    ):
        attention = xp.exp(_SHARPNESS * near) * other.present[:, None, :]
        attention = attention / attention.sum(2)[..., None]
        found, best, length = attention @ theirs, xp.amax(near, 2), own.present.sum(1)[:, None]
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


def _linear(weights: Weights, name: str, rows: Array) -> Array:
    return rows @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
