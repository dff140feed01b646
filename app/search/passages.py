"""Cutting a turn into the passages that recall may quote."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.search.terms import query_terms
from app.text.sentences import packed, sentences, size

_SENTENCE_BYTES = 280
# Sentences lean on their neighbours, so most of what users type stays in one piece.
_SHORTEST_BYTES = {"user": 280, "assistant": 200}
_QUESTION_BYTES = 160
_MOST_PASSAGES = 200
_CUT = re.compile(r"\[(?:erased|not kept)\]")


class Stretch(NamedTuple):
    role: str
    text: str
    in_reply_to: str


def cut_turn(messages: Iterable[tuple[str, str]], said_before: str = "") -> list[Stretch]:
    """Of each role and text. A sentence from which something was cut is left out whole.

    `said_before` is how the assistant ended the turn before, perhaps with a question.
    """
    stretches: list[Stretch] = []
    question = ""
    for role, text in messages:
        if role not in _SHORTEST_BYTES:
            continue
        whole = [one for one in sentences(text, _SENTENCE_BYTES) if not _CUT.search(one)]
        for part in filter(query_terms, packed(whole, _SHORTEST_BYTES[role])):
            asked = question if role != "user" else "" if stretches else _last_question(said_before)
            if _has_a_subject(f"{asked} {part}"):
                stretches.append(Stretch(role, part, asked))
        if role == "user":
            question = _gist(whole) if _has_a_subject(text[:_QUESTION_BYTES]) else ""
    if len(stretches) > _MOST_PASSAGES:
        # People and agents say what matters at the ends; the middle is mostly pasted.
        return stretches[: _MOST_PASSAGES // 2] + stretches[-_MOST_PASSAGES // 2 :]
    return stretches


def is_still_said(stretch: Stretch, texts: Iterable[str]) -> bool:
    """Whether a turn, now with these texts, holds all that one of its passages quotes."""
    said = " ".join(" ".join(texts).split())
    question = stretch.in_reply_to.removesuffix("…") if stretch.role == "assistant" else ""
    return question in said and " ".join(stretch.text.split()) in said


def _last_question(text: str) -> str:
    asking = [one for one in sentences(text, _SENTENCE_BYTES)[-2:] if _asks(one)]
    return _gist(asking)


def _has_a_subject(text: str) -> bool:
    """Unlike "go on" or "好的，继续", which would match every other such message."""
    return len(set(query_terms(text))) > 1


def _asks(sentence: str) -> bool:
    return sentence.rstrip().endswith(("?", "？"))


def _gist(parts: Sequence[str]) -> str:
    """A short message whole. Of a long one, its last question or else its start."""
    text = " ".join("".join(parts).split())
    if size(text) > _QUESTION_BYTES:
        questions = list(filter(_asks, parts))
        # "Any ideas?" says less than the start does.
        if questions and size(questions[-1]) >= _QUESTION_BYTES // 3:
            text = " ".join(questions[-1].split())
    if size(text) <= _QUESTION_BYTES:
        return text
    return text.encode()[:_QUESTION_BYTES].decode(errors="ignore").rstrip() + "…"
