"""The model-labelled groups of related texts, and the pairs that follow from them.

A group is one line: a memory, then later statements, each after ` | ` and a sign.
`=` says the same, `+` adds a detail, `!` contradicts it, `>` tells of a change, and `~` is
another fact. Training adds pairs signed `??`: near texts that are presumed to be other facts.
"""

import random
import re
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from app.learners.base import Relation
from app.learners.builtin.pair_models import bare

EXAMPLES = Path(__file__).parent / "examples"
MESSAGES = EXAMPLES / "messages"
HELD_OUT = EXAMPLES / "pairs" / "held-out"

Group = list[tuple[str, str]]
"""Each text after its sign. The memory comes first, as `=`."""

# The signs of an old and a new text. What is not listed could be any relation.
_RELATIONS: dict[str, Relation] = {
    **dict.fromkeys(("==", "+="), "duplicate"),
    "=+": "supplement",
    **dict.fromkeys(("=!", "!=", "+!", "!+", "=>", "+>"), "conflict"),
    **dict.fromkeys(("=~", "~=", "+~", "~+", "~~", "~>", "~!"), "new"),
}
_UNCHANGED_FACT = re.compile(r"⟦[ps][rtmdu]*\|([^⟧⏎]+)⟧")


class Pair(NamedTuple):
    old: int
    new: int
    relation: Relation
    signs: str


def pairs_in(group: Group) -> list[Pair]:
    return [
        Pair(old, new, relation, first + second)
        for (old, (first, _)), (new, (second, _)) in permutations(enumerate(group), 2)
        if (relation := _RELATIONS.get(first + second))
    ]


def written_groups(folder: Path = EXAMPLES / "pairs") -> list[Group]:
    lines = (line for file in sorted(folder.glob("*.txt")) for line in _lines(file))
    return [[(part[0], part[2:]) for part in f"= {line}".split(" | ")] for line in lines]


def facts_by_speaker() -> list[list[str]]:
    """From the labelled messages. One person's facts are what a new one is judged against."""
    files = sorted(set(MESSAGES.glob("*.txt")) - set(MESSAGES.glob("sentences-*")))
    each = (dict.fromkeys(_UNCHANGED_FACT.findall(file.read_text("utf-8"))) for file in files)
    return [list(map(bare, facts)) for facts in each if len(facts) > 1]


class _Attribute(NamedTuple):
    ways: list[str]
    values: list[list[str]]
    holds_many: bool

    def stated(self, sign: str, subject: list[str], value: list[str], chinese: bool) -> list[str]:
        """One way to say it, or none if this language has no such way."""
        signed = ((way[0], way[2:]) if way[0] in "+>" else ("=", way) for way in self.ways)
        ways = [way for its, way in signed if its == sign and way.isascii() != chinese]
        chosen = random.sample(ways, min(1, len(ways)))
        return [way.replace("@", subject[chinese]).replace("%", value[chinese]) for way in chosen]


def composed_groups(count: int) -> list[Group]:
    """Groups that differ in exactly one of subject, attribute and value, which few written do."""
    kinds: list[tuple[list[list[str]], list[_Attribute]]] = []
    for line in _lines(EXAMPLES / "attributes.txt"):
        if line.startswith("["):
            kinds.append((_in_both_languages(line.strip("[]")), []))
        else:
            ways, values = line.removeprefix("* ").split(" :: ")
            kinds[-1][1].append(
                _Attribute(ways.split(" | "), _in_both_languages(values), line.startswith("*"))
            )
    chosen = random.choices(kinds, [len(attributes) for _, attributes in kinds], k=count)
    return [_compose(subjects, attributes) for subjects, attributes in chosen]


def _compose(subjects: list[list[str]], attributes: list[_Attribute]) -> Group:
    subject = random.choice(subjects)
    stranger = random.choice([each for each in subjects if each != subject])
    attribute, *others = random.sample(attributes, 4)
    value, rival = random.sample(attribute.values, 2)
    plan = [
        *(("=", "=", attribute, subject, value) for _ in range(2)),
        ("+", "+", attribute, subject, value),
        ("~" if attribute.holds_many else "!", "=", attribute, subject, rival),
        (">", ">", attribute, subject, rival),
        ("~", "=", attribute, stranger, random.choice([value, rival])),
        *(
            ("~", "=", each, subject, value if value in each.values else random.choice(each.values))
            for each in others
        ),
    ]
    chinese = random.random() < 0.6
    return [
        (sign, text)
        for sign, way, what, whose, which in plan
        for text in what.stated(way, whose, which, chinese != (random.random() < 0.15))
    ]


def _in_both_languages(listed: str) -> list[list[str]]:
    return [each.split("/") for each in listed.split("; ")]


def _lines(file: Path) -> Iterator[str]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return (line for line in lines if line and not line.startswith("#"))
