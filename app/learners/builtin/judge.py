"""How a fact relates to other texts: the models' odds, then checks that no model overrides.

A wrong "conflict" costs a review, and a wrong "new" a second memory. The other errors lose facts.
"""

import asyncio
import re
from collections.abc import Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np

from app.inference.embedder import Embedder, Vectors
from app.learners.base import Relation, Verdict
from app.learners.builtin.pair_features import tells_of_change
from app.learners.builtin.pair_models import (
    AlignmentModel,
    TextPair,
    WordModel,
    bare,
    load_models,
)
from app.learners.language.comparing import (
    adds_value,
    contradicts,
    index_of_same,
    merge,
    quotes,
    restates,
    swaps_roles,
    swaps_value,
    swaps_word,
)
from app.learners.language.relatives import about_someone_else
from app.learners.language.wording import wording
from app.text.sentences import split_sentences

_PLAINLY_NEW = 0.98
_ALIGNMENT_SHARE = 0.5
_WORD_SHARE = 0.6

# The least odds for each conclusion. Dropping or merging a text takes more than even odds.
_SAME_FACT = 0.55
_SYNONYM = 0.7
_SURE = 0.85
_SURE_OF_A_TOLD_CHANGE = 0.5
# People forget little, and mean it, so low odds block. A clause alone is too vague for that.
_REPEATS = 0.05
_CLAUSE_REPEATS = 0.4

_PASSAGE_CHARS = 160
_MERGED_CHARS = 240
_MOST_CLAUSES = 6
_CLAUSE_BREAK = re.compile(r"[，；。]|[,;.] | (?:and|but|so|because) (?=I\b|my |we )")


class Odds(NamedTuple):
    """How likely each relation is for one pair."""

    new: float
    duplicate: float
    supplement: float
    conflict: float


class _Leaning(NamedTuple):
    """What is added to the models' logits."""

    judging: tuple[float, float, float, float]
    crowd: float
    """To "new", times the log of the number of neighbours: one may look related by chance."""
    repeating: float
    """To "new"."""


_WITH_ALIGNMENT = _Leaning((0, 0, 0, 0), crowd=0.3, repeating=0)
# The word model alone is vaguer: it asks for review sooner, and blocks later.
_WITHOUT_ALIGNMENT = _Leaning((-0.9, 0, -0.3, 0.2), crowd=0.75, repeating=1.2)


class Judge:
    def __init__(self, embedder: Embedder | None, cache_folder: Path) -> None:
        self._embedder = embedder
        self._cache_folder = cache_folder
        self._models: tuple[AlignmentModel | None, WordModel] | None = None
        self._loading = asyncio.Lock()

    async def prepare(self) -> tuple[AlignmentModel | None, WordModel]:
        """Load the models now; otherwise the first call that needs them does."""
        async with self._loading:
            if self._models is None:
                self._models = await asyncio.to_thread(
                    load_models, self._embedder, self._cache_folder
                )
            return self._models

    async def judge(self, text: str, neighbours: Sequence[str]) -> Verdict:
        if not neighbours:
            return Verdict("new")
        if (same := index_of_same(text, neighbours)) is not None:
            return Verdict("duplicate", same)
        pairs = await asyncio.to_thread(_pairs, neighbours, [text])
        logits, leaning = await self._logits(pairs)
        odds = _odds(logits + leaning.judging, leaning.crowd * log(len(pairs)))
        return await asyncio.to_thread(_verdict, neighbours, pairs, odds)

    async def repeats(self, text: str, withheld: Sequence[str]) -> bool:
        if not withheld:
            return False
        if await asyncio.to_thread(any, (quotes(old, text) for old in withheld)):
            return True
        clauses = filter(str.strip, _CLAUSE_BREAK.split(text)[:_MOST_CLAUSES])
        pairs = await asyncio.to_thread(_pairs, withheld, [*dict.fromkeys([text, *clauses])])
        logits, leaning = await self._logits(pairs)
        odds = _odds(logits, leaning.repeating)
        enough = (_REPEATS if part == text else _CLAUSE_REPEATS for _, part in pairs)
        return await asyncio.to_thread(any, map(_says_again, pairs, odds, enough))

    async def _logits(self, pairs: Sequence[TextPair]) -> tuple[Vectors, _Leaning]:
        pairs = [(bare(old), bare(new)) for old, new in pairs]
        alignment, words = await self.prepare()
        if alignment is None:
            return await words.logits(pairs), _WITHOUT_ALIGNMENT
        logits = await asyncio.to_thread(alignment.logits, pairs)
        # Most neighbours are plainly other facts, and need no second opinion.
        if doubtful := [n for n, odds in enumerate(_odds(logits)) if odds.new < _PLAINLY_NEW]:
            second = await words.logits([pairs[index] for index in doubtful])
            logits[doubtful] = _ALIGNMENT_SHARE * logits[doubtful] + _WORD_SHARE * second
        return logits, _WITH_ALIGNMENT


