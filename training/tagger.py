"""Train the built-in learner's taggers from the labelled messages."""

import random
import re
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from app.inference.adapted import tokenizer_in
from app.inference.hub import WEIGHTS
from app.learners.builtin import tagger
from app.learners.builtin.tagger import WORD, Label
from app.text.normalize import HAN
from training.lowrank import (
    LowRankEncoder,
    base_folder,
    batches,
    fit,
    padded,
    save,
)
from training.messages import Example, varied

_RANK, _RATE = 32, 1.5e-3
_LAST_PASSES, _MESSY_SHARE = 3, 0.14
# Single tidy sentences teach the tuned model little, so each pass takes only some of them.
_SENTENCE_SHARE = 0.35
_WORD_WIDTH, _WIDTH = 32, 96
_FEATURE_DROPOUT = 0.15
_COMMON_TOKENS = 160_000
_LABEL_WEIGHTS = {Label.FACT: 2.0, Label.OPENS: 1.5, Label.STANDING: 1.5, Label.ASKED: 0.5}


class Encoded(NamedTuple):
    example: Example
    tokens: list[int]
    places: list[int]


def loss(log_odds: Tensor, examples: list[Example]) -> Tensor:
    """A long message counts for more than a short one, but not in proportion."""
    labelled = [example.labels() for example in examples]
    holds = padded([torch.from_numpy(holds) for holds, _ in labelled])
    known = padded([torch.from_numpy(known) / len(known) ** 0.5 for _, known in labelled])
    weights = known * torch.tensor([_LABEL_WEIGHTS.get(label, 1.0) for label in Label])
    summed = functional.binary_cross_entropy_with_logits(log_odds, holds, weights, reduction="sum")
    return summed / 100


def train_tuned(examples: list[Example], passes: int) -> None:
    """With no `passes`, it starts from the shipped weights and runs only the last stage."""
    tokenizer, encoder = tokenizer_in(base_folder()), LowRankEncoder(_RANK)
    head = encoder.add_linear("tags", encoder.width, len(Label))
    torch.nn.init.constant_(encoder.trained["head.tags.bias"], -2)

    def dealt(chosen: list[Example]) -> list[list[Encoded]]:
        encoded = (Encoded(e, *tagger.tokenized(tokenizer, e.text, e.context)) for e in chosen)
        return batches(encoded, lambda each: len(each.tokens), tokens=900)

    def loss_of(batch: list[Encoded]) -> Tensor:
        tagged = head(encoder([each.tokens for each in batch]))
        by_word = padded([row[each.places] for row, each in zip(tagged, batch, strict=True)])
        return loss(by_word, [each.example for each in batch])

    if passes:
        messy = [each for each in examples if not each.is_plain]
        steps = [batch for _ in range(passes) for batch in dealt(_thinned(varied(messy)))]
        fit(encoder.trained, steps, loss_of, _RATE)
    shipped = {} if passes else load_file(tagger.TUNED_WEIGHTS)
    for name, weights in shipped.items():
        encoder.trained[name].data.copy_(weights)
    # Among so many look-alikes, it comes to doubt what is said plainly. This restores that.
    mixed = [each for _ in range(_LAST_PASSES) for each in _mostly_plain(varied(examples))]
    fit(encoder.trained, dealt(mixed), loss_of, _RATE / 2)
    # Run twice, this stage makes it miss facts said in passing. Halfway keeps both.
    for name, weights in shipped.items():
        encoder.trained[name].data.lerp_(weights.float(), 0.5)
    save(encoder.trained, tagger.TUNED_WEIGHTS)


def _thinned(examples: list[Example]) -> list[Example]:
    return [e for e in examples if not e.is_sentence or random.random() < _SENTENCE_SHARE]


def _mostly_plain(examples: list[Example]) -> list[Example]:
    return [
        e
        for e in _thinned(examples)
        if e.is_plain or e.is_sentence or random.random() < _MESSY_SHARE
    ]


class SmallNetwork(torch.nn.Module):
    """What `tagger.SmallTagger` computes."""

    def __init__(self) -> None:
        super().__init__()
        self.words = torch.nn.Embedding(tagger.BUCKETS, _WORD_WIDTH, _weight=_word_meanings())
        self.widen = torch.nn.Linear(_WORD_WIDTH, _WIDTH)
        self.layers = torch.nn.ModuleList(
            torch.nn.Linear(4 * _WIDTH, _WIDTH) for _ in tagger.DILATIONS
        )
        self.tags = torch.nn.Linear(_WIDTH, len(Label))

    def forward(self, messages: list[Tensor]) -> Tensor:
        buckets = padded(messages, -1)
        present = buckets[..., :1] >= 0
        heard = torch.rand(*buckets.shape, 1) > _FEATURE_DROPOUT
        features = self.words(buckets.clamp(min=0)) * heard / (1 - _FEATURE_DROPOUT)
        states = self.widen(features.sum(dim=2))
        for layer, step in zip(self.layers, tagger.DILATIONS, strict=True):
            around = functional.pad(states * present, (0, 0, step, step))
            whole = states.masked_fill(~present, -1e4).amax(dim=1, keepdim=True).expand_as(states)
            seen = torch.cat([around[:, : -2 * step], states, around[:, 2 * step :], whole], dim=-1)
            states = states + functional.dropout(layer(seen).relu(), 0.2)
        tagged: Tensor = self.tags(states).float()
        return tagged


def _word_meanings() -> Tensor:
    """Common words start from the default embedder's vectors, so unseen ones are not strangers."""
    folder = base_folder()
    embeddings = load_file(folder / WEIGHTS)["embeddings.word_embeddings.weight"]
    # Commonest first, and a bucket goes to the first word that falls into it.
    pieces = sorted(tokenizer_in(folder).get_vocab().items(), key=lambda item: item[1])
    chosen: dict[int, int] = {}
    for piece, token in pieces:
        if re.fullmatch(f"▁[a-z]+|[{HAN}]{{1,2}}", piece) and token < _COMMON_TOKENS:
            chosen.setdefault(tagger.bucket(piece.removeprefix("▁")), token)
    vectors = functional.normalize(embeddings[list(chosen.values())].float())
    principal, _, _ = torch.pca_lowrank(vectors, _WORD_WIDTH, niter=4)
    table = torch.zeros(tagger.BUCKETS, _WORD_WIDTH)
    table[list(chosen)] = 0.5 * functional.normalize(principal) * _WORD_WIDTH**0.5
    return table


def train_small(examples: list[Example], passes: int) -> None:
    network = SmallNetwork()
    examples = examples + [each for each in examples if each.is_plain]

    def loss_of(batch: list[Example]) -> Tensor:
        return loss(network([torch.tensor(tagger.hashed_words(e.text)) for e in batch]), batch)

    steps = [
        batch
        for _ in range(passes)
        for batch in batches(varied(examples), lambda each: len(WORD.findall(each.text)), 800)
    ]
    trained: dict[str, Tensor] = dict(network.named_parameters())
    fit(trained, steps, loss_of, 6e-3)
    save(trained, tagger.SMALL_WEIGHTS)
