"""How a fact relates to other texts: the models' odds, then checks that no model overrides.

A wrong "conflict" costs a review, and a wrong "new" a second memory. The other errors lose facts.
"""

import asyncio
from collections.abc import Sequence
from math import exp, log
from pathlib import Path
from typing import NamedTuple

import numpy as np

from app.inference.adapted import loaded_once
from app.inference.embedder import Embedder, Vectors
from app.learners.base import Relation, Verdict
from app.learners.builtin.pair_features import tells_of_change
from app.learners.builtin.pair_models import AlignmentModel, TextPair, WordModel, as_in_training
from app.learners.language import comparing
from app.learners.language.relatives import about_someone_else
from app.learners.language.wording import wording
from app.search.terms import words
from app.text.sentences import split_sentences
from app.text.verbatim import clauses

_PLAINLY_NEW = 0.98
# Added to the logit of a conflict. The models waver where a value is a name that they do not know.
_TOLD_CHANGE, _OTHER_WORD, _OTHER_ENDING = 2.0, 2.0, 3.5

# The least odds for each conclusion. Dropping or merging a text takes more than even odds.
_SAME_FACT = 0.55
_SYNONYM = 0.7
_SURE = 0.85
# People forget little, and mean it, so low odds block. A clause alone is too vague for that.
_REPEATS = 0.025
_CLAUSE_REPEATS = 0.4

_PASSAGE_CHARS = 160
_MERGED_CHARS = 240
_MOST_CLAUSES = 6


class Odds(NamedTuple):
    """How likely each relation is for one pair."""

    new: float
    duplicate: float
    supplement: float
    conflict: float


class _Leaning(NamedTuple):
    judging: tuple[float, float, float, float]
    """Added to the models' logits."""
    crowd: float
    """Added to "new", times the log of the number of neighbours: one may look related by chance."""
    repeating: float


_BY_ALIGNMENT = _Leaning((-0.6, 0, 0, 0.1), crowd=1.0, repeating=0)
# The word model is vaguer: it asks for review sooner, and blocks later.
_BY_WORDS = _Leaning((-0.9, 0, -0.3, 0.2), crowd=0.75, repeating=1.2)


class Judge:
    def __init__(self, embedder: Embedder | None, cache_folder: Path) -> None:
        self._words = WordModel(embedder)
        self.alignment = loaded_once(lambda: AlignmentModel.load(embedder, cache_folder))

    async def judge(self, text: str, neighbours: Sequence[str]) -> Verdict:
        if not neighbours:
            return Verdict("new")
        if (same := comparing.index_of_same(text, neighbours)) is not None:
            return Verdict("duplicate", same)
        pairs = await asyncio.to_thread(_pairs, neighbours, [text])
        logits, leaning = await self._logits(pairs)
        # A text that tells of a change most likely has something to change.
        logits[:, -1] += [_TOLD_CHANGE * tells_of_change(*p) + _swap_hint(*p) for p in pairs]
        odds = _odds(logits + leaning.judging, leaning.crowd * log(len(pairs)))
        return await asyncio.to_thread(_verdict, neighbours, pairs, odds)

    async def repeats(self, text: str, withheld: Sequence[str]) -> bool:
        if await asyncio.to_thread(any, (comparing.quotes(old, text) for old in withheld)):
            return True
        if not self._words.embedder:  # With no word in common, its odds are a guess.
            said = wording(text)
            withheld = [old for old in withheld if comparing.shares_a_word(wording(old), said)]
        if not withheld:
            return False
        parts = [clause.of(text) for clause in clauses(text)[:_MOST_CLAUSES]]
        pairs = await asyncio.to_thread(_pairs, withheld, [*dict.fromkeys([text, *parts])])
        logits, leaning = await self._logits(pairs)
        odds = _odds(logits, leaning.repeating)
        enough = (_REPEATS if part == text else _CLAUSE_REPEATS for _, part in pairs)
        return await asyncio.to_thread(any, map(_says_again, pairs, odds, enough))

    async def _logits(self, pairs: Sequence[TextPair]) -> tuple[Vectors, _Leaning]:
        pairs = [as_in_training(*pair) for pair in pairs]
        if (alignment := await self.alignment()) is None:
            return await self._words.logits(pairs), _BY_WORDS
        logits = np.float32(0.5) * await asyncio.to_thread(alignment.logits, pairs)
        # Most neighbours are plainly other facts, and need no second opinion.
        if doubtful := [n for n, odds in enumerate(_odds(logits)) if odds.new < _PLAINLY_NEW]:
            logits[doubtful] += await self._words.logits([pairs[n] for n in doubtful]) / 2
        return logits, _BY_ALIGNMENT


def _odds(logits: Vectors, towards_new: float = 0) -> list[Odds]:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True) + (towards_new, 0, 0, 0))
    return [Odds(*row) for row in (powers / powers.sum(axis=1, keepdims=True)).tolist()]


def _swap_hint(old: str, new: str) -> float:
    before, after = words(old), words(new)
    if len(before) == len(after) > 2 and sum(map(str.__ne__, before, after)) == 1:
        return _OTHER_WORD if before[-1] == after[-1] else _OTHER_ENDING
    return 0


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
            merged = comparing.merge(memories[target], text)
            if merged and len(merged) <= max(_MERGED_CHARS, len(text)):
                return Verdict(relation, target, merged)
        elif relation != "new":
            doubt = (1 - odds[target].conflict) * exp(_swap_hint(*pairs[target]))
            sure = relation == "conflict" and odds[target].conflict * (1 - _SURE) >= _SURE * doubt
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
    if comparing.contradicts(*pair):
        return "conflict"
    if odds.supplement > odds.duplicate:
        return "supplement"
    if comparing.adds_value(before, after):
        return "supplement" if odds.supplement > odds.conflict else "conflict"
    return (
        "conflict"
        if comparing.swaps_word(before, after) and odds.duplicate < _SYNONYM
        else "duplicate"
    )


def _says_again(pair: TextPair, odds: Odds, enough: float) -> bool:
    if odds.duplicate > _SURE or comparing.restates(*pair):
        return True
    before, after = map(wording, pair)
    same = odds.duplicate + odds.supplement
    return (
        (odds.duplicate >= enough or same >= _CLAUSE_REPEATS)
        and not (comparing.swaps_value(before, after) or comparing.swaps_roles(before, after))
        and not about_someone_else(before.folded, after.folded)
        # "I don't work Fridays" and "Friday is my day off" only seem to contradict each other.
        and (same > odds.conflict or not comparing.contradicts(*pair))
        # One changed word is another fact unless the models are sure that it is a synonym.
        and (odds.duplicate >= _SYNONYM or not comparing.swaps_word(before, after))
    )
