"""Which candidates are worth their tokens.

First, does the message call for memory at all? If it does, weaker matches may follow the best.
"""

import math

import numpy as np

from app.search.query import Query
from app.services.literal import WeightedQuery
from app.services.recall.meaning import Meaning
from app.services.recall.scoring import Evidence
from app.text.sentences import size
from app.tuning import Cutoff

_PLAINLY_GENERAL = 0.15
_SHORT_BYTES = 80
_LONGEST_LOG = 2


def relevant(
    query: Query,
    evidence: Evidence,
    words: WeightedQuery,
    meaning: Meaning | None,
    cutoff: Cutoff,
    held_already: int,
) -> list[bool]:
    """Past the first places, only those pass that are nearly as good as the best.

    There are more such places by as many as the conversation has `held_already`.
    """
    scores = evidence.scores
    has_vector = ~np.isnan(evidence.similarity[0])
    holds_a_word = np.array([bool(keys) for keys in evidence.matched])
    holds_every_word = holds_a_word & [len(keys) == len(words.own) for keys in evidence.matched]

    # Words are all there is to judge by until a memory is embedded, and when no model answers.
    literal = evidence.literal.max(axis=0)
    literal_bar = max(cutoff.least_literal, cutoff.literal_share_of_best * literal.max())
    passes = ~has_vector & holds_a_word & (literal >= literal_bar)
    passes |= holds_every_word
    is_certain = any(evidence.identified) or holds_every_word.any()
    if meaning and (is_certain or _calls_for_memory(query, evidence, meaning, cutoff)):
        bar = min(cutoff.good_by_itself, cutoff.share_of_best * scores.max())
        passes |= has_vector & (scores >= bar)
        # What bears on a task often looks little like it, so the very best need less.
        leading = np.argsort(-scores)[: cutoff.loose_places + held_already]
        loose = cutoff.loosely_good + cutoff.loose_generality_weight * meaning.generality.min()
        passes[leading] |= has_vector[leading] & (scores[leading] >= loose)
    later = np.flatnonzero(passes)[np.argsort(-scores[passes])][
        cutoff.first_places + held_already :
    ]
    later_bar = max(cutoff.good_by_itself, cutoff.later_share_of_best * scores.max())
    passes[later] = scores[later] >= later_bar
    return list(map(bool, passes | evidence.identified))


def _calls_for_memory(query: Query, evidence: Evidence, meaning: Meaning, cutoff: Cutoff) -> bool:
    """Small talk and general knowledge need a closer match than one's own affairs do."""
    rows, generality = meaning.leading, meaning.generality
    match = evidence.similarity[rows] + cutoff.literal_weight * evidence.literal[rows]
    needed = cutoff.calls_for_memory + cutoff.generality_weight * generality
    needed += cutoff.plainly_general_weight * (generality - _PLAINLY_GENERAL).clip(0)
    needed -= cutoff.first_person_bonus * query.is_first_person
    # A long message is a little like everything.
    length = math.log(size(query.whole.text) / _SHORT_BYTES)
    needed += cutoff.length_weight * min(max(length, 0), _LONGEST_LOG)
    return bool((match >= needed[:, None]).any())
