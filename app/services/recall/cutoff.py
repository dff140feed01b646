"""Which candidates are worth their tokens.

First, does the message call for memory at all? If it does, weaker matches may follow the best.
"""

import math

import numpy as np

from app.search.tuning import Cutoff
from app.services.literal import WeightedQuery
from app.services.recall.meaning import Meaning
from app.services.recall.scoring import Evidence

_SHORT_BYTES = 80
_LONGEST_LOG = 2


def relevant(
    evidence: Evidence, words: WeightedQuery, meaning: Meaning | None, cutoff: Cutoff, places: int
) -> list[bool]:
    """Past the first `places`, only those pass that are nearly as good as the best."""
    scores = evidence.scores
    has_vector = ~np.isnan(evidence.similarity[0])
    holds_a_word = np.array([bool(keys) for keys in evidence.matched])
    holds_every_word = holds_a_word & [len(keys) == len(words.own) for keys in evidence.matched]

    # Words are all there is to judge by until a memory is embedded, and when no model answers.
    literal = evidence.literal.max(axis=0)
    literal_bar = max(cutoff.least_literal, cutoff.literal_share_of_best * literal.max())
    passes = ~has_vector & holds_a_word & (literal >= literal_bar)
    passes |= holds_every_word
    if (
        any(evidence.identified)
        or holds_every_word.any()
        or _calls_for_memory(evidence, meaning, cutoff)
    ):
        bar = min(cutoff.good_by_itself, cutoff.share_of_best * scores.max())
        bar += cutoff.bar_generality_weight * meaning.generality.min() if meaning else 0
        passes |= has_vector & (scores >= bar)
    later = np.flatnonzero(passes)[np.argsort(-scores[passes])][places:]
    later_bar = max(cutoff.good_by_itself, cutoff.later_share_of_best * scores.max())
    passes[later] = scores[later] >= later_bar
    return list(map(bool, passes | evidence.identified))


def _calls_for_memory(evidence: Evidence, meaning: Meaning | None, cutoff: Cutoff) -> bool:
    """Small talk and general knowledge need a closer match than a task does."""
    if meaning is None:
        return False
    rows = meaning.leading
    match = evidence.similarity[rows] + cutoff.literal_weight * evidence.literal[rows]
    # A long message is a little like everything.
    length = min(max(math.log(meaning.size / _SHORT_BYTES), 0), _LONGEST_LOG)
    match -= cutoff.length_weight * length
    return bool(
        (
            match - cutoff.generality_weight * meaning.generality[:, None]
            >= cutoff.calls_for_memory
        ).any()
    )
