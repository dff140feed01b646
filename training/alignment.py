"""Train the judge's alignment model: the default embedder, fine-tuned together with its head.

Each text of a step is read once and takes part in many pairs, which makes a pair cheap.
"""

import random
from pathlib import Path

import torch
from torch import Tensor

from app.inference.adapted import tokenizer_in
from app.learners.builtin.pair_models import token_ids
from app.learners.builtin.pair_networks import Tokens, read_tokens, score_tokens
from training import lowrank
from training.judging import Step, dropout, layers, pair_loss

_RANK, _RATE = 32, 1.2e-3
# By the last two layers, a text's tokens have run together.
_LAYERS = 4
_KEY_WIDTH, _VALUE_WIDTH, _GIST_WIDTH = 128, 64, 128
_PAIRS_AT_ONCE = 72


def train(steps: list[Step], path: Path) -> None:
    encoder, tokenizer = lowrank.LowRankEncoder(_RANK, _LAYERS), tokenizer_in(lowrank.base_folder())
    compared = (3 * _VALUE_WIDTH + 6, _VALUE_WIDTH)
    head = layers(
        key=(encoder.width, _KEY_WIDTH),
        gist=(encoder.width, _GIST_WIDTH),
        value=(_KEY_WIDTH, _VALUE_WIDTH),
        gists=(2 * _GIST_WIDTH, 31),
        old=compared,
        new=compared,
        hidden=(4 * _VALUE_WIDTH + 32, 96),
    )
    with torch.no_grad():
        sample = [
            token_ids(tokenizer, random.choice(random.choice(steps).texts)) for _ in range(800)
        ]
        with torch.autocast("cpu", torch.bfloat16):
            states = encoder(sample)
        _start_whitened(head, "key", states[states.any(dim=2)])
        _start_whitened(head, "gist", states[:, 0])

    def loss_of(step: Step) -> Tensor:
        tokens = [token_ids(tokenizer, text) for text in step.texts]
        states = encoder(tokens)
        ids = lowrank.padded([torch.tensor(each) for each in tokens], -1)
        pairs = sorted(step.pairs, key=lambda pair: len(tokens[pair.old]) + len(tokens[pair.new]))

        def side(numbers: list[int]) -> Tokens:
            chosen, longest = torch.tensor(numbers), max(len(tokens[n]) for n in numbers)
            *by_token, gist = read
            cut = (each[:, :longest].index_select(0, chosen) for each in by_token)
            return Tokens._make([*cut, gist[chosen]])

        with torch.autocast("cpu", enabled=False):
            read, logits = read_tokens(head, ids, (ids >= 0).float(), states), []
            for start in range(0, len(pairs), _PAIRS_AT_ONCE):
                some = pairs[start : start + _PAIRS_AT_ONCE]
                old, new = side([p.old for p in some]), side([p.new for p in some])
                logits.append(score_tokens(head, old, new, torch, dropout))
            return pair_loss(torch.cat(logits), pairs)

    trained = encoder.trained | {f"head.{name}": each for name, each in head.items()}
    lowrank.fit(trained, steps, loss_of, _RATE)
    lowrank.save(trained | {"layers": torch.tensor(_LAYERS)}, path)


def _start_whitened(head: dict[str, Tensor], name: str, states: Tensor) -> None:
    """Half way, so that a few loud directions do not decide what matches."""
    weight, bias = head[f"{name}.weight"], head[f"{name}.bias"]
    variances, directions = torch.linalg.eigh(torch.cov(states.T))
    axes = (directions * variances.clip(min=1e-6) ** -0.25)[:, -len(weight) :].T
    weight.copy_(2 * axes / axes.norm(dim=1).mean())
    bias.copy_(-weight @ states.mean(dim=0))
