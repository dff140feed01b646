"""Which candidates are worth their tokens.

First, does the message call for memory at all? If it does, weaker matches may follow the best.
"""

import numpy as np

from app.services.literal import WeightedQuery
from app.services.recall.meaning import Meaning
from app.services.recall.scoring import Evidence

GENERALITY_WEIGHT = 0.35
_LITERAL_WEIGHT = 0.35
_CALLS_FOR_MEMORY = 0.25
_SHARE_OF_BEST = 0.55
_GOOD_BY_ITSELF = 0.27
_FIRST_PLACES = 10
_LATER_SHARE_OF_BEST = 0.8


def relevant(evidence: Evidence, words: WeightedQuery, meaning: Meaning | None) -> list[bool]:
    scores = evidence.scores
    has_vector = ~np.isnan(evidence.similarity[0])
    holds_a_word = np.array([bool(keys) for keys in evidence.matched])
    holds_every_word = holds_a_word & [len(keys) == len(words.own) for keys in evidence.matched]

    # Words are all there is to judge by until a memory is embedded, and when no model answers.
    literal = evidence.literal.max(axis=0)
    passes = ~has_vector & holds_a_word & (literal >= _SHARE_OF_BEST * literal.max())
    passes |= holds_every_word
    if any(evidence.identified) or holds_every_word.any() or _calls_for_memory(evidence, meaning):
        bar = min(_GOOD_BY_ITSELF, _SHARE_OF_BEST * scores.max())
        passes |= has_vector & (scores >= bar)
    later = np.flatnonzero(passes)[np.argsort(-scores[passes])][_FIRST_PLACES:]
    passes[later] = scores[later] >= max(_GOOD_BY_ITSELF, _LATER_SHARE_OF_BEST * scores.max())
    return list(map(bool, passes | evidence.identified))


def _calls_for_memory(evidence: Evidence, meaning: Meaning | None) -> bool:
    """Small talk and general knowledge need a closer match than a task does."""
    if meaning is None:
        return False
    rows = meaning.leading
    match = evidence.similarity[rows] + _LITERAL_WEIGHT * evidence.literal[rows]
    generality = meaning.calibration.generality(meaning.vectors[rows])
    return bool((match - GENERALITY_WEIGHT * generality[:, None] >= _CALLS_FOR_MEMORY).any())
