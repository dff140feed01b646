"""Train the built-in judge. The embedder stays as it is; only small networks on top are fitted."""

import random
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from app.inference.embedder import Vectors, unit_rows
from app.inference.encoder import Encoder
from app.inference.local import DEFAULT_MODEL, LocalEmbedder
from app.learners.base import Relation
from app.learners.builtin import pair_models
from app.learners.builtin.pair_features import pair_features, texts_to_embed
from app.learners.builtin.pair_models import EVERYDAY_TEXTS, bare, spelling_vectors, token_ids
from app.learners.builtin.pair_networks import RELATIONS, Tokens, score_features, score_tokens
from app.learners.language.wording import is_chinese
from training import lowrank
from training.pairs import EXAMPLES, Group, composed_groups, pairs_in, written_groups

_COMPOSED_GROUPS = 1500
_PAIRS_A_WRITTEN_GROUP = 36
_PAIRS_A_COMPOSED_GROUP = 20
# Texts nearer than this mostly do repeat or contradict each other.
_TOO_NEAR = 0.88
_PRESUMED_WRONG = 0.1
# The pairs that are few in a group, or that share the fewest words.
_EMPHASIS = {"==": 1.4, "=+": 1.5, "=>": 2.5, "+>": 2.5, "~>": 1.5}
_FACT = re.compile(r"⟦[ps]\w*\|([^⟧⏎]+)⟧")

_LAYERS = 4
_AXES = 192
_WIDTH = 64
_BATCH = 128

Encode = Callable[[Sequence[str]], Vectors]
_dropout = partial(torch.nn.functional.dropout, p=0.15)


class Example(NamedTuple):
    old: str
    new: str
    relation: Relation
    signs: str


def examples_from(written: list[Group], encode: Encode) -> list[Example]:
    """The groups' pairs, and near texts from elsewhere, which most of a fact's neighbours are."""
    messages = (file.read_text(encoding="utf-8") for file in sorted(EXAMPLES.rglob("*.txt")))
    facts = list(dict.fromkeys(bare(fact) for text in messages for fact in _FACT.findall(text)))
    statements = [bare(text) for group in written for sign, text in group if sign in "=+~"]
    vectors = dict(zip(statements + facts, encode(statements + facts), strict=True))
    rows = np.array([vectors[text] for text in facts + statements])
    chinese = np.array([is_chinese(text) for text in facts + statements])

    def near(group: Group, count: int, among: list[str]) -> Group:
        own = {bare(text) for _, text in group}
        nearness = rows[: len(among)] @ vectors[bare(group[0][1])]
        # In the other language, a near text is too often a translation.
        eligible = (nearness < _TOO_NEAR) & (chinese[: len(among)] == is_chinese(group[0][1]))
        ranked = np.argsort(-nearness * eligible)[:20]
        nearest = [among[index] for index in ranked if among[index] not in own][:10]
        return [("?", text) for text in random.sample(nearest, count)]

    examples: list[Example] = []
    for group in written:
        examples += _some_pairs(group + near(group, 2, facts + statements), _PAIRS_A_WRITTEN_GROUP)
    for group in composed_groups(_COMPOSED_GROUPS):
        examples += _some_pairs(group, _PAIRS_A_COMPOSED_GROUP)
    for fact in facts:
        group = [("=", fact)]
        for other in near(group, 2, facts + statements) + near(group, 3, facts):
            examples += _some_pairs([*group, other], 1)
    return examples


def _some_pairs(group: Group, most: int) -> list[Example]:
    # Pairs of other facts are the many, so they are the first to be left out.
    ranked = sorted(pairs_in(group), key=lambda p: random.random() * (1 + (p.relation == "new")))
    return [
        Example(bare(group[old][1]), bare(group[new][1]), relation, signs)
        for old, new, relation, signs in ranked[:most]
    ]


class Described(NamedTuple):
    """What `score_features` takes, for each example."""

    features: Tensor
    old: Tensor
    new: Tensor


def describe(examples: list[Example], encode: Encode) -> Described:
    texts = dict.fromkeys(text for example in examples for text in example[:2])
    parts = sorted({part for text in texts for part in texts_to_embed(text)})
    rows = unit_rows(encode(parts) - encode(EVERYDAY_TEXTS).mean(axis=0))
    vectors = dict(zip(parts, rows, strict=True))
    columns = (
        [pair_features(example.old, example.new, vectors) for example in examples],
        [vectors[example.old] for example in examples],
        [vectors[example.new] for example in examples],
    )
    return Described(*(torch.tensor(np.array(column, np.float32)) for column in columns))


def train_words(examples: list[Example], described: Described, path: Path, *, gists: bool) -> None:
    features, old, new = described
    shapes = {"features": (features.shape[1], 128), "hidden": (128, 96)}
    if gists:
        width = old.shape[1]
        shapes |= {"gist": (width, 32), "shared": (width, 16), "gists": (4 * 32 + 16, 48)}
        shapes["hidden"] = (128 + 48, 96)
    trained = _layers(shapes)
    spread = features.std(0).clip(min=0.01)
    weights = trained | {"mean": features.mean(0), "spread": spread}

    def logits(rows: Tensor) -> Tensor:
        # Noise keeps it from leaning on the exact scale of one embedder's cosines.
        noisy = features[rows] + 0.25 * spread * torch.randn(len(rows), len(spread))
        scores: Tensor = score_features(weights, noisy, old[rows], new[rows], torch, _dropout)
        return scores

    _fit(trained, examples, logits, epochs=3 if gists else 5)
    lowrank.save(weights, path)


