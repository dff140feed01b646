"""The model-labelled examples that the heads are fitted on."""

import re
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from app.learners.base import Relation
from app.learners.language.cues import ABOUT_SELF


class Pair(NamedTuple):
    old: str
    new: str
    relation: Relation


def sentence_examples() -> list[tuple[str, str]]:
    """Each sentence with its label."""
    examples = list(_labelled("sentences-"))
    # Every memory among the relation examples is a lasting fact as well.
    for index, line in enumerate(_lines("relations-")):
        fact = line.split(" | ")[index // 2 % 2 * 2]
        if not re.search("user|用户", fact):
            examples.append((fact, "personal" if ABOUT_SELF.search(fact) else "shared"))
    return examples


def distinct_facts() -> list[str]:
    """Facts that seldom repeat or contradict each other, which the short ones often do."""
    examples = (*_labelled("sentences-en"), *_labelled("sentences-zh"))
    return [text for text, label in examples if label in ("personal", "shared")]


def relation_examples() -> list[list[Pair]]:
    """The pairs that follow from each line, kept together so that folds can hold lines out."""
    lines = [line.split(" | ") for line in _lines("relations-")]
    groups: list[list[Pair]] = []
    for index, (memory, duplicate, supplement, conflict, near) in enumerate(lines):
        unrelated = lines[(index + (7 if index % 2 else 230)) % len(lines)][index % 5]
        groups.append(
            [
                Pair(memory, duplicate, "duplicate"),
                Pair(duplicate, memory, "duplicate"),
                Pair(supplement, duplicate if index % 2 else memory, "duplicate"),
                Pair(memory, supplement, "supplement"),
                Pair(duplicate, supplement, "supplement"),
                Pair(memory, conflict, "conflict"),
                Pair(duplicate, conflict, "conflict"),
                Pair(supplement, conflict, "conflict"),
                Pair(memory, near, "new"),
                Pair(near, duplicate, "new") if index % 2 else Pair(duplicate, near, "new"),
                Pair(near, supplement, "new") if index % 2 else Pair(supplement, near, "new"),
                Pair(memory, unrelated, "new"),
            ]
        )
    return groups


def _labelled(prefix: str) -> Iterator[tuple[str, str]]:
    label = ""
    for line in _lines(prefix):
        if line.startswith("["):
            label = line.strip("[]")
        else:
            yield line, label


def _lines(prefix: str) -> Iterator[str]:
    folder = files("app.learners.builtin") / "examples"
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.startswith(prefix):
            lines = file.read_text(encoding="utf-8").splitlines()
            yield from (line for line in lines if line and not line.startswith("#"))
