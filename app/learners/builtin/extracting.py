"""Choose the statements that are lasting facts, and write each so that it stands alone."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from app.learners.base import Fact
from app.learners.builtin.sentence_head import Kinds, bare
from app.learners.builtin.statements import Statement
from app.learners.language import cues
from app.learners.language.comparing import join_sentences
from app.learners.language.wording import wording
from app.text.dates import absolute_dates
from app.text.normalize import canonical

Classify = Callable[[Iterable[str]], Awaitable[Mapping[str, Kinds]]]

LASTING = 0.56
_CLEARLY_LASTING = 0.75
_CLEARLY_ASIDE = 0.55
_TRIMMING_LOSS = 0.05
_STANDS_ALONE = 0.8
_SHARED_LEAD = 0.15
_SHARED_LEAD_OVER_I = 0.6
# People speak for themselves at the ends of a long message; its middle is mostly pasted.
_END_STATEMENTS = 8
_MAX_STATEMENTS = 300
_MAX_FACTS = 24
_MAX_JOINED_CHARS = 240

_SPEAKER = re.compile(r"\b(?:I|me|my|we|our)\b|[我咱]", re.I)
_CONTRAST = re.compile(r"(?:not|never|no|because|which|except|unless)\b|[不别而因]|否则|除非", re.I)
_SUBORDINATE = re.compile(
    r"^(?:since|because|as(?= I| we| my| our)|given that) |^(?:因为|由于)", re.I
)
_ROLE = re.compile(r"^(?:as|being) (?=an? [^,]+$)", re.I)
_FRAMES_THE_REST = re.compile(
    r"\b(?:if|when|say|says|said|heard|read|according|maybe|example|this time|for now)\b"
    r"|如果|要是|[说說]|比如|例如|可能|这次|暂时",
    re.I,
)


@dataclass(frozen=True)
class _Found:
    text: str
    personal: bool
    rank: float
    position: int


async def extract_facts(
    stated: list[Statement], said_at: datetime, classify: Classify
) -> list[Fact]:
    stated = _bounded(list(dict.fromkeys(stated)))
    by_clause = await classify(_tidy(clause) for each in stated for clause in each.clauses)
    choices = [
        (_tidy("".join(_without_asides(each, by_clause))), _tidy("".join(each.clauses)))
        for each in stated
    ]
    wanted = (
        _with_antecedent(each, c) for each, pair in zip(stated, choices, strict=True) for c in pair
    )
    kinds = {**by_clause, **await classify(text for text in wanted if text not in by_clause)}

    found: list[_Found] = []
    for index, (statement, (trimmed, whole)) in enumerate(zip(stated, choices, strict=True)):
        # A clause can look like an aside alone and still be half of the fact.
        loss = (
            kinds[_with_antecedent(statement, whole)].lasting
            - kinds[_with_antecedent(statement, trimmed)].lasting
        )
        core = whole if trimmed and loss > _TRIMMING_LOSS else trimmed
        text = _with_antecedent(statement, core)
        at_an_end = min(index, len(stated) - 1 - index) < _END_STATEMENTS
        needed = LASTING if at_an_end else _CLEARLY_LASTING
        if statement.explicit or (_lasting(text, kinds[text]) >= needed and _says_enough(text)):
            chosen = [text]
        else:
            chosen = _lasting_clauses(statement, by_clause) if at_an_end else []
        for each in chosen:
            rank = kinds[each].lasting + at_an_end + 2 * statement.explicit
            fact = _Found(each, _is_personal(each, kinds[each]), rank, index)
            if found and each == text and _continues(found[-1], fact, statement, kinds[each]):
                last = found.pop()
                joined = join_sentences(last.text, core)
                fact = _Found(joined, last.personal or fact.personal, max(last.rank, rank), index)
            found.append(fact)

    best = sorted(found, key=lambda each: -each.rank)[:_MAX_FACTS]
    facts = (
        Fact(absolute_dates(each.text, said_at), each.personal)
        for each in found
        if each in best and any(character.isalnum() for character in each.text)
    )
    return list({canonical(fact.text): fact for fact in facts}.values())


def _bounded(stated: list[Statement]) -> list[Statement]:
    half = _MAX_STATEMENTS // 2
    middle = stated[half:-half]
    if not middle:
        return stated
    return [*stated[:half], *[each for each in middle if each.explicit][:half], *stated[-half:]]


def _without_asides(statement: Statement, kinds: Mapping[str, Kinds]) -> list[str]:
    """Drop the request or small talk around a fact: "I'm vegan, suggest a dinner"."""

    def is_aside(clause: str) -> bool:
        kind = kinds[_tidy(clause)]
        belongs = cues.STANDING.search(clause) or _CONTRAST.match(clause)
        return kind.request + kind.chatter > _CLEARLY_ASIDE and not belongs

    clauses = list(statement.clauses)
    if statement.explicit:
        return clauses
    # In "From now on, answer in French" the request is the fact.
    while len(clauses) > 1 and is_aside(clauses[-1]) and not cues.STANDING.search(clauses[-2]):
        clauses.pop()
    while len(clauses) > 1 and is_aside(clauses[0]) and not _FRAMES_THE_REST.search(clauses[0]):
        introduces = clauses[0].rstrip().endswith((":", "："))
        if introduces and kinds[_tidy(clauses[0])].request > _CLEARLY_ASIDE:
            return []  # "Make this snappier: …" is followed by material, not by a statement
        del clauses[0]
    return clauses


def _lasting_clauses(statement: Statement, kinds: Mapping[str, Kinds]) -> list[str]:
    """A fact in the middle of a sentence that is about something passing."""
    whole = "".join(statement.clauses)
    if statement.leans_on or _FRAMES_THE_REST.search(whole) or re.search("：|: ", whole):
        return []
    clauses = map(_tidy, statement.clauses)
    return [c for c in clauses if kinds[c].lasting >= _CLEARLY_LASTING and _says_enough(c)]


def _with_antecedent(statement: Statement, core: str) -> str:
    return join_sentences(_tidy(statement.leans_on), core) if statement.leans_on else core


def _continues(last: _Found, fact: _Found, statement: Statement, kinds: Kinds) -> bool:
    """It leans on the fact before it, or is only a reason or consequence of that fact."""
    if len(last.text) + len("".join(statement.clauses)) >= _MAX_JOINED_CHARS:
        return False
    if statement.leans_on:
        return last.text.startswith(_tidy(statement.leans_on))
    follows = fact.position == last.position + 1 and fact.personal == last.personal
    return follows and not statement.explicit and kinds.lasting < _STANDS_ALONE


def _lasting(text: str, kinds: Kinds) -> float:
    """A request with "from now on" in it is a standing instruction."""
    return kinds.lasting + (max(kinds.request, 0) / 2 if cues.STANDING.search(text) else 0)


def _tidy(text: str) -> str:
    text = _SUBORDINATE.sub("", bare(cues.strip_fillers(bare(text))))
    text = _ROLE.sub("I am ", text)
    # Only an ordinary word is capitalised: "pnpm" and "iOS" are spelled as they are.
    return re.sub(r"^(?:i|we|my|our|the|always|never|please)\b", lambda m: m[0].title(), text)


def _says_enough(text: str) -> bool:
    said = wording(text)
    has_subject = bool(_SPEAKER.search(text))
    return len(said.terms) + len(said.values) + has_subject >= 2


def _is_personal(text: str, kinds: Kinds) -> bool:
    """A private fact in a team's memory is the worse mistake, so "shared" must lead clearly."""
    needed = _SHARED_LEAD_OVER_I if cues.ABOUT_SELF.search(text) else _SHARED_LEAD
    return bool(cues.PRIVATE_MATTER.search(text)) or kinds.shared - kinds.personal < needed
