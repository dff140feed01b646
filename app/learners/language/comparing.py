"""Checks on a pair of texts that no model's opinion overrides."""

import re
from collections.abc import Sequence
from itertools import product

from app import limits
from app.learners.language.wording import Term, Wording, is_chinese, simplified, wording
from app.search.terms import words
from app.text.normalize import HAN, canonical

# Saying "every day" or "in the morning" as well as "at 7" rarely adds anything.
_INCIDENTAL_KINDS = ("half-day", "period")
_UNIT = re.compile(rf"[{HAN}]|\d+(?:\.\d+)*|[^\W\d{HAN}]+[+#]*")
_LONGEST_NAME = 4
_SYMMETRIC = {"and", "or", "is", "are", "和", "与", "及", "或", "是"}


def is_in(term: Term, text: Wording) -> bool:
    """Chinese words are looked for as substrings, since two texts may be cut differently."""
    return term.stem in text.stems or (not term.written.isascii() and term.written in text.folded)


def swaps_value(old: Wording, new: Wording) -> bool:
    """Each has a number, weekday or period that the other lacks, or they trade places."""
    dropped, added = set(old.values) - set(new.values), set(new.values) - set(old.values)
    if {value.kind for value in dropped} & {value.kind for value in added}:
        return True
    same_words = [term.stem for term in old.terms] == [term.stem for term in new.terms]
    return same_words and old.values != new.values and sorted(old.values) == sorted(new.values)


def swaps_roles(old: Wording, new: Wording) -> bool:
    """Two names trade places and nothing else moves: "Ann reports to Bo", "Bo reports to Ann"."""
    before, after = (_UNIT.findall(text.folded) for text in (old, new))
    moved = [at for at, (a, b) in enumerate(zip(before, after, strict=False)) if a != b]
    if not moved or len(before) != len(after):
        return False
    start, end = moved[0], moved[-1] + 1
    unmoved = _SYMMETRIC.union(before[:start], before[end:])
    was, now = before[start:end], after[start:end]
    return any(
        now == was[-second:] + between + was[:first]
        and not (_SYMMETRIC.intersection(between) and unmoved.issuperset(between))
        for first, second in product(range(1, _LONGEST_NAME + 1), repeat=2)
        if (between := was[first:-second])
    )


def swaps_word(old: Wording, new: Wording) -> bool:
    """One meaningful word is replaced and all else is as it was, which is rarely a rewording."""
    before, after = words(old.folded), words(new.folded)
    changed = [(a, b) for a, b in zip(before, after, strict=False) if a != b]
    if len(before) != len(after) or len(changed) != 1:
        return False
    return changed[0][0] in old.stems and changed[0][1] in new.stems


def shares_a_word(old: Wording, new: Wording) -> bool:
    return any(is_in(term, old) for term in new.terms)


def adds_value(old: Wording, new: Wording) -> bool:
    return any(value.kind not in _INCIDENTAL_KINDS for value in set(new.values) - set(old.values))


def flips_negation(old: Wording, new: Wording) -> bool:
    """One denies what the other affirms."""
    shared = old.stems & new.stems
    if not shared:
        return old.negated != new.negated
    return any(polarities(old, stem).isdisjoint(polarities(new, stem)) for stem in shared)


def contradicts(old: str, new: str) -> bool:
    """The two differ in a value, role or negation, so neither repeats nor extends the other."""
    before, after = wording(old), wording(new)
    return any(check(before, after) for check in (swaps_value, swaps_roles, flips_negation))


def keeps_details(old: str, merged: str) -> bool:
    """Every value and meaningful word of `old` is in `merged`, and none is newly denied."""
    before, after = wording(old), wording(merged)
    return (
        set(before.values) <= set(after.values)
        and all(is_in(term, after) for term in before.terms)
        and not flips_negation(before, after)
    )


def restates(old: str, new: str) -> bool:
    """`new` says all of `old`, of the same subject: "My son likes tea" is not "I like tea"."""
    before, after = wording(old), wording(new)
    stems = [term.stem for term in after.terms]
    remaining = iter(stems)
    in_order = all(term.stem in remaining for term in before.terms if term.stem in stems)
    same_subject = bool(before.terms and after.terms) and is_in(after.terms[0], before)
    return same_subject and in_order and keeps_details(old, new)


def quotes(old: str, new: str) -> bool:
    """`old` stands in `new` word for word, whatever the punctuation, letter case or script."""
    before, after = (" ".join(_UNIT.findall(simplified(text))) for text in (old, new))
    return f" {before} " in f" {after} " if before else canonical(old) == canonical(new)


def merge(old: str, new: str, proposed: str | None = None) -> str | None:
    """One text that holds all of both, or None if that would be too long to store."""
    if proposed and keeps_details(old, proposed) and keeps_details(new, proposed):
        merged = proposed
    elif restates(old, new):
        merged = new
    else:
        merged = join_sentences(old, new)
    return merged if len(merged) <= limits.TEXT_CHARS else None


def join_sentences(first: str, second: str) -> str:
    first = first.rstrip()
    if not first.endswith(tuple(".!?。！？;；")):
        first += "。" if is_chinese(first) else "."
    return f"{first} {second}" if first[-1].isascii() else first + second


def index_of_same(text: str, others: Sequence[str]) -> int | None:
    wanted = canonical(text)
    return next((i for i, other in enumerate(others) if canonical(other) == wanted), None)


def polarities(text: Wording, stem: str) -> set[bool]:
    return {term.denied for term in text.terms if term.stem == stem}
