"""Cutting text into stretches to embed.

Sizes are in UTF-8 bytes, in which Chinese and English say about as much.
"""

import re

from app.text.normalize import HAN

_BREAK = re.compile(rf"(?<=[。！？；\n])(?![。！？”」\"\n])|(?<=[.!?;] )|(?<=[!?])(?=[{HAN}])")
_UP_TO_A_PAUSE = re.compile(r".{20,}[\s，、,]", re.DOTALL)


def size(text: str) -> int:
    return len(text.encode())


def sentences(text: str, longest: int) -> list[str]:
    """Sentences and lines, which joined give the text again. One over `longest` is cut up."""
    found: list[str] = []
    for rest in _BREAK.split(text):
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
