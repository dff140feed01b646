"""Finding a text word for word inside another, wherever two count as the same text."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from app.text.normalize import HAN, canonical, fold, word_by_word
from app.text.sentences import size

# A shorter text turns up inside others by chance, so it counts only as a whole clause.
_SHORTEST_INSIDE_A_CLAUSE = 8

# These scripts put no spaces around their words.
_UNSPACED = f"{HAN}\u0e00-\u0e7f\u3040-\u30ff\uac00-\ud7af\uff66-\uff9f"
_MARKS = "[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*+"
_TOKEN = re.compile(rf"(?:[^\W{_UNSPACED}]{_MARKS}|(?<=\d)[.,](?=\d))++|\S{_MARKS}")
_CLAUSE_END = re.compile(
    r"(?:[，；。！？\n]|[,;.!?](?=\s|$)|(?<=[^\x00-\x7f])[,;!?]|\s(?:and|but)\s)\s*"
)


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def tokens(text: str) -> list[str]:
    """The words and signs that all forms of the same text share."""
    return _TOKEN.findall(canonical(text))


def clauses(text: str) -> list[Span]:
    found, start = [], len(text) - len(text.lstrip())
    for end in _CLAUSE_END.finditer(text):
        found.append(Span(start, end.start()))
        start = end.end()
    found.append(Span(start, len(text)))
    trimmed = (Span(span.start, span.start + len(span.of(text).rstrip())) for span in found)
    return [span for span in trimmed if span.start < span.end]


def clause_runs(text: str, longest: int = 4) -> set[Span]:
    """The whole text, each clause, and each few clauses in a row."""
    parts = clauses(text)
    return {Span(0, len(text))} | {
        Span(first.start, last.end)
        for index, first in enumerate(parts)
        for last in parts[index : index + longest]
    }


def windows(text: str, lengths: Collection[int]) -> Iterator[Span]:
    """Every stretch of so many tokens that is too long to stand there by chance."""
    places = _places(text)
    for length in lengths:
        for first, last in zip(places, places[length - 1 :], strict=False):
            if size(text[first.start : last.end]) >= _SHORTEST_INSIDE_A_CLAUSE:
                yield Span(first.start, last.end)


def replaced(text: str, spans: Iterable[Span], mark: str) -> str:
    pieces, done = [], 0
    for span in sorted(spans):
        if span.start >= done:
            pieces += [text[done : span.start], mark]
        done = max(done, span.end)
    return "".join(pieces) + text[done:]


def without_clauses(text: str, spans: Collection[Span]) -> str:
    """What is left of the text without the clauses that these spans touch."""
    parts = clauses(text)
    kept, end_of_last = "", 0
    for part, following in zip(parts, [*(p.start for p in parts[1:]), len(text)], strict=True):
        if not any(part.overlaps(span) for span in spans):
            end_of_last = len(kept) + part.end - part.start
            kept += text[part.start : following]
    return kept[:end_of_last]


class Phrases:
    """Texts to look for."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._long: set[tuple[str, ...]] = set()
        self._short: set[str] = set()
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for text in filter(None, map(canonical, texts)):
            if size(text) < _SHORTEST_INSIDE_A_CLAUSE:
                self._short.add(text)
            else:
                words = tuple(_TOKEN.findall(text))
                self._long.add(words)
                self._lengths[words[0]].add(len(words))

    def find(self, text: str) -> list[Span]:
        words = tuple(_folded_tokens(text))
        runs = [
            (index, index + length - 1)
            for index, word in enumerate(words)
            if word in self._lengths
            for length in self._lengths[word]
            if index + length <= len(words) and words[index : index + length] in self._long
        ]
        places = _places(text) if runs else []
        found = [Span(places[first].start, places[last].end) for first, last in runs]
        if self._short:
            found += [part for part in clauses(text) if canonical(part.of(text)) in self._short]
        return found

    def replace(self, text: str, mark: str) -> str:
        return replaced(text, self.find(text), mark)


def _places(text: str) -> list[Span]:
    """Of each folded token."""
    return [Span(*match.span()) for match in _TOKEN.finditer(text) for _ in _folded(match[0])]


@word_by_word
def _folded_tokens(text: str) -> list[str]:
    return [part for token in _TOKEN.findall(text) for part in _folded(token)]


def _folded(token: str) -> Sequence[str]:
    """Folding can make several tokens of one, as of "…"."""
    # A Chinese character folds to itself, but for those kept only for compatibility.
    if token.isascii() or (len(token) == 1 and "\u4e00" <= token <= "\u9fff"):
        return [token.lower()]
    return _TOKEN.findall(fold(token))
