"""Is a fact that the model wrote something that the user really said?"""

import re
from collections.abc import Sequence

from app.learners.base import Message, Turn
from app.learners.language import cues
from app.learners.language.comparing import is_in, polarities
from app.learners.language.prose import own_sentences
from app.learners.language.wording import Wording, is_chinese, wording
from app.text.dates import absolute_dates
from app.text.secrets import PLACEHOLDER, scrub
from app.text.sentences import split_sentences

_KNOWN_SHARE = 0.7
_SAID_SHARE = 0.34
_END_CHARS = 14_000
_CONTEXT_MESSAGES = 6
_CONTEXT_CHARS = 2000
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_DECLINES = re.compile(r"(?:no|nope|not)\b|不|没有", re.IGNORECASE)


class Grounds:
    def __init__(self, turn: Turn) -> None:
        said: list[str] = []
        before = list(turn.earlier)
        for message in turn.messages:
            if message.role == "user" and (kept := _keepable(message.text)):
                said += [absolute_dates(sentence, turn.ended_at) for sentence in kept]
                said += [] if _DECLINES.match(kept[0]) else _question_in(before[-1:])
            before.append(message)
        said = _ends(said)
        self._said = [(sentence, wording(sentence)) for sentence in said]
        self._all_said = wording("\n".join(said))
        # Earlier messages may supply a name for a pronoun, but not the fact itself.
        earlier = (
            "\n".join(_keepable(m.text) if m.role == "user" else [m.text])[-_CONTEXT_CHARS:]
            for m in turn.earlier[-_CONTEXT_MESSAGES:]
        )
        self._context = wording("\n".join(earlier))

    def __bool__(self) -> bool:
        return bool(self._said)

    def support(self, text: str) -> bool:
        if PLACEHOLDER in scrub(text) or text.endswith(("?", "？")):
            return False
        fact = wording(self._without_worked_out_dates(text))
        said = [term for term in fact.terms if is_in(term, self._all_said)]
        known = [term for term in fact.terms if term in said or is_in(term, self._context)]
        if not said or len(said) < _SAID_SHARE * len(fact.terms):
            return False
        source, nearest = max(self._said, key=lambda each: sum(is_in(t, each[1]) for t in said))
        return (
            len(known) >= _KNOWN_SHARE * len(fact.terms)
            and all(term in known for term in fact.terms if term.is_name)
            and {value for value in fact.values if value.kind not in ("half-day", "period")}
            <= {*self._all_said.values, *self._context.values}
            and is_chinese(text) == is_chinese(source)
            and not _reverses(nearest, fact)
        )

    def _without_worked_out_dates(self, text: str) -> str:
        """The model may date "on Friday" itself, but may not redo a date that it was given."""
        may_date = self._all_said.values and not _ISO_DATE.search(self._all_said.folded)
        return _ISO_DATE.sub(" ", text) if may_date else text


def _ends(sentences: list[str]) -> list[str]:
    """No more than this much of each end of a turn is shown to the model."""
    text = "\n".join(sentences)
    if len(text) > 2 * _END_CHARS:
        text = f"{text[:_END_CHARS]}\n{text[-_END_CHARS:]}"
    return text.splitlines()


def _keepable(text: str) -> list[str]:
    sentences = own_sentences(text)
    if not any(map(cues.DO_NOT_KEEP.search, sentences)):
        return sentences
    return [
        sentence
        for sentence in sentences
        if cues.REMEMBER_BEFORE.match(cues.strip_fillers(sentence))
        and not cues.DO_NOT_KEEP.search(sentence)
    ]


def _question_in(messages: Sequence[Message]) -> list[str]:
    """What the assistant has just asked, which the user's reply may confirm."""
    return [
        sentence
        for message in messages
        if message.role == "assistant"
        for sentence in split_sentences(message.text[-_CONTEXT_CHARS:])[-2:]
        if sentence.endswith(("?", "？"))
    ]


def _reverses(said: Wording, fact: Wording) -> bool:
    shared = said.stems & fact.stems
    return bool(shared) and all(
        polarities(said, stem).isdisjoint(polarities(fact, stem)) for stem in shared
    )
