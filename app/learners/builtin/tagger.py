"""The trained models that say, of each word in a message, what it is part of."""

import re
from bisect import bisect_right
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, Protocol
from zlib import crc32

import numpy as np
from safetensors.numpy import load_file
from tokenizers import CompiledTokenizer

from app.inference.adapted import AdaptedModel
from app.inference.embedder import Vectors
from app.learners.language.wording import simplified
from app.text.normalize import HAN, normalized

TUNED_WEIGHTS = Path(__file__).parent / "weights" / "tagger.safetensors"
SMALL_WEIGHTS = Path(__file__).parent / "weights" / "small-tagger.safetensors"
WORD = re.compile(rf"[{HAN}]|[^\W{HAN}]+|\S|\n")
"""What is tagged: a word, a Chinese character, a sign or a line break."""

BUCKETS = 32_768
DILATIONS = (1, 2, 4, 1)

_START, _END = 0, 2
_MESSAGE_TOKENS = 400
_CONTEXT_TOKENS = 20
_CONTEXT_CHARS = 200
# Most examples only look like facts, which leaves both taggers too wary for everyday talk.
_LEANING = 0.6
_plain = lru_cache(20_000)(simplified)


class Label(IntEnum):
    FACT = 0
    FORGET = 1
    POINTS_BACK = 2
    """As "yes, remember that" does."""
    PRIVATE = 3
    # The rest mean something only within a fact.
    OPENS = 4
    SHARED = 5
    STANDING = 6
    TEMPORARY = 7
    CHANGES = 8
    ASKED = 9
    DEPENDS = 10
    """It makes no sense without what was said before it."""


_SMALL_SHARES = np.float32(0.38) * np.isin(list(Label), [Label.FACT, Label.OPENS, Label.STANDING])


class Context(NamedTuple):
    """The last messages before the one that is read."""

    user: str = ""
    assistant: str = ""


class Tagger(Protocol):
    def tag(self, text: str, context: Context) -> Vectors:
        """Log-odds: a row for each `WORD` of a text of a few sentences, a column for each label."""


class TunedTagger:
    """The default embedding model, fine-tuned."""

    def __init__(self, model: AdaptedModel) -> None:
        self._model = model

    def tag(self, text: str, context: Context) -> Vectors:
        encoder, head = self._model.encoder, self._model.head
        tokens, places = tokenized(encoder.tokenizer, text, context)
        ((_, states),) = encoder.states_of_tokens([tokens])
        log_odds: Vectors = states[places] @ head["tags.weight"].T + head["tags.bias"]
        # The two taggers err on different messages.
        log_odds += _SMALL_SHARES * (SmallTagger().tag(text, context).clip(-4, 4) - log_odds)
        log_odds[:, Label.FACT] += _LEANING
        return log_odds


def tokenized(
    tokenizer: CompiledTokenizer, text: str, context: Context
) -> tuple[list[int], list[int]]:
    """The model's input, and for each word the place of the token that it begins in."""

    def encode(part: str) -> list[int]:
        return list(tokenizer.encode(part, add_special_tokens=False, padding=None).ids)

    message = encode(text.replace("\n", "¶"))[:_MESSAGE_TOKENS]
    assistant = encode(context.assistant[-_CONTEXT_CHARS:])[-_CONTEXT_TOKENS:]
    user = encode(context.user[:_CONTEXT_CHARS])[:_CONTEXT_TOKENS]

    # The tokenizer gives no offsets, so each token is looked for in the words run together.
    words = [normalized(word).replace("\n", "¶") for word in WORD.findall(text)]
    joined, done = "".join(words), 0
    starts: list[int] = []
    for token in message:
        piece = tokenizer.decode([token]).strip()
        found = joined.find(piece, done)
        starts.append(max(found, done))
        done = done if found < 0 else found + len(piece)
    word_starts = np.cumsum([0, *map(len, words)])[:-1]
    places = [bisect_right(starts, start) for start in word_starts.tolist()]
    return [_START, *message, _END, *assistant, _END, *user, _END], places


class SmallTagger:
    """A few convolutions over hashed words, which need no other model. It reads no context."""

    def tag(self, text: str, context: Context) -> Vectors:
        weights = _small_weights()
        states = weights["words.weight"][hashed_words(text)].sum(axis=1)
        states = states @ weights["widen.weight"].T + weights["widen.bias"]
        for layer, step in enumerate(DILATIONS):
            around = np.pad(states, ((step, step), (0, 0)))
            whole = np.broadcast_to(states.max(axis=0), states.shape)
            seen = np.hstack([around[: -2 * step], states, around[2 * step :], whole])
            mixed = seen @ weights[f"layers.{layer}.weight"].T + weights[f"layers.{layer}.bias"]
            states = states + mixed.clip(0)
        log_odds = np.asarray(states @ weights["tags.weight"].T + weights["tags.bias"], np.float32)
        log_odds[:, Label.FACT] += _LEANING
        return log_odds


def hashed_words(text: str) -> list[list[int]]:
    """For each word: itself, itself with the next, and its shape."""
    written = WORD.findall(text)
    words = list(map(_plain, written))
    return [
        [bucket(word), bucket(word + following), bucket(_shape(as_written))]
        for as_written, word, following in zip(written, words, [*words[1:], "$"], strict=False)
    ]


def bucket(feature: str) -> int:
    return crc32(feature.encode(errors="replace")) % BUCKETS


def _shape(word: str) -> str:
    if not word.isascii():
        return " other"
    ending = word[-2:] if word.isalpha() and len(word) > 4 else ""
    return f" {word[0].isupper()} {word[0].isdigit()} {word.isalpha()} {ending}"


@cache
def _small_weights() -> dict[str, Vectors]:
    return {name: each.astype(np.float32) for name, each in load_file(SMALL_WEIGHTS).items()}
