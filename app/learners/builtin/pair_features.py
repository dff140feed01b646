"""Describe how a new text differs from an old one, as numbers that a head can learn from.

Cosine alone cannot tell a rewording from a changed value. What can is which words have no
counterpart in the other text, how near their best match is, and where in the sentence they stand.
"""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from math import log

import numpy as np

from app.inference.embedder import Vectors
from app.learners.language.comparing import adds_value, flips_negation, is_in, swaps_value
from app.learners.language.wording import Term, is_chinese, simplified, wording
from app.search.stopwords import STOPWORDS
from app.search.terms import words

_MAX_TERMS = 40
_CHANGE = re.compile(
    r"\b(?:now|no longer|any ?more|instead|switch\w*|mov(?:ed|ing)|chang\w+|replac\w+|migrated|"
    r"renamed|postponed|pushed|extended|raised|increased|reduced|lowered|cut|upgraded|dropped|"
    r"taken over|took over|stopped|quit|left(?!-)|sold|again|these days|actually|new|from now)\b"
    r"|改|换|搬|迁|挪|调[到整成为]|推迟|提前到|延[长期]|缩短|[涨降升砍扩提]到|升级|不再|现在|已经|其实|交给|接手|转|了$"
)
_ADDITION = re.compile(r"\b(?:also|too|as well|besides|plus|another)\b|也|还|另外|同时|并且?|此外")


def texts_to_embed(text: str) -> list[str]:
    return [text, *(term.written for term in wording(text).terms[:_MAX_TERMS])]


def pair_features(old: str, new: str, vectors: Mapping[str, Vectors]) -> list[float]:
    before, after = wording(old), wording(new)
    old_terms, new_terms = before.terms[:_MAX_TERMS], after.terms[:_MAX_TERMS]
    old_rows, new_rows = _rows(old_terms, old, vectors), _rows(new_terms, new, vectors)
    similarity = old_rows @ new_rows.T
    old_missing = [at for at, term in enumerate(old_terms) if not is_in(term, after)]
    new_missing = [at for at, term in enumerate(new_terms) if not is_in(term, before)]
    old_rest, new_rest = _direction(old_rows[old_missing]), _direction(new_rows[new_missing])
    leftovers = similarity[np.ix_(old_missing, new_missing)]
    return [
        float(vectors[old] @ vectors[new]),
        float(_direction(old_rows) @ _direction(new_rows)),
        float(old_rest @ new_rest),
        float(leftovers.max(initial=0)),
        float((vectors[old] - vectors[new]) @ old_rest),
        float((vectors[new] - vectors[old]) @ new_rest),
        *_side(old_terms, old_missing, similarity.max(axis=1), old_rows @ vectors[new]),
        *_side(new_terms, new_missing, similarity.max(axis=0), new_rows @ vectors[old]),
        *_edits(before.folded, after.folded),
        swaps_value(before, after),
        adds_value(before, after),
        adds_value(after, before),
        bool(set(before.values) & set(after.values)),
        flips_negation(before, after),
        before.negated != after.negated,
        tells_of_change(old, new),
        bool(_ADDITION.search(after.folded)),
        is_chinese(old) != is_chinese(new),
        is_chinese(new),
    ]


def tells_of_change(old: str, new: str) -> bool:
    """The new text has a word such as "moved" or 改 that the old one lacks."""
    before, after = (set(_CHANGE.findall(simplified(text).rstrip(".。"))) for text in (old, new))
    return bool(after - before)


def _rows(terms: tuple[Term, ...], text: str, vectors: Mapping[str, Vectors]) -> Vectors:
    """A text of nothing but small words and numbers stands in for its own terms."""
    return np.array([vectors[term.written] for term in terms] or [vectors[text]])


def _direction(rows: Vectors) -> Vectors:
    total: Vectors = rows.sum(axis=0)
    return total / max(float(np.linalg.norm(total)), 1e-6)


def _side(terms: tuple[Term, ...], missing: list[int], best: Vectors, echo: Vectors) -> list[float]:
    """How much of one text the other accounts for."""
    matched = np.ones(len(best), np.float32)
    matched[missing] = best[missing]
    opening = [index for index, term in enumerate(terms) if term.clause == terms[0].clause] or [0]
    half = (len(opening) + 1) // 2
    lost_names = [float(1 - matched[index]) for index in missing if terms[index].is_name]
    return [
        1 - len(missing) / len(best),
        float(matched.mean()),
        float(matched.min()),
        log(1 + min(float((1 - matched).sum()), 6)),
        float(matched[0]),
        float(matched[opening[-1]]),
        float(matched[opening[:half]].mean()),
        float(matched[opening].mean()),
        float(matched[opening].min()),
        max(lost_names, default=0),
        any(term.is_name and index not in missing for index, term in enumerate(terms)),
        log(1 + min(len(terms) - len(missing), 6)),
        log(len(best)),
        *map(float, (echo.min(), echo.max(), echo.mean(), echo[0])),
    ]


def _edits(old: str, new: str) -> list[float]:
    """A change at the end is mostly a new value; one at the start as well, a new subject."""
    old_words, new_words = (
        [word for word in words(text)[: 2 * _MAX_TERMS] if word not in STOPWORDS] or [text]
        for text in (old, new)
    )
    matcher = SequenceMatcher(None, old_words, new_words, autojunk=False)
    steps = matcher.get_opcodes()
    shape = "".join(step[0][0] for step in steps)  # equal, replace, insert or delete
    swaps = [step for step in steps if step[0] == "replace"]
    return [
        *(len(set(one) & set(other)) / len(set(one)) for one, other in ((old, new), (new, old))),
        matcher.ratio(),
        min(len(swaps), 2),
        swaps[0][1] / len(old_words) if swaps else 1,
        bool(re.fullmatch("e?re+", shape)) and swaps[0][1] < len(old_words) / 2,
        bool(re.fullmatch("e?rere?", shape)),
        shape == "er",
        shape.startswith("e"),
        shape.endswith("i"),
        shape.endswith("e"),
    ]
