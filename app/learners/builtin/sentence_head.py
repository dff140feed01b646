"""What kind of sentence is this? Judged on its embedding, its grammar and its cue words."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import rjieba

from app.inference.embedder import Vectors, unit_rows
from app.learners.builtin.hashing import hashed
from app.learners.builtin.ridge import Arrays, gaussian, solve
from app.learners.language import cues
from app.learners.language.wording import is_chinese, simplified
from app.search.stopwords import STOPWORDS

_HASHED_DIMENSIONS = 4096
_RIDGE = 0.3
_GAMMA = 0.8
_WORD_WEIGHT = 0.35
_CUE_WEIGHT = 0.05

_CUES = [
    cues.STANDING,
    cues.ABOUT_SELF,
    cues.PRIVATE_MATTER,
    *map(
        re.compile,
        [
            r"\b(?:we|our|us|team|company)\b|我们|咱|公司|团队|项目",
            r"\b(?:today|tonight|right now|at the moment|this (?:morning|afternoon|time|once|one)|"
            r"for now|just|currently|again|earlier|temporar\w+)\b"
            r"|今天|今晚|刚|这次|这回|暂时|临时|先|正在|这会|一会|马上|又",
            r"\b(?:every|each|usually|daily|weekly|monthly|nightly|\w+days|only|all)\b"
            r"|每|一般|通常|平时|习惯|一直|从来|长期|固定|都|只",
            r"\b(?:maybe|might|perhaps|could|if|wish|guess|think|probably|not sure|wonder\w*)\b"
            r"|可能|也许|说不定|没准|如果|要是|估计|好像|觉得|没定|考虑",
            r"\b(?:must|has to|have to|requires?|required|needs|mandatory|allowed|policy|rule)\b"
            r"|必须|禁止|不得|不能|不许|规定|规范|要求",
            r"\b(?:decided|agreed|settled|chose|switched|moved|migrated|no longer|anymore)\b"
            r"|决定|定了|定在|改[成为到用]|换成|迁到|搬到|不再",
            r"\b(?:says?|said|heard|read|according|claims?|apparently|told)\b|听说|据说|[人上里章]说",
            r"\b(?:prefer\w*|favou?rite|love|hate|like|rather|can't stand)\b|喜欢|讨厌|偏好|爱",
            r"^(?:this|that|it|these|here)\b|^[这那]",
            r"\b(?:you|your)\b|你|您",
            r"\b(?:fail\w*|error|crash\w*|broken|bug|throws?|stuck|slow|down)\b|报错|失败|挂了|崩|卡|坏了",
            r"\b(?:please|help me|give me|tell me|show me)\b|帮我|请|一下|给我|麻烦",
            r"(?:'m|\bam|\bis|\bare|'re) \w+ing\b",
            r"\d|[二两三四五六七八九十百]",
        ],
    ),
]


class Kinds(NamedTuple):
    """How well a sentence fits each label; the five add up to about 1."""

    personal: float
    shared: float
    request: float
    chatter: float
    passing: float

    @property
    def lasting(self) -> float:
        return self.personal + self.shared


def bare(sentence: str) -> str:
    """Closing punctuation moves an embedding and says nothing about the kind."""
    return sentence.strip().rstrip(".。!！?？,，;；:：—–- ")


class SentenceHead:
    def __init__(self, fitted: Arrays) -> None:
        self.fitted = fitted

    @classmethod
    def fit(cls, texts: Sequence[str], vectors: Vectors, labels: Sequence[str]) -> "SentenceHead":
        centre = vectors.mean(axis=0)
        centred, linear = unit_rows(vectors - centre), _linear_features(texts)
        kernel = gaussian(centred, centred, _GAMMA) + linear @ linear.T
        weights = solve(kernel, labels, Kinds._fields, _RIDGE)
        return cls(
            {"centre": centre, "vectors": centred, "weights": weights, "linear": linear.T @ weights}
        )

    def kinds(self, texts: Sequence[str], vectors: Vectors) -> list[Kinds]:
        fitted = self.fitted
        near = gaussian(unit_rows(vectors - fitted["centre"]), fitted["vectors"], _GAMMA)
        scores = near @ fitted["weights"] + _linear_features(texts) @ fitted["linear"]
        return [Kinds(*row) for row in scores.tolist()]


def _linear_features(texts: Sequence[str]) -> Vectors:
    folded = [simplified(text).replace("’", "'") for text in texts]
    grammar = hashed([_grammar(text) for text in folded], _HASHED_DIMENSIONS)
    cued = np.array([[bool(cue.search(text)) for cue in _CUES] for text in folded], np.float32)
    parts = [grammar * _WORD_WEIGHT**0.5, cued * _CUE_WEIGHT**0.5, np.ones((len(texts), 1))]
    return np.hstack(parts, dtype=np.float32)


def _grammar(folded: str) -> list[str]:
    """Words, and the sentence's shape: its small words as they are, the others by their class."""
    if is_chinese(folded):
        tagged = [(word, tag) for word, tag in rjieba.tag(folded) if word.strip()]
    else:
        tagged = [(word, _ending(word)) for word in re.findall(r"\w+|[?,]", folded)]
    tokens = ["^", *(word for word, _ in tagged), "$"]
    shape = ["^", *(word if word in STOPWORDS else f"<{tag}>" for word, tag in tagged), "$"]
    return [
        *tokens,
        *map(" ".join, pairwise(shape)),
        "opens " + " ".join(shape[:3]),
        "opens " + " ".join(tokens[:2]),
        "opens " + " ".join(tokens[:3]),
        "ends " + tokens[-2],
        f"length {len(tokens).bit_length()}",
    ]


def _ending(word: str) -> str:
    if word[0].isdigit():
        return "number"
    return next((ending for ending in ("ing", "ed", "ly", "s") if word.endswith(ending)), "word")
