"""Reading a message as a query: its parts, its terms, the times that it names and what it wants."""

import re
from dataclasses import dataclass
from datetime import date

from app.search import recollection
from app.search.terms import query_terms
from app.text.dates import Period, named_periods
from app.text.normalize import fold
from app.text.sentences import packed, sentences, size
from app.tuning import DEFAULT_TUNING, Tuning

_WHOLE_BYTES = 200
_PART_BYTES = 300
_EMBEDDED_BYTES = 1_500
_DATED_CHARS = 2_000

_QUESTION = re.compile(r"[?？][\"”)）\s]*$")
_PRESENT = re.compile(
    r"\b(?:now|nowadays|current|currently|latest|newest|still|these days)\b"
    r"|[现現]在|目前|[当當]前|最新|如今"
)
_PAST = re.compile(
    r"\b(?:when|where|what|which|who|why|how)\b[\w ]{0,30}?\b(?:did|was|were) (?:i|we|my|our)\b"
    r"|(?:之前|以前|[当當][时時]|那[时時]|上次|上回).{0,30}(?:[啥哪谁誰]|什[么麼]|[来來][着著])"
)
_FIRST_PERSON = re.compile(r"\b(?:i|my|we|our|(?:for|to) me)\b|我[们們的]|咱")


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
    opening: str
    """Its start, folded."""

    @property
    def embedded(self) -> list[str]:
        return [part.text for part in self.parts] or [self.whole.text[:_EMBEDDED_BYTES]]

    @property
    def is_first_person(self) -> bool:
        return bool(_FIRST_PERSON.search(self.opening))

    @property
    def wants_the_present(self) -> bool:
        return bool(_PRESENT.search(self.opening))

    @property
    def looks_back(self) -> bool:
        """It asks about the speaker's past, where what has ended belongs."""
        return bool(_PAST.search(self.opening)) and not self.wants_the_present

    @property
    def wants_the_profile(self) -> bool:
        return recollection.asks_only_about_the_speaker(self.opening)

    @property
    def leans_on_the_profile(self) -> bool:
        return recollection.appeals_to_what_is_known(self.opening)

    def periods(self, today: date) -> list[Period]:
        return named_periods(self.opening, today)

    def names_only(self, periods: list[Period]) -> bool:
        """As "what did we decide yesterday?" does."""
        rest = self.opening
        for period in periods:
            rest = rest.replace(period.words, " ")
        return bool(periods) and not self.parts and recollection.names_no_subject(rest)


def read_query(text: str, tuning: Tuning = DEFAULT_TUNING) -> Query:
    parts = [_part(sentence) for sentence in _worth_embedding(text, tuning.most_parts)]
    return Query(_part(text), parts, fold(text[:_DATED_CHARS]))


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
