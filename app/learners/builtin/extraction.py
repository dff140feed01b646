"""Reading a turn with the tagger."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.learners.base import MAX_FACTS, Dropped, Fact, Message, Reading, Turn
from app.learners.builtin.spans import LIKELY, Span, TaggedMessage
from app.learners.builtin.tagger import Context, Label, Tagger
from app.learners.language import cues, statements
from app.learners.language.comparing import join_sentences
from app.learners.language.prose import INTRODUCES_RULE, own_sentences, without_timestamp
from app.learners.language.replies import agrees, statement_from_reply
from app.text.dates import absolute_dates, ending
from app.text.normalize import canonical

_KEPT, _KEPT_OF_THE_SPEAKER, _CONFIRMED = 0.6, 0.3, 0.25
_MAY_END = _DICTATED = 0.3
# Pinning, forgetting and sharing by mistake each cost more than failing to.
_SURE = 0.7
_VERY_SURE = 0.85
_END_CHARS = 40_000
_CODE_CHARS, _ASKED_CODE_CHARS = 200, 4000
_PERSON = re.compile(r"(?:he|she|his|her)\b|[他她](?![们們])", re.IGNORECASE)


class Extraction:
    def __init__(self, turn: Turn, tagger: Tagger, *, cued_only: bool) -> None:
        """With `cued_only`, it learns and forgets only where the user says so in set words."""
        self._turn, self._tagger, self._cued_only = turn, tagger, cued_only
        self._facts: list[tuple[Fact, float]] = []
        self._forget: list[str] = []
        self._private: list[str] = []
        self._dropped: list[Dropped] = []

    def reading(self) -> Reading:
        before = list(self._turn.earlier)
        for message in self._turn.messages:
            if message.role == "user":
                self._read(message.text, before)
            before.append(message)
        distinct = {canonical(fact.text): (fact, odds) for fact, odds in self._facts}.values()
        likeliest = sorted(distinct, key=lambda each: (not each[0].asked, -each[1]))
        beyond = {fact for fact, _ in likeliest[MAX_FACTS:]}
        facts = [fact for fact, _ in distinct if fact not in beyond]
        dropped = [*self._dropped, *(Dropped(fact.text, "too_many") for fact in beyond)]
        return Reading(facts, self._forget, self._private, dropped[:MAX_FACTS])

    def _read(self, text: str, before: Sequence[Message]) -> None:
        last = _last_said(before)
        said = [*(each.text for each in before if each.role == "user"), text]
        in_a_role = any(cues.ROLE_PLAY.search(each[:200]) for each in said)
        message = self._tagged(text, last, self._cued_only or in_a_role)
        if _is_private(message):
            self._withhold(text, last.user)
            spans = [span for span in message.spans(Label.FACT) if span.cued]
            self._learn(message, [] if len(own_sentences(text)) < 2 else spans, Context())
            return
        if cues.MAY_FORGET.search(message.text):
            self._forget += _texts(message, _likely(message, Label.FORGET, _SURE))
        points_back = bool(_likely(message, Label.POINTS_BACK, LIKELY))
        if not self._learn_reply(message, last, points_back):
            if points_back and cues.MAY_KEEP.search(message.text):
                self._learn_pointed_at(message.text, last)
            self._learn(message, message.spans(Label.FACT), last)

    def _withhold(self, text: str, previous: str) -> None:
        """How far "don't keep this" reaches is unknowable, so it covers the whole message."""
        self._private.append(text)
        self._dropped.append(Dropped("", "not_to_keep"))
        if previous and cues.only_takes_back(text):
            self._private.append(previous)
            said = self._statements(previous)
            self._facts = [each for each in self._facts if each[0].text not in said]
            self._dropped = [each for each in self._dropped if not each.text]

    def _statements(self, text: str) -> list[str]:
        alone = replace(self._turn, messages=[Message("user", text)], earlier=())
        reading = Extraction(alone, self._tagger, cued_only=self._cued_only).reading()
        return [fact.text for fact in reading.facts]

    def _learn(self, message: TaggedMessage, spans: list[Span], last: Context) -> None:
        for span, text in zip(spans, _texts(message, spans), strict=True):
            longest = _ASKED_CODE_CHARS if span.cued else _CODE_CHARS
            text += statements.introduced_code(message.text[span.end :], longest)
            end = ending(text, self._turn.ended_at.date())
            is_arrangement = end and end.is_stated and span.odds[Label.TEMPORARY] > _MAY_END
            needed = _KEPT_OF_THE_SPEAKER if statements.SPEAKER.search(text) else _KEPT
            likely = bool(is_arrangement or span.odds[Label.FACT] >= needed)
            # A forwarded notice that the user goes by is worth knowing while it lasts.
            is_adopted = is_arrangement and span.odds[Label.FACT] > _SURE
            if span.refused == "secret" or (span.refused and not is_adopted):
                shown = "" if span.refused == "secret" else text
                self._dropped += [Dropped(shown, span.refused)] * int(likely)
            elif span.cued or statements.says_enough(text):
                lasts = likely and not _is_for_one_task(span, message.text)
                whole = lasts and self._standing_alone(text, span, message, last)
                if whole:
                    self._add(whole, span)
                else:
                    self._dropped.append(Dropped(text, "not_lasting"))

    def _standing_alone(
        self, text: str, span: Span, message: TaggedMessage, last: Context
    ) -> str | None:
        leans = cues.LEANS_BACK.match(text)
        if not (leans or span.odds[Label.DEPENDS] > LIKELY or cues.USES_IT.search(text)):
            return text
        earlier = message.text[: span.start]
        previous = last.user if last.user and not _is_private(self._tagged(last.user)) else ""
        if leans and not cues.says_something(earlier) and (said := self._statements(previous)):
            return join_sentences(said[-1], text)
        topical = statements.with_topic(text, earlier, previous, last.assistant)
        is_lost = _PERSON.match(text) and not span.cued
        if topical or not is_lost:
            return topical or text
        lead = statements.tidy("".join(own_sentences(earlier)[-1:]))
        return join_sentences(lead, text) if _is_usable(lead) else None

    def _learn_reply(self, message: TaggedMessage, last: Context, points_back: bool) -> bool:
        """A bare "yes" or "Tromsø" says something only together with the question."""
        stated = statement_from_reply(last.assistant, message.text)
        if not stated or len(message.text) > 40 or not _is_usable(stated[0]):
            return False
        text, asked = stated
        span = self._tagged(text).whole()
        confirmed = points_back or span.odds[Label.FACT] >= _CONFIRMED
        if learned := bool(asked or (confirmed and not self._cued_only)):
            self._add(statements.tidy(text), span, asked=asked)
        return learned

    def _learn_pointed_at(self, text: str, last: Context) -> None:
        """The user's own last statement, unless they are agreeing with the assistant's finding."""
        previous = self._tagged(last.user, cued_only=False)
        if _is_private(previous):
            return
        spans = _likely(previous, Label.FACT, _KEPT)
        finding = statements.finding_in(last.assistant)
        if finding and (agrees(text) or not spans):
            if _is_usable(finding):
                span = self._tagged(finding).whole()
                # Only the user's own words may become a rule.
                span.odds[Label.STANDING] = 0
                self._add(finding, span, asked=True)
            return
        spans = spans or [span for span in [previous.last_sentence()] if span and not span.refused]
        for span, said in zip(spans, _texts(previous, spans), strict=True):
            self._add(said, span, asked=True)

    def _add(self, text: str, span: Span, *, asked: bool = False) -> None:
        if not any(map(str.isalnum, text)):
            return
        odds, said_at = span.odds.tolist(), self._turn.ended_at
        # What someone dictates without speaking of themselves is meant for where they said it.
        impersonal = _DICTATED if span.cued else LIKELY
        shared = odds[Label.SHARED] > (_VERY_SURE if cues.ABOUT_SELF.search(text) else impersonal)
        standing = odds[Label.STANDING] > _VERY_SURE and odds[Label.FACT] > _SURE
        temporary = odds[Label.TEMPORARY]
        fact = Fact(
            absolute_dates(text, said_at),
            personal=not shared or bool(cues.PRIVATE_MATTER.search(text)),
            standing=standing and not span.refused,
            expires_at=statements.expiry(
                text, said_at, dated=temporary > _MAY_END, undated=temporary > _SURE
            ),
            asked=asked or span.cued or odds[Label.ASKED] > _SURE,
            changes=odds[Label.CHANGES] > LIKELY,
        )
        self._facts.append((fact, odds[Label.FACT]))

    def _tagged(
        self, text: str, context: Context | None = None, cued_only: bool | None = None
    ) -> TaggedMessage:
        if len(text) > 2 * _END_CHARS:
            text = f"{text[:_END_CHARS]}\n{text[-_END_CHARS:]}"
        text = statements.without_slips(without_timestamp(text))
        cued_only = self._cued_only if cued_only is None else cued_only
        return TaggedMessage(text, context or Context(), self._tagger, cued_only=cued_only)


def _last_said(before: Sequence[Message]) -> Context:
    spoken = [message for message in before if message.role in ("user", "assistant")]
    user = next((message.text for message in reversed(spoken) if message.role == "user"), "")
    return Context(user, spoken[-1].text if spoken and spoken[-1].role == "assistant" else "")


def _is_usable(text: str) -> bool:
    return any(map(str.isalnum, text)) and not cues.near_a_secret(text, text)


def _is_private(message: TaggedMessage) -> bool:
    asks = any(map(cues.not_to_keep, message.own))
    return asks or bool(_likely(message, Label.PRIVATE, _SURE))


def _is_for_one_task(span: Span, message: str) -> bool:
    once = cues.THIS_ONCE.search(message) and not (span.cued or INTRODUCES_RULE.search(message))
    return bool(once and span.odds[Label.STANDING] > LIKELY)


def _likely(message: TaggedMessage, label: Label, needed: float) -> list[Span]:
    return [
        span for span in message.spans(label) if span.odds[label] >= needed and not span.refused
    ]


def _texts(message: TaggedMessage, spans: list[Span]) -> Iterator[str]:
    return (statements.tidy(message.text[span.start : span.end]) for span in spans)
