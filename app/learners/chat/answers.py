"""Read the model's answers as typed values, trusting no more of them than can be checked."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from app.inference.errors import BadModelAnswer
from app.learners.base import MAX_FACTS, Fact, Verdict
from app.learners.language import cues
from app.learners.language.comparing import (
    adds_value,
    contradicts,
    is_in,
    merge,
    shares_a_word,
    swaps_word,
)
from app.learners.language.relatives import about_someone_else
from app.learners.language.statements import expiry
from app.learners.language.wording import is_chinese, wording
from app.text.dates import absolute_dates
from app.text.normalize import clean
from app.text.secrets import PLACEHOLDER, scrub

_MAX_FACT_CHARS = 1000
_MAX_TAGS = 3
_MAX_TAG_CHARS = 32
_DUPLICATE_SHARE = 0.6
_INVENTED_TERMS = 1


def read_facts(answer: dict[str, Any], said_at: datetime) -> list[Fact]:
    entries = answer["facts"]
    if not isinstance(entries, list):
        raise BadModelAnswer('The chat model\'s "facts" is not a list.')
    facts = [fact for entry in entries[:MAX_FACTS] if (fact := _fact(entry, said_at))]
    if entries and not facts:
        raise BadModelAnswer("None of the chat model's facts has a usable text.")
    return facts


def read_forget(answer: dict[str, Any]) -> list[str]:
    listed = answer.get("forget")
    return [
        text for text in map(_text, listed[:MAX_FACTS] if isinstance(listed, list) else []) if text
    ]


def read_verdict(answer: dict[str, Any], text: str, memories: Sequence[str]) -> Verdict:
    relation = _text(answer["relation"]).lower()
    if relation not in ("new", "duplicate", "supplement", "conflict"):
        raise BadModelAnswer("The chat model named no known relation.")
    target = _index(answer.get("id"), len(memories))
    if relation == "conflict" and answer.get("id") is None and len(memories) == 1:
        target = 0  # it can mean no other, and a review changes nothing
    if relation == "new" or target is None:
        return Verdict("new")
    old = memories[target]
    if relation == "conflict":
        another = about_someone_else(wording(old).folded, wording(text).folded)
        return Verdict("conflict", target, sure=answer.get("sure") is True and not another)
    if contradicts(old, text):
        return Verdict("conflict", target)
    if relation == "duplicate":
        return Verdict("duplicate" if _covers(old, text) else "conflict", target)
    if not shares_a_word(wording(old), wording(text)):
        return Verdict("conflict", target)
    proposed = _text(answer.get("merged"))
    merged = merge(old, text, None if _invents(proposed, old, text) else proposed)
    return Verdict("supplement", target, merged) if merged else Verdict("new")


def read_repeats(answer: dict[str, Any], text: str, withheld: Sequence[str]) -> bool:
    claim = answer["repeats"]
    claim = {"true": True, "false": False}.get(claim.lower()) if isinstance(claim, str) else claim
    if not isinstance(claim, bool):
        raise BadModelAnswer('The chat model\'s "repeats" is neither true nor false.')
    target = _index(answer.get("id"), len(withheld))
    return claim and any(
        not contradicts(old, text)
        and (shares_a_word(wording(old), wording(text)) or is_chinese(old) != is_chinese(text))
        for old in (withheld if target is None else [withheld[target]])
    )


def _fact(entry: Any, said_at: datetime) -> Fact | None:
    fields = entry if isinstance(entry, dict) else {"text": entry}
    text = _text(fields.get("text"))
    if not 0 < len(text) <= _MAX_FACT_CHARS:
        return None
    listed = fields.get("tags")
    tags = dict.fromkeys(scrub(_text(tag)) for tag in (listed if isinstance(listed, list) else []))
    usable = [tag for tag in tags if 0 < len(tag) <= _MAX_TAG_CHARS and PLACEHOLDER not in tag]
    personal = fields.get("personal") is not False or bool(cues.PRIVATE_MATTER.search(text))
    temporary = fields.get("temporary") is True
    return Fact(
        absolute_dates(text, said_at),
        personal,
        tags=tuple(usable[:_MAX_TAGS]),
        standing=fields.get("standing") is True,
        expires_at=expiry(text, said_at, dated=temporary, undated=temporary),
        asked=fields.get("asked") is True,
        changes=fields.get("changes") is True,
    )


def _text(value: Any) -> str:
    return clean(value).strip() if isinstance(value, str) else ""


def _index(memory_id: Any, count: int) -> int | None:
    """None for an id that the model was not shown."""
    return {str(index + 1): index for index in range(count)}.get(str(memory_id))


def _covers(old: str, new: str) -> bool:
    """Dropping `new` as a duplicate would lose no name, no value and few words."""
    before, after = wording(old), wording(new)
    lost = [term for term in after.terms if not is_in(term, before)]
    return (
        not adds_value(before, after)
        and not swaps_word(before, after)
        and not about_someone_else(before.folded, after.folded)
        and not any(term.is_name for term in lost)
        and len(lost) <= (1 - _DUPLICATE_SHARE) * len(after.terms)
    )


def _invents(merged: str, old: str, new: str) -> bool:
    sources, written = wording(f"{old}\n{new}"), wording(merged)
    extra = [term for term in written.terms if not is_in(term, sources)]
    return (
        adds_value(sources, written)
        or len(extra) > _INVENTED_TERMS
        or any(term.is_name for term in extra)
    )
