"""What the judge's networks are trained on, a step at a time, and their loss."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from app.inference.embedder import Vectors
from app.learners.builtin.pair_models import bare
from app.learners.builtin.pair_networks import RELATIONS
from app.text.sentences import size
from training.pairs import Group, Pair, composed_groups, facts_by_speaker, pairs_in

_GROUPS_A_STEP, _FACTS_A_STEP = 4, 8
_PAIRS_A_GROUP, _PAIRS_ACROSS, _PAIRS_OF_FACTS = 32, 16, 48
# Texts nearer than these mostly do repeat or contradict each other.
_TOO_NEAR, _SAID_TWICE = 0.88, 0.92
_LONG_BYTES = 64
_PRESUMED_WRONG = 0.03
# The pairs that are few in a group, or that share the fewest words.
_EMPHASIS = {"==": 1.4, "=+": 1.8, "=>": 2.5, "+>": 2.0, "~>": 1.5, "=~": 1.4, "~=": 1.4}

Encode = Callable[[Sequence[str]], Vectors]
dropout = partial(torch.nn.functional.dropout, p=0.1)


class Step(NamedTuple):
    texts: list[str]
    pairs: list[Pair]


class Steps:
    """Groups that are near each other share a step, so that they are hard "other facts"."""

    def __init__(self, groups: list[Group], encode: Encode) -> None:
        self._groups, self._speakers = groups, facts_by_speaker()
        # Short facts of two people may clash. Long ones hardly do, however alike they sound.
        self._long = sorted({f for facts in self._speakers for f in facts if size(f) > _LONG_BYTES})
        memories = [bare(group[0][1]) for group in groups]
        texts = sorted({*memories, *(fact for facts in self._speakers for fact in facts)})
        self._vectors = dict(zip(texts, encode(texts), strict=True))
        self._memories, self._long_rows = self._rows(memories), self._rows(self._long)

    def one_pass(self) -> list[Step]:
        steps, left = [], set(range(len(self._groups)))
        composed = composed_groups(len(left) // _GROUPS_A_STEP + 1)
        for first in random.sample(sorted(left), len(left)):
            if first in left:
                others = np.array(sorted(left - {first}), int)
                nearness = self._memories[others] @ self._memories[first]
                nearest = others[np.argsort(-nearness * (nearness < _TOO_NEAR))[:12]].tolist()
                chosen = [first, *random.sample(nearest, min(len(nearest), _GROUPS_A_STEP - 1))]
                left -= set(chosen)
                steps.append(self._step([*(self._groups[n] for n in chosen), composed.pop()]))
        return random.sample(steps, len(steps))

    def _step(self, groups: list[Group]) -> Step:
        texts: list[str] = []
        pairs: list[Pair] = []
        stated: list[tuple[int, int]] = []
        for number, group in enumerate(groups):
            # Pairs of other facts are the many, so they are the first to be left out.
            own = sorted(
                pairs_in(group), key=lambda p: random.random() * (1 + (p.relation == "new"))
            )
            start = len(texts)
            pairs += [
                p._replace(old=p.old + start, new=p.new + start) for p in own[:_PAIRS_A_GROUP]
            ]
            stated += [(start + at, number) for at, (sign, _) in enumerate(group) if sign in "=+~>"]
            texts += [bare(text) for _, text in group]
        across = [(old, new) for old, a in stated for new, b in stated if a != b]
        presumed = random.sample(across, min(len(across), _PAIRS_ACROSS))

        facts, rows = self._long, self._long_rows
        if random.random() < 0.45:
            (facts,) = random.choices(self._speakers, list(map(len, self._speakers)))
            rows = self._rows(facts)
        nearest = np.argsort(-rows @ random.choice(rows))[:_FACTS_A_STEP]
        distinct = np.argwhere(rows[nearest] @ rows[nearest].T < _SAID_TWICE) + len(texts)
        presumed += random.sample(
            [(a, b) for a, b in distinct.tolist()], min(len(distinct), _PAIRS_OF_FACTS)
        )
        texts += [facts[at] for at in nearest]
        return Step(texts, pairs + [Pair(old, new, "new", "??") for old, new in presumed])

    def _rows(self, texts: list[str]) -> Vectors:
        return np.array([self._vectors[text] for text in texts])


def layers(**shapes: tuple[int, int]) -> dict[str, Tensor]:
    shapes["out"] = (shapes["hidden"][1], len(RELATIONS))
    linear = {name: torch.nn.Linear(*shape) for name, shape in shapes.items()}
    return {
        f"{name}.{key}": each for name in linear for key, each in linear[name].named_parameters()
    }


def pair_loss(logits: Tensor, pairs: Sequence[Pair]) -> Tensor:
    labels = torch.tensor([RELATIONS.index(pair.relation) for pair in pairs])
    # This bounds the loss, so that a presumed label that is wrong cannot pull hard.
    doubt = torch.tensor([_PRESUMED_WRONG if "?" in pair.signs else 1e-3 for pair in pairs])
    emphasis = torch.tensor([_EMPHASIS.get(pair.signs, 1.0) for pair in pairs])
    right = logits.float().softmax(1)[torch.arange(len(pairs)), labels]
    return -((right + doubt).log() * emphasis).mean()
