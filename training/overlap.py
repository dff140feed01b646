"""Find examples that nearly equal an evaluation text, which would make its figures flattering.

Only our own lines are printed, so that a held-out set can be checked without being read.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from app.text.normalize import HAN, fold
from app.text.sentences import size, split_sentences

_ROOT = Path(__file__).parents[1]
_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_BETWEEN_TEXTS = re.compile(r" \| | ‖ |⏎|⟦\w+\||⟧")
# Anyone may write "thanks a lot"; that is not a copy.
_SHORTEST_BYTES = 18
_NEARLY_EQUAL = 0.65

Features = frozenset[str]


def example_files() -> list[Path]:
    return sorted([*_ROOT.glob("app/**/examples/*.txt"), *_ROOT.glob("training/**/*.txt")])


class EvaluationTexts:
    """Every sentence in a folder's JSON and JSON Lines files."""

    def __init__(self, folder: Path) -> None:
        texts = (text for file in folder.rglob("*.json*") for text in _strings(_read(file)))
        self._holders: dict[str, list[Features]] = defaultdict(list)
        for sentence in _sentences(texts):
            for feature in sentence:
                self._holders[feature].append(sentence)

    def __bool__(self) -> bool:
        return bool(self._holders)

    def overlap(self, line: str) -> bool:
        return any(map(self._holds, _sentences(_BETWEEN_TEXTS.split(line))))

    def _holds(self, ours: Features) -> bool:
        # A text that is near enough cannot lack all of the rarest features.
        holders = sorted((self._holders.get(feature, []) for feature in ours), key=len)
        rarest = holders[: int(len(ours) * (1 - _NEARLY_EQUAL)) + 1]
        return any(
            len(ours & theirs) >= _NEARLY_EQUAL * len(ours | theirs)
            for theirs in set().union(*rarest)
        )


def overlapping(evaluation: EvaluationTexts, file: Path) -> list[str]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#") and evaluation.overlap(line)]


def _sentences(texts: Iterable[str]) -> set[Features]:
    """Each text and each of its sentences, as its words and pairs of words."""
    parts = {part for text in texts for part in (text, *split_sentences(text))}
    worded = (_WORD.findall(fold(part)) for part in parts)
    return {
        frozenset([*words, *map(" ".join, pairwise(words))])
        for words in worded
        if size("".join(words)) >= _SHORTEST_BYTES
    }


def _read(file: Path) -> Any:
    content = file.read_bytes()
    if file.suffix == ".jsonl":
        return [json.loads(line) for line in content.splitlines() if line.strip()]
    return json.loads(content)


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _strings(item)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="evaluation data, as .json or .jsonl files")
    parser.add_argument("--drop", action="store_true", help="remove the lines that are found")
    options = parser.parse_args()
    if not (evaluation := EvaluationTexts(options.folder)):
        parser.error(f"{options.folder} holds no texts in .json or .jsonl files")
    found = {file: lines for file in example_files() if (lines := overlapping(evaluation, file))}
    for file, lines in found.items():
        print(*(f"{file.relative_to(_ROOT)}: {line}" for line in lines), sep="\n")
        if options.drop:
            kept = (x for x in file.read_text(encoding="utf-8").splitlines() if x not in lines)
            file.write_text("".join(f"{line}\n" for line in kept), encoding="utf-8")
    raise SystemExit(bool(found) and not options.drop)


if __name__ == "__main__":
    main()
