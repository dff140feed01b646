"""Reading a message as a query: its parts, its terms and the times that it names."""

import re
from dataclasses import dataclass
from datetime import date

from app.search.terms import query_terms
from app.search.tuning import DEFAULT_TUNING, Tuning
from app.text.dates import Period, named_periods
from app.text.normalize import fold
from app.text.sentences import packed, sentences, size

_WHOLE_BYTES = 200
_PART_BYTES = 300
_EMBEDDED_BYTES = 1_500
_DATED_CHARS = 2_000

_QUESTION = re.compile(r"[?？][\"”)）\s]*$")


@dataclass(frozen=True, slots=True)
class Part:
    text: str
    terms: list[str]

    @property
    def asks(self) -> bool:
        return bool(_QUESTION.search(self.text))


@dataclass(frozen=True, slots=True)
class Query:
    whole: Part
    parts: list[Part]
    """The sentences of a long message, each searched for by itself. None for a short one."""
    periods: list[Period]

    @property
    def embedded(self) -> list[str]:
        return [part.text for part in self.parts] or [self.whole.text[:_EMBEDDED_BYTES]]


def read_query(text: str, today: date, tuning: Tuning = DEFAULT_TUNING) -> Query:
    parts = [_part(sentence) for sentence in _worth_embedding(text, tuning.most_parts)]
    return Query(_part(text), parts, named_periods(fold(text[:_DATED_CHARS]), today))


def _part(text: str) -> Part:
    return Part(text, query_terms(text))


def _worth_embedding(text: str, most_parts: int) -> list[str]:
    """Of a message too long to embed: its questions, then what stands nearest to its ends."""
    found = packed(sentences(text, _PART_BYTES), shortest=1)
    questions = {place for place, sentence in enumerate(found) if _QUESTION.search(sentence)}
    if len(found) < 2 or (size(text) <= _WHOLE_BYTES and len(questions) < 2):
        return []
    chosen, room = [], _EMBEDDED_BYTES
    by_promise = sorted(
        range(len(found)), key=lambda at: (at not in questions, min(at, len(found) - 1 - at))
    )
    for place in by_promise[:most_parts]:
        if (room := room - size(found[place])) >= 0:
            chosen.append(place)
    return [found[place] for place in sorted(chosen)]