def _odds(logits: Vectors, towards_new: float = 0) -> list[Odds]:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True) + (towards_new, 0, 0, 0))
    return [Odds(*row) for row in (powers / powers.sum(axis=1, keepdims=True)).tolist()]


def _pairs(memories: Sequence[str], texts: Sequence[str]) -> list[TextPair]:
    return [(_passage_for(text, memory), text) for text in texts for memory in memories]


def _passage_for(text: str, memory: str) -> str:
    """The part of a long memory that `text` could be about."""
    sentences = split_sentences(memory)
    if len(sentences) < 2 or len(split_sentences(text)) > 1:
        return memory
    stems = wording(text).stems
    best = max(sentences, key=lambda sentence: len(stems & wording(sentence).stems))
    covers_as_much = stems & wording(best).stems == stems & wording(memory).stems
    return best if covers_as_much or len(memory) > _PASSAGE_CHARS else memory


def _verdict(memories: Sequence[str], pairs: Sequence[TextPair], odds: Sequence[Odds]) -> Verdict:
    for target in sorted(range(len(pairs)), key=lambda index: odds[index].new):
        relation = _relation(pairs[target], odds[target])
        if relation == "supplement":
            text = pairs[target][1]
            merged = merge(memories[target], text)
            if merged and len(merged) <= max(_MERGED_CHARS, len(text)):
                return Verdict(relation, target, merged)
        elif relation != "new":
            told = tells_of_change(*map(wording, pairs[target]))
            enough = _SURE_OF_A_TOLD_CHANGE if told else _SURE
            sure = relation == "conflict" and odds[target].conflict >= enough
            return Verdict(relation, target, sure=sure)
    return Verdict("new")


def _relation(pair: TextPair, odds: Odds) -> Relation:
    if odds.new == max(odds):
        return "new"
    before, after = map(wording, pair)
    if not (after.terms or after.values) or about_someone_else(before.folded, after.folded):
        return "new"
    if odds.duplicate + odds.supplement < _SAME_FACT:
        return "conflict" if odds.conflict > odds.new else "new"
    if contradicts(*pair):
        return "conflict"
    if odds.supplement > odds.duplicate:
        return "supplement"
    if adds_value(before, after):
        return "supplement" if odds.supplement > odds.conflict else "conflict"
    return "conflict" if swaps_word(before, after) and odds.duplicate < _SYNONYM else "duplicate"


def _says_again(pair: TextPair, odds: Odds, enough: float) -> bool:
    if restates(*pair):
        return True
    before, after = map(wording, pair)
    same = odds.duplicate + odds.supplement
    return (
        same >= enough
        and not (swaps_value(before, after) or swaps_roles(before, after))
        and not about_someone_else(before.folded, after.folded)
        # "I don't work Fridays" and "Friday is my day off" only seem to contradict each other.
        and (same > odds.conflict or not contradicts(*pair))
        # One changed word is another fact unless the models are sure that it is a synonym.
        and (odds.duplicate >= _SYNONYM or not swaps_word(before, after))
    )
