"""The trained models that score pairs of texts. Each answers with a row of logits a pair."""

import asyncio
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
from cachetools import LRUCache
from safetensors.numpy import load_file
from tokenizers import CompiledTokenizer

from app.inference.adapted import AdaptedModel, adapted_model
from app.inference.embedder import Embedder, Vectors, unit_rows
from app.learners.builtin.pair_features import pair_features, texts_to_embed
from app.learners.builtin.pair_networks import Tokens, read_tokens, score_features, score_tokens
from app.learners.language.wording import simplified
from app.search.terms import words

ALIGNMENT_WEIGHTS = Path(__file__).parent / "weights" / "alignment.safetensors"
ANY_EMBEDDER_WEIGHTS = ALIGNMENT_WEIGHTS.with_stem("words-any-embedder")
NO_EMBEDDER_WEIGHTS = ALIGNMENT_WEIGHTS.with_stem("words-no-embedder")

# Models crowd all texts into a narrow cone. Taking away the mean of these spreads them out again.
_EVERYDAY = """
house,meeting,sister,green,server,walk,invoice,doctor,quickly,river,python,lunch,owns,small,berlin
report,房子,会议,妹妹,绿色,服务器,散步,发票,医生,马上,河边,小陈,午饭,负责,便宜,成都,报告
I have a dog,The build runs at night,We pay by card,Anna likes old films,Keep answers short
The shop opens at 9,My knee hurts,Logs are kept a month,我养了一只狗,构建在夜里跑,我们刷卡付款
小林喜欢老电影,回答简短一些,商店九点开门,我膝盖疼,日志保留一个月
"""
EVERYDAY_TEXTS = [text for line in _EVERYDAY.strip().splitlines() for text in line.split(",")]

_WRITTEN_DATE = re.compile(r" ?(?:\b(?:in the week of|in|on) )?\d{4}-\d\d(?:-\d\d)?", re.IGNORECASE)
_MOST_TOKENS = 96
_CACHED_TEXTS = 512
_CACHED_VECTORS = 4096
_SPELLING_WIDTH = 512

TextPair = tuple[str, str]
"""An old text and a new one."""


class AlignmentModel:
    """Matches the two texts' tokens, as read by a fine-tuned copy of the default model."""

    def __init__(self, model: AdaptedModel) -> None:
        self._model = model
        self._tokens = lru_cache(_CACHED_TEXTS)(self._read)

    @classmethod
    def load(cls, embedder: Embedder | None, cache_folder: Path) -> "AlignmentModel | None":
        model = adapted_model(ALIGNMENT_WEIGHTS, embedder, cache_folder)
        return cls(model) if model else None

    def logits(self, pairs: Sequence[TextPair]) -> Vectors:
        old, new = map(self._side, zip(*pairs, strict=True))
        return np.asarray(score_tokens(self._model.head, old, new), np.float32)

    def _side(self, texts: Sequence[str]) -> Tokens:
        *by_token, gists = zip(*map(self._tokens, texts), strict=True)
        return Tokens._make([*map(_padded, by_token), np.concatenate(gists)])

    def _read(self, text: str) -> Tokens:
        ids = token_ids(self._model.encoder.tokenizer, text)
        ((_, states),) = self._model.encoder.states_of_tokens([ids])
        present = np.ones((1, len(ids)), np.float32)
        return read_tokens(self._model.head, np.array([ids]), present, states[None])


def _padded(rows: Sequence[Vectors]) -> Vectors:
    longest = max(rows, key=np.size)
    table = np.zeros_like(longest, shape=(len(rows), *longest.shape[1:]))
    for place, (row,) in enumerate(rows):
        table[place, : len(row)] = row
    return table


class WordModel:
    """Compares two texts word by word, with any embedder or, lacking one, by spelling."""

    def __init__(self, embedder: Embedder | None) -> None:
        self.embedder = embedder
        weights = ANY_EMBEDDER_WEIGHTS if embedder else NO_EMBEDDER_WEIGHTS
        self._weights = {name: each.astype(np.float32) for name, each in load_file(weights).items()}
        self._centre: Vectors | None = None
        self._known: LRUCache[str, Vectors] = LRUCache(_CACHED_VECTORS)

    async def logits(self, pairs: Sequence[TextPair]) -> Vectors:
        parts = await asyncio.to_thread(
            lambda: {part for pair in pairs for text in pair for part in texts_to_embed(text)}
        )
        vectors = await self._vectors(parts)
        features = await asyncio.to_thread(lambda: [pair_features(*p, vectors) for p in pairs])
        logits: Vectors = score_features(self._weights, np.array(features, np.float32))
        return logits

    async def _vectors(self, texts: set[str]) -> dict[str, Vectors]:
        if self._centre is None:
            self._centre = (await self._embed(EVERYDAY_TEXTS)).mean(axis=0)
        vectors = {text: self._known[text] for text in texts if text in self._known}
        if missing := sorted(texts - vectors.keys()):
            rows = unit_rows(await self._embed(missing) - self._centre)
            vectors.update(zip(missing, rows, strict=True))
        self._known.update(vectors)
        return vectors

    async def _embed(self, texts: Sequence[str]) -> Vectors:
        if self.embedder:
            return await self.embedder.embed(texts)
        return await asyncio.to_thread(spelling_vectors, texts)


def as_in_training(old: str, new: str) -> TextPair:
    """A date that only one of the two has was most likely a mere "last month"."""
    if not (_WRITTEN_DATE.search(old) and _WRITTEN_DATE.search(new)):
        old, new = (_WRITTEN_DATE.sub("", text) or text for text in (old, new))
    return bare(old), bare(new)


def bare(text: str) -> str:
    """Closing punctuation moves an embedding and says nothing."""
    return text.strip().rstrip(".。!！?？,，;；:：—–- ") or text


def token_ids(tokenizer: CompiledTokenizer, text: str) -> list[int]:
    """Letter case and script are folded, so that one word is always the same tokens."""
    ids: list[int] = tokenizer.encode(simplified(text), padding=None).ids
    return ids[:-1][:_MOST_TOKENS] + ids[-1:]


def spelling_vectors(texts: Sequence[str]) -> Vectors:
    """Texts are near if they share pieces of words."""
    rows = np.zeros((len(texts), _SPELLING_WIDTH), np.float32)
    for row, text in zip(rows, texts, strict=True):
        for word in set(words(simplified(text))):
            size = 4 if word.isascii() else 1
            for piece in {word, *(word[at : at + size] for at in range(len(word) - size + 1))}:
                code = crc32(piece.encode())
                row[code % _SPELLING_WIDTH] += 1 if code >> 31 else -1
    return unit_rows(rows)
