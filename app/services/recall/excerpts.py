"""Choosing the passages of a user's own conversations that may be quoted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time
from uuid import UUID

from app.inference.errors import ModelError
from app.schemas.recall import Excerpt
from app.search.terms import query_terms
from app.services.recall.candidates import PassageCandidate, Pool
from app.services.recall.echoes import saying_withheld
from app.services.recall.filters import Expiry
from app.services.recall.meaning import Meaning
from app.services.recall.ranking import Ranker, Scored
from app.services.withheld import Why, Withheld, WithheldTexts
from app.text.dates import temporary_until
from app.text.normalize import canonical
from app.text.sentences import size
from app.text.verbatim import Phrases
from app.tuning import Tuning

Passages = Pool[PassageCandidate]
ScoredPassage = Scored[PassageCandidate]

_ANSWER_PASSAGES = 2
_SHORT_ANSWER_BYTES = 100
# A short one may still fit where a longer one did not.
_SPARE_CHARS = 300


async def withheld_in(
    ranker: Ranker, pool: Passages, scope_ids: Sequence[UUID]
) -> list[WithheldTexts]:
    """If the model is slow or away, those that have no vectors yet go by their words."""
    runtime, space = pool.runtime, pool.collection.space if pool.collection else None
    with suppress(TimeoutError, ModelError):
        async with ranker.patience():
            return await runtime.withheld.of_scopes(runtime.db, runtime.embedding, space, scope_ids)
    return await runtime.withheld.of_scopes(runtime.db, None, space, scope_ids)


async def quotable(
    pool: Passages,
    scored: Sequence[ScoredPassage],
    withheld: Sequence[WithheldTexts],
    expiry: Expiry,
    asked: Meaning | None,
) -> list[ScoredPassage]:
    """Without those that say what is withheld, or what held only for a time that is over."""

    def counts(text: Withheld) -> bool:
        return text.why is not Why.ENDS or expiry.rules_out(
            text.said_at or expiry.now, text.ended_at
        )

    def is_over(words: str, said_at: datetime) -> bool:
        last_day = temporary_until(words, said_at.astimezone(expiry.now.tzinfo).date())
        if last_day is None:
            return False
        return expiry.rules_out(said_at, datetime.combine(last_day, time.max, expiry.now.tzinfo))

    # The learner may have missed it, and then there is no memory whose end could tell.
    scored = [
        one
        for one in scored
        if one.found.role != "user" or not is_over(one.found.text, one.found.said_at)
    ]
    for one in scored:
        if is_over(one.found.in_reply_to, one.found.said_at):
            one.found.in_reply_to = ""
    passages = [one.found for one in scored]
    saying = await saying_withheld(
        pool.runtime, passages, withheld, counts, asked.vectors if asked else None
    )
    return [one for one, says in zip(scored, saying, strict=True) if not says]


def worth_quoting(
    scored: Sequence[ScoredPassage], said: Sequence[str], room: float, tuning: Tuning
) -> list[ScoredPassage]:
    """Best first, without what the block has `said` or another excerpt says. They fill `room`."""
    told, known = Phrases(said), [set(query_terms(text)) for text in said]
    penalty = {"user": 0, "assistant": tuning.answer_penalty}
    chosen: list[ScoredPassage] = []
    for one in sorted(scored, key=lambda one: penalty[one.found.role] - one.score):
        if sum(len(other.found.text) for other in chosen) > max(room, 0) + _SPARE_CHARS:
            break
        own = set(query_terms(one.found.text))
        if _adds_nothing(own, known, tuning):
            continue
        one.found = passage = _without(told, one.found)
        if (
            passage.role == "assistant"
            and not passage.in_reply_to
            and len(own) < tuning.least_new_terms
        ):
            continue  # A bare "Congratulations", found for the memory that it answered.
        of_its_turn = [other for other in chosen if other.found.turn_key == passage.turn_key]
        answers = [other.found for other in of_its_turn if other.found.role == "assistant"]
        if passage.role == "user":
            if not any(_is_within(passage, answer) for answer in answers):
                chosen.append(one)
        elif asking := [other for other in of_its_turn if _is_within(other.found, passage)]:
            # The answer brings its question along, so it takes that one's place.
            chosen[chosen.index(asking[0])] = replace(one, score=asking[0].score)
        elif len(answers) < _ANSWER_PASSAGES:
            chosen.append(one)
        known.append(own)
    return chosen


def _adds_nothing(terms: set[str], known: Sequence[set[str]], tuning: Tuning) -> bool:
    """Each text is taken by itself: the words of several may well make another fact."""
    held = [text for text in known if len(text & terms) >= tuning.holds_memory * max(len(text), 1)]
    if held and len(terms.difference(*held)) < tuning.least_new_terms:
        return True
    return any(terms <= text for text in known)


def _without(told: Phrases, passage: PassageCandidate) -> PassageCandidate:
    text, question = (told.replace(words, "…") for words in (passage.text, passage.in_reply_to))
    stands_alone = passage.role == "user" and size(text) > _SHORT_ANSWER_BYTES
    says_nothing = not query_terms(question)
    return replace(passage, text=text, in_reply_to="" if stands_alone or says_nothing else question)


def _is_within(question: PassageCandidate, answer: PassageCandidate) -> bool:
    return question.role == "user" and canonical(question.text) in canonical(answer.in_reply_to)


def present(one: ScoredPassage, now: datetime) -> Excerpt:
    passage = one.found
    return Excerpt(
        id=passage.id,
        scope_id=passage.scope_id,
        session_id=passage.session_id,
        turn_id=passage.turn_id,
        role=passage.role,
        said_at=passage.said_at.astimezone(now.tzinfo),
        text=passage.text,
        in_reply_to=passage.in_reply_to or None,
        score=one.score,
    )
