"""Cutting a turn into the passages that recall may quote."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.search.terms import query_terms
from app.text.sentences import packed, sentences, size

_SENTENCE_BYTES = 280
# What users say is denser in facts than what assistants answer.
_SHORTEST_BYTES = {"user": 120, "assistant": 200}
_QUESTION_BYTES = 160
_MOST_PASSAGES = 200
_CUT = re.compile(r"\[(?:erased|not kept)\]")


class Stretch(NamedTuple):
    role: str
    text: str
    in_reply_to: str


def cut_turn(messages: Iterable[tuple[str, str]]) -> list[Stretch]:
    """Of each role and text. A sentence from which something was cut is left out whole."""
    stretches, question = [], ""
    for role, text in messages:
        if role in _SHORTEST_BYTES:
            whole = [one for one in sentences(text, _SENTENCE_BYTES) if not _CUT.search(one)]
            parts = filter(query_terms, packed(whole, _SHORTEST_BYTES[role]))
            stretches += [Stretch(role, part, "" if role == "user" else question) for part in parts]
            question = _gist(whole) if role == "user" else question
    if len(stretches) > _MOST_PASSAGES:
        # People and agents say what matters at the ends; the middle is mostly pasted.
        return stretches[: _MOST_PASSAGES // 2] + stretches[-_MOST_PASSAGES // 2 :]
    return stretches


def is_still_said(stretch: Stretch, texts: Iterable[str]) -> bool:
    """Whether a turn, now with these texts, holds all that one of its passages quotes."""
    said = " ".join(" ".join(texts).split())
    quoted = " ".join(stretch.text.split()), stretch.in_reply_to.removesuffix("…")
    return all(part in said for part in quoted)


def _gist(parts: Sequence[str]) -> str:
    """A short message whole. Of a long one, its last question or else its start."""
    text = " ".join("".join(parts).split())
    if size(text) > _QUESTION_BYTES:
        questions = [part for part in parts if part.rstrip().endswith(("?", "？"))]
        # "Any ideas?" says less than the start does.
        if questions and size(questions[-1]) >= _QUESTION_BYTES // 3:
            text = " ".join(questions[-1].split())
    if size(text) <= _QUESTION_BYTES:
        return text
    return text.encode()[:_QUESTION_BYTES].decode(errors="ignore").rstrip() + "…"
