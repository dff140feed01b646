"""Cutting a text that is too long for one memory where it hurts least."""

import re
from collections.abc import Iterator

from app import limits
from app.services.transfer.readers.markdown import Shape, Wrapping, blocks

# After a paragraph, a line, a sentence, a word.
_CUTS = [re.compile(cut) for cut in (r"\n\s*\n", r"\n", r"[。！？]|[.!?]\s", r"\s")]

Heading = tuple[int, int, str]
"""Its line, counted from 0, its level and its words."""


def sections(text: str) -> Iterator[tuple[list[str], str]]:
    """Parts that fit, each with the headings that it lies under."""
    lines = text.split("\n")
    found = blocks(enumerate(lines), Wrapping.ALWAYS)
    headings = [(one.line, one.depth, one.text) for one in found if one.shape is Shape.HEADING]
    return _sections(lines, range(len(lines)), headings, [])


def _sections(
    lines: list[str], span: range, headings: list[Heading], path: list[str]
) -> Iterator[tuple[list[str], str]]:
    text = "\n".join(lines[span.start : span.stop]).strip("\n")
    if len(text) <= limits.TEXT_CHARS or not headings:
        yield from ((path, part) for part in within_limit(text, limits.TEXT_CHARS))
        return
    highest = min(level for _, level, _ in headings)
    cuts = [at for at, (_, level, _) in enumerate(headings) if level == highest]
    starts = [headings[at][0] for at in cuts]
    # A heading with nothing of its own beneath it lives on in the titles of its parts.
    if any(line.strip() for line in lines[span.start + bool(path) : starts[0]]):
        yield from _sections(lines, range(span.start, starts[0]), [], path)
    for at, until, stop in zip(cuts, [*cuts[1:], None], [*starts[1:], span.stop], strict=True):
        start, _, words = headings[at]
        yield from _sections(lines, range(start, stop), headings[at + 1 : until], [*path, words])


def within_limit(text: str, limit: int) -> list[str]:
    parts = []
    start = 0
    while len(text) - start > limit:
        ends = (
            [m.end() for m in cut.finditer(text, start + limit // 2, start + limit)]
            for cut in _CUTS
        )
        end = next(filter(None, ends), [start + limit])[-1]
        parts.append(text[start:end].rstrip())
        start = end
    return [part for part in [*parts, text[start:]] if part.strip()]