def read_tokens(examples: list[Example], embedder: LocalEmbedder, cache: Path) -> dict[str, Tokens]:
    """Each text's tokens, with their states in the last layer that is kept."""
    lowrank.save({"layers": torch.tensor(_LAYERS)}, cut := cache / "cut.safetensors")
    tokenizer = embedder.encoder.tokenizer
    encoder = Encoder(lowrank.base_folder(), cache, replicas=1, tokenizer=tokenizer, difference=cut)
    texts = list(dict.fromkeys(text for example in examples for text in example[:2]))
    ids = [token_ids(tokenizer, text) for text in texts]
    return {
        texts[n]: Tokens(np.array(ids[n]), states.copy(), np.ones(len(states), np.float32))
        for n, states in encoder.states_of_tokens(ids)
    }


def train_alignment(examples: list[Example], read: dict[str, Tokens], path: Path) -> None:
    ids, states = (np.concatenate([each[part] for each in read.values()]) for part in (0, 1))
    centre = states.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(states[::5].T))
    # Half whitened, so that a few loud directions do not decide which tokens match.
    axes = (directions[:, -_AXES:] * variances[-_AXES:] ** -0.25).astype(np.float32)
    all_ids, all_states = torch.tensor(ids), torch.tensor(unit_rows((states - centre) @ axes))
    lengths = torch.tensor([len(each.ids) for each in read.values()])
    starts, number = lengths.cumsum(0) - lengths, {text: n for n, text in enumerate(read)}
    sides = torch.tensor([[number[example.old], number[example.new]] for example in examples])

    def tokens(texts: Tensor) -> Tokens:
        places = torch.arange(int(lengths[texts].max()))
        present = places < lengths[texts, None]
        at = (starts[texts, None] + places) * present
        return Tokens(all_ids[at], all_states[at], present.float())

    compared = (3 * _WIDTH + 6, _WIDTH)
    trained = _layers(
        {"token": (_AXES, _WIDTH), "old": compared, "new": compared, "hidden": (4 * _WIDTH, 96)}
    )

    def logits(rows: Tensor) -> Tensor:
        old, new = tokens(sides[rows, 0]), tokens(sides[rows, 1])
        scores: Tensor = score_tokens(trained, old, new, torch, _dropout)
        return scores

    _fit(trained, examples, logits, epochs=2, lengths=lengths[sides].amax(1))
    head = trained | {"centre": torch.tensor(centre), "axes": torch.tensor(axes)}
    named = {f"head.{name}": each for name, each in head.items()}
    lowrank.save(named | {"layers": torch.tensor(_LAYERS)}, path)


def _layers(shapes: dict[str, tuple[int, int]]) -> dict[str, Tensor]:
    shapes = shapes | {"out": (shapes["hidden"][1], len(RELATIONS))}
    layers = {name: torch.nn.Linear(*shape) for name, shape in shapes.items()}
    return dict(torch.nn.ModuleDict(layers).named_parameters())


def _fit(
    trained: dict[str, Tensor],
    examples: list[Example],
    logits: Callable[[Tensor], Tensor],
    epochs: int,
    lengths: Tensor | None = None,
) -> None:
    """More epochs than a few learn the examples by heart."""
    labels = torch.tensor([RELATIONS.index(example.relation) for example in examples])
    # This bounds the loss, so that a presumed label that is wrong cannot pull hard.
    doubt = torch.tensor([_PRESUMED_WRONG if "?" in each.signs else 1e-3 for each in examples])
    emphasis = torch.tensor([_EMPHASIS.get(each.signs, 1.0) for each in examples])
    steps: list[Tensor] = []
    for _ in range(epochs):
        order = 4 * torch.rand(len(examples)) + (0 if lengths is None else lengths)
        batches = order.argsort().split(_BATCH)
        steps += random.sample(batches, len(batches))
    optimizer = torch.optim.AdamW(trained.values(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 3e-3, len(steps), pct_start=0.1, anneal_strategy="linear"
    )
    for rows in steps:
        right = logits(rows).softmax(1)[torch.arange(len(rows)), labels[rows]]
        torch.autograd.backward(-((right + doubt[rows]).log() * emphasis[rows]).mean())
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()


def train() -> None:
    lowrank.seed_everything(threads=1)
    with TemporaryDirectory() as folder:
        embedder = LocalEmbedder(DEFAULT_MODEL, Path(folder))
        examples = examples_from(written_groups(), embedder.encode)
        read = read_tokens(examples, embedder, Path(folder))
        train_alignment(examples, read, pair_models.ALIGNMENT_WEIGHTS)
        described = describe(examples, embedder.encode)
    train_words(examples, described, pair_models.DEFAULT_EMBEDDER_WEIGHTS, gists=True)
    train_words(examples, described, pair_models.ANY_EMBEDDER_WEIGHTS, gists=False)
    described = describe(examples, spelling_vectors)
    train_words(examples, described, pair_models.NO_EMBEDDER_WEIGHTS, gists=False)


if __name__ == "__main__":
    train()
