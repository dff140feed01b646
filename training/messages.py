"""The labelled messages, and cheap variations on them. README.md has their format."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from app.inference.embedder import Vectors
from app.learners.builtin.tagger import WORD, Context, Label
from app.learners.language.cues import ROLE_PLAY
from app.learners.language.wording import is_chinese

FOLDER = Path(__file__).parent / "examples" / "messages"

_SPAN = re.compile(r"⟦([ps](?:u|[rtcmd]*)|[fyn])\|([^⟦⟧]+)⟧")
_FLAGS = {
    "p": [Label.FACT],
    "s": [Label.FACT, Label.SHARED],
    "f": [Label.FORGET],
    "y": [Label.POINTS_BACK],
    "n": [Label.PRIVATE],
    "r": [Label.STANDING],
    "t": [Label.TEMPORARY],
    "c": [Label.CHANGES],
    "m": [Label.ASKED],
    "d": [Label.DEPENDS],
    "u": [],
}
_SHORT_CHARS = 120


@dataclass(frozen=True)
class Example:
    parts: tuple[tuple[str, str], ...]
    """The message in stretches, each with its flags, which are empty outside a span."""
    context: Context
    source: str

    @property
    def text(self) -> str:
        return "".join(text for _, text in self.parts)

    @property
    def is_plain(self) -> bool:
        return self.source.startswith("plain")

    @property
    def is_sentence(self) -> bool:
        return self.source.startswith("sentences")

    @property
    def flags(self) -> set[str]:
        return set("".join(flags for flags, _ in self.parts))

    def labels(self) -> tuple[Vectors, Vectors]:
        """For each word and label: whether it holds, and whether that is known."""
        owners = [index for index, (_, text) in enumerate(self.parts) for _ in text]
        words = [owners[word.start()] for word in WORD.finditer(self.text)]
        holds, known = np.zeros((2, len(words), len(Label)), np.float32)
        known[:, : Label.OPENS] = 1
        for place, owner in enumerate(words):
            flags = self.parts[owner][0]
            holds[place, [label for flag in flags for label in _FLAGS[flag]]] = 1
            if holds[place, Label.FACT]:
                holds[place, Label.OPENS] = place == 0 or words[place - 1] != owner
                known[place, : Label.STANDING if "u" in flags else None] = 1
        return holds, known


def read_examples() -> list[Example]:
    files = sorted(FOLDER.glob("*.txt"))
    return [example for file in files for example in _read(file)]


def _read(file: Path) -> Iterator[Example]:
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines()[1:], start=2):
        *before, message = line.replace("⏎", "\n").split(" ‖ ")
        cut = ["", *_SPAN.split(message)]
        parts: list[tuple[str, str]] = []
        for index in range(0, len(cut) - 2, 3):
            parts += [("", cut[index + 1]), (cut[index + 2], cut[index + 3])]
        context = Context(*["", "", *before][-2:])
        example = Example((*parts, ("", cut[-1])), context, file.stem)
        if len(before) > 2 or re.search("[⟦⟧‖]", example.text + "".join(before)):
            raise ValueError(f"{file.name}, line {number}: a mark is malformed or out of place")
        if example.text.strip():
            yield example


def varied(examples: list[Example]) -> list[Example]:
    """Each example once, changed in ways that leave its labels true."""
    # Only a person's own talk is mixed: what stands next to an exercise may be part of it.
    by_source: dict[str, list[Example]] = {}
    for example in examples:
        by_source.setdefault(example.source, []).append(example)
    talk = {
        source: list(filter(_stands_alone, said))
        for source, said in by_source.items()
        if sum(bool(each.flags - set("psu")) for each in said) > 2
    }
    sentences = [each for each in examples if each.is_sentence]
    plain = [each for each in sentences if each.flags or _stands_alone(each)]
    contexts = [each.context for each in examples if each.flags & {"p", "s"} and any(each.context)]
    replies = {
        chinese: [c.assistant for c in contexts if is_chinese(c.assistant) == chinese]
        for chinese in (False, True)
    }
    results: list[Example] = []
    for example in examples:
        own_talk = talk.get(example.source)
        if own_talk and _stands_alone(example) and random.random() < 0.25:
            example = _joined(example, random.choice(own_talk))
        while not own_talk and "u" in example.flags and random.random() < 0.4:
            example = _joined(example, random.choice(plain))
        if not any(example.context) and random.random() < 0.3:
            reply = random.choice(replies[is_chinese(example.text)])
            example = replace(example, context=Context("", reply))
        user, assistant = example.context
        if own_talk and assistant and not user and random.random() < 0.3:
            example = replace(example, context=Context(random.choice(own_talk).text, assistant))
        results.append(_retyped(example))
    return results


def _stands_alone(example: Example) -> bool:
    """It is short, and frames nothing that could be put beside it."""
    if example.flags & set("dynu") or len(example.text) > _SHORT_CHARS:
        return False
    frames = re.search('[:：\n"“]', example.text) or ROLE_PLAY.search(example.text)
    return bool(example.flags) or not (example.context.user or frames)


def _joined(example: Example, other: Example) -> Example:
    first, second = random.sample([example, other], 2)
    stop, space = ("。", "") if is_chinese(first.text) else (".", " ")
    between = (stop if first.text[-1].isalnum() else "") + random.choice([space, space, "\n"])
    return replace(first, parts=(*first.parts, ("", between), *second.parts))


def _retyped(example: Example) -> Example:
    parts, chance = list(example.parts), random.random()
    if chance < 0.1:
        parts = [(flags, text.lower().replace("'", "")) for flags, text in parts]
    elif chance < 0.2:
        parts = [(flags, text.replace("，", " ").replace(", ", " ")) for flags, text in parts]
    elif chance < 0.3:
        parts = [(flags, re.sub("(?<=[一-鿿]) (?=[一-鿿])", "，", text)) for flags, text in parts]
    if random.random() < 0.35:
        stop = "。" if is_chinese(example.text) else "."
        ending = parts[-1][1] + stop if example.text[-1].isalnum() else parts[-1][1].rstrip(stop)
        parts[-1] = ("", ending)
    retyped = replace(example, parts=tuple(parts))
    return retyped if retyped.text.strip() else example
