"""Is a fact that the model wrote something that the user really said?"""

import re
from collections.abc import Sequence
from dataclasses import replace

from app.learners.base import Dropped, Fact, Message, Turn
from app.learners.language import cues
from app.learners.language.comparing import is_in, polarities
from app.learners.language.prose import own_sentences
from app.learners.language.statements import introduced_code, tidy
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
        self.forget: list[str] = []
        self.private: list[str] = []
        said: list[str] = []
        pointed_at: list[str] = []
        before = list(turn.earlier)
        for message in turn.messages:
            if message.role == "user":
                self._note_requests(message.text, before)
            if message.role == "user" and (kept := keepable(message.text)):
                said += [absolute_dates(sentence, turn.ended_at) for sentence in kept]
                said += [] if _DECLINES.match(kept[0]) else _question_in(before[-1:])
                pointed_at += _last_exchange(before) if _points_back(kept) else []
            before.append(message)
        self._own_words = wording("\n".join(_ends(said)))
        self.speaks_of_memory = any(map(cues.MAY_FORGET.search, said)) or any(
            map(cues.MAY_KEEP.search, said)
        )
        self._forgetful = wording("\n".join(_ends(list(filter(cues.MAY_FORGET.search, said)))))
        said += [absolute_dates(sentence, turn.ended_at) for sentence in pointed_at]
        said = _ends(said)
        self._said = [(sentence, wording(sentence)) for sentence in said]
        self._all_said = wording("\n".join(said))
        # Earlier messages may supply a name for a pronoun, but not the fact itself.
        earlier = (
            "\n".join(keepable(m.text) if m.role == "user" else [m.text])[-_CONTEXT_CHARS:]
            for m in turn.earlier[-_CONTEXT_MESSAGES:]
        )
        self._context = wording("\n".join(earlier))

    def __bool__(self) -> bool:
        return bool(self._said)

    def checked(self, facts: list[Fact]) -> list[Fact | Dropped]:
        return list(map(self._checked, facts))

    def asks_to_forget(self, text: str) -> bool:
        return _mostly_in(text, self._forgetful)

    def _checked(self, fact: Fact) -> Fact | Dropped:
        if PLACEHOLDER in scrub(fact.text):
            return Dropped("", "secret")
        if not self._support(fact.text):
            return Dropped(fact.text, "not_said")
        # A rule reaches every task, so it must be the user's own words, and not for this once.
        is_own = _mostly_in(fact.text, self._own_words) and not cues.THIS_ONCE.search(fact.text)
        return replace(fact, standing=fact.standing and is_own)

    def _note_requests(self, text: str, before: Sequence[Message]) -> None:
        sentences = own_sentences(text)
        self.forget += map(tidy, filter(None, map(cues.to_forget, sentences)))
        if any(map(cues.not_to_keep, sentences)):
            self.private.append(text)
            if cues.only_takes_back(text):
                self.private += [each.text for each in before if each.role == "user"][-1:]

    def _support(self, text: str) -> bool:
        if text.endswith(("?", "？")):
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


def keepable(text: str) -> list[str]:
    """The user's own sentences, without what they ask not to keep or to have forgotten."""
    sentences = [each for each in own_sentences(text) if not cues.to_forget(each)]
    if any(map(cues.not_to_keep, sentences)):
        sentences = [s for s in sentences if cues.to_remember(s) and not cues.not_to_keep(s)]
    return [_with_its_command(each, text) for each in sentences]


def _with_its_command(sentence: str, text: str) -> str:
    if not sentence.endswith((":", "：")) or cues.to_remember(sentence) is None:
        return sentence
    code = introduced_code(sentence[-1] + text.partition(sentence)[2], _CONTEXT_CHARS)
    return sentence[:-1] + code if code else sentence


def _points_back(sentences: list[str]) -> bool:
    asked = (cues.to_remember(sentence) for sentence in sentences)
    return any(each is not None and not cues.says_something(each) for each in asked)


def _last_exchange(before: Sequence[Message]) -> list[str]:
    last = {message.role: message.text for message in before}
    answer = split_sentences(last.get("assistant", "")[:_CONTEXT_CHARS])
    return [*keepable(last.get("user", "")), *answer]


def _mostly_in(text: str, source: Wording) -> bool:
    terms = wording(text).terms
    return sum(is_in(term, source) for term in terms) >= _KNOWN_SHARE * len(terms) > 0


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
