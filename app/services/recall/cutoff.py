"""Which candidates are worth their tokens.

First, does the message call for memory at all? If it does, weaker matches may follow the best.
"""

import numpy as np

from app.search.tuning import Tuning
from app.services.literal import WeightedQuery
from app.services.recall.meaning import Meaning
from app.services.recall.scoring import Evidence


def relevant(evidence: Evidence, words: WeightedQuery, meaning: Meaning | None) -> list[bool]:
    scores, tuning = evidence.scores, words.tuning
    has_vector = ~np.isnan(evidence.similarity[0])
    holds_a_word = np.array([bool(keys) for keys in evidence.matched])
    holds_every_word = holds_a_word & [len(keys) == len(words.own) for keys in evidence.matched]

    # Words are all there is to judge by until a memory is embedded, and when no model answers.
    literal = evidence.literal.max(axis=0)
    passes = ~has_vector & holds_a_word & (literal >= tuning.share_of_best * literal.max())
    passes |= holds_every_word
    if (
        any(evidence.identified)
        or holds_every_word.any()
        or _calls_for_memory(evidence, meaning, tuning)
    ):
        bar = min(tuning.good_by_itself, tuning.share_of_best * scores.max())
        passes |= has_vector & (scores >= bar)
    later = np.flatnonzero(passes)[np.argsort(-scores[passes])][tuning.first_places :]
    passes[later] = scores[later] >= max(
        tuning.good_by_itself, tuning.later_share_of_best * scores.max()
    )
    return list(map(bool, passes | evidence.identified))


def _calls_for_memory(evidence: Evidence, meaning: Meaning | None, tuning: Tuning) -> bool:
    """Small talk and general knowledge need a closer match than a task does."""
    if meaning is None:
        return False
    rows = meaning.leading
    match = evidence.similarity[rows] + tuning.calling_literal_weight * evidence.literal[rows]
    generality = meaning.calibration.generality(meaning.vectors[rows])
    return bool(
        (match - tuning.generality_weight * generality[:, None] >= tuning.calls_for_memory).any()
    )
