"""From the head's odds to a verdict. A wrong "conflict" costs a review; other errors lose facts."""

from collections.abc import Sequence

from app.learners.base import Relation, Verdict
from app.learners.builtin.relation_head import Odds
from app.learners.language.comparing import adds_value, contradicts, merge, restates, swaps_word
from app.learners.language.relatives import about_someone_else
from app.learners.language.wording import wording
from app.text.sentences import split_sentences

_CONFLICT_BONUS = 0.22
_PASSAGE_CHARS = 160
_SYNONYM = 0.7
_REPEATS = 0.4


def passage_for(text: str, memory: str) -> str:
    """The part of a long memory that `text` could be about."""
    sentences = split_sentences(memory)
    if len(sentences) < 2 or len(split_sentences(text)) > 1:
        return memory
    stems = wording(text).stems
    best = max(sentences, key=lambda sentence: len(stems & wording(sentence).stems))
    covers_as_much = stems & wording(best).stems == stems & wording(memory).stems
    return best if covers_as_much or len(memory) > _PASSAGE_CHARS else memory


def relation_of(old: str, new: str, odds: Odds) -> Relation:
    scores: dict[Relation, float] = {
        "new": odds.new,
        "duplicate": odds.duplicate,
        "supplement": odds.supplement,
        "conflict": odds.conflict + _CONFLICT_BONUS,
    }
    before, after = wording(old), wording(new)
    if not (after.terms or after.values):
        return "new"
    if swaps_word(before, after):
        del scores["duplicate"]
    relation = max(scores, key=scores.__getitem__)
    if relation in ("duplicate", "supplement"):
        if about_someone_else(before.folded, after.folded):
            return "new"
        if contradicts(old, new):
            return "conflict"
    if relation == "duplicate" and adds_value(before, after):
        return "supplement" if odds.supplement > odds.conflict else "conflict"
    return relation


def verdict(
    text: str, memories: Sequence[str], passages: Sequence[str], odds: Sequence[Odds]
) -> Verdict:
    related = [
        (index, relation)
        for index, passage in enumerate(passages)
        if (relation := relation_of(passage, text, odds[index])) != "new"
    ]
    if not related:
        return Verdict("new")
    target, relation = max(related, key=lambda each: getattr(odds[each[0]], each[1]))
    if relation != "supplement":
        return Verdict(relation, target)
    merged = merge(memories[target], text)
    return Verdict("supplement", target, merged) if merged else Verdict("new")


def says_again(old: str, new: str, odds: Odds) -> bool:
    if restates(old, new):
        return True
    before, after = wording(old), wording(new)
    return (
        odds.duplicate + odds.supplement >= _REPEATS
        and not contradicts(old, new)
        and not about_someone_else(before.folded, after.folded)
        # One changed word is another fact unless the head is sure that it is a synonym.
        and (odds.duplicate >= _SYNONYM or not swaps_word(before, after))
    )
