"""Cutting text into sentences, and into stretches to embed.

Sizes are in UTF-8 bytes, in which Chinese and English say about as much.
"""

import re

from app.text.normalize import HAN

_END = (
    r"(?<=[。！？\n])(?![。！？”」\"\n])"
    r"|(?<=[.!?]\s)(?<!\b[A-Z]\.\s)(?<!\b(?:Dr|Mr|Ms|St|vs|No)\.\s)"
    r"(?<!\b(?:Mrs|e\.g|i\.e|a\.m|p\.m|Inc)\.\s)"
    rf"|(?<=[!?])(?=[{HAN}])"
)
SENTENCE_END = re.compile(_END)
"""Matches no character, so the pieces of a split joined give the text again."""

_END_OR_SEMICOLON = re.compile(rf"{_END}|(?<=；)(?![”」\"\n])|(?<=; )")
_BULLET = re.compile(r"^\s*(?:[-*•·#]+ |\d{1,2}(?:[.)] |、))")
_UP_TO_A_PAUSE = re.compile(r".{20,}[\s，、,]", re.DOTALL)


def size(text: str) -> int:
    return len(text.encode())


def split_sentences(text: str) -> list[str]:
    """Sentences and lines, without their bullets and the space around them."""
    pieces = (piece for line in text.splitlines() for piece in SENTENCE_END.split(line))
    return [sentence for piece in pieces if (sentence := _BULLET.sub("", piece).strip())]


def sentences(text: str, longest: int) -> list[str]:
    """Sentences and lines, which joined give the text again. One over `longest` is cut up."""
    found: list[str] = []
    for rest in _END_OR_SEMICOLON.split(text):
        while len(rest) > longest or size(rest) > longest:
            head = rest[:longest].encode()[:longest].decode(errors="ignore")
            found.append(pause[0] if (pause := _UP_TO_A_PAUSE.match(head)) else head)
            rest = rest[len(found[-1]) :]
        if rest:
            found.append(rest)
    return found


def packed(stretches: list[str], shortest: int) -> list[str]:
    """Neighbours joined until each is at least `shortest`; the last may be half of that."""
    joined: list[str] = []
    for stretch in stretches:
        if joined and size(joined[-1]) < shortest:
            joined[-1] += stretch
        else:
            joined.append(stretch)
    if len(joined) > 1 and size(joined[-1]) < shortest / 2:
        joined[-2:] = ["".join(joined[-2:])]
    return [stripped for stretch in joined if (stripped := stretch.strip())]
