"""The model-labelled examples that the heads are fitted on."""

from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from app.learners.base import Relation


class Pair(NamedTuple):
    old: str
    new: str
    relation: Relation


def sentence_examples() -> list[tuple[str, str]]:
    """Each sentence with its label."""
    examples: list[tuple[str, str]] = []
    label = ""
    for line in _lines("sentences-"):
        if line.startswith("["):
            label = line.strip("[]")
        else:
            examples.append((line, label))
    return examples


def relation_examples() -> list[list[Pair]]:
    """The pairs that follow from each line, kept together so that folds can hold lines out."""
    lines = [line.split(" | ") for line in _lines("relations-")]
    groups: list[list[Pair]] = []
    for index, (memory, duplicate, supplement, conflict, near) in enumerate(lines):
        unrelated, distant = (lines[(index + step) % len(lines)][index % 5] for step in (7, 230))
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
                Pair(distant, conflict if index % 2 else duplicate, "new"),
            ]
        )
    return groups


def _lines(prefix: str) -> Iterator[str]:
    folder = files("app.learners.builtin") / "examples"
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.startswith(prefix):
            lines = file.read_text(encoding="utf-8").splitlines()
            yield from (line for line in lines if line and not line.startswith("#"))
