"""A cursor over JSON text that holds one value at a time, and knows its line.

`json.loads` would build all of a 100 MB file while holding the GIL. Streaming parsers give no
line numbers and stumble over half an emoji, so `json` still decodes each value.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TextIO

from app import limits
from app.services.transfer.readers.entry import BadFile, PastLimit, Place

_READ_AT_ONCE = 1 << 16
_LONGEST_TOKEN = len(r"\ud83d\ude00")
_SPACE = re.compile(r"[\s\ufeff]*")
_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?')
_DECODER = json.JSONDecoder()


@dataclass
class Size:
    """Of one entry. Decoded, a few megabytes of `{},{},…` would take twenty times their size."""

    chars: int = 0
    values: int = 0

    def add(self, text: str, line: int) -> None:
        self.chars += len(text)
        if self.chars > limits.ENTRY_CHARS:
            raise PastLimit(Place(line), "one entry", limits.ENTRY_CHARS, "characters")
        if text.startswith(("[", "{")):
            self.values += values_in(text)
        if self.values > limits.ENTRY_VALUES:
            raise PastLimit(Place(line), "one entry", limits.ENTRY_VALUES, "values")


def values_in(text: str) -> int:
    return sum(map(_STRING.sub("", text).count, ",[{"))


class JsonStream:
    def __init__(self, text: TextIO, line: int) -> None:
        self._text = text
        self._window = ""
        self._position = 0
        self._skipped = 0
        self.line = line

    def peek(self) -> str:
        """The next character that is not a space; empty at the end."""
        while True:
            if space := _SPACE.match(self._window, self._position):
                self._move_to(space.end())
            if self._position < len(self._window) or not self._read_more():
                return self._window[self._position : self._position + 1]

    def take(self, character: str) -> bool:
        found = self.peek() == character
        self._position += found
        return found

    def value(self, part_of: Size | None = None) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._window, self._position)
            except json.JSONDecodeError as error:
                cut_off = error.msg.startswith("Unterminated") or self._near_the_edge(error.pos)
                if cut_off and self._read_more_of_value():
                    continue
                self._move_to(error.pos)
                raise self.broken(error.msg.removesuffix(" at").removesuffix(" starting")) from None
            except (RecursionError, ValueError):
                raise self.broken("Nested too deeply, or a number too long") from None
            # The window may have cut a number in two.
            if not (self._near_the_edge(end) and self._read_more()):
                if part_of:
                    part_of.add(self._window[self._position : end], self.line)
                self._move_to(end)
                return value

    def skip(self) -> None:
        """A list is passed over an item at a time, so that it may be longer than an entry."""
        if self.peek() != "[":
            self.value()
            return
        for _ in self.items():
            self._skipped += 1
            if self._skipped > limits.ENTRY_VALUES:
                raise PastLimit(Place(self.line), "its other lists", limits.ENTRY_VALUES, "values")
            self.value()

    def items(self) -> Iterator[None]:
        """Stops before each value of an array, for the caller to read it."""
        return self._separated("[", "]")

    def keys(self) -> Iterator[str]:
        """Stops before each value of an object, for the caller to read it."""
        for _ in self._separated("{", "}"):
            if self.peek() != '"':
                raise self.broken("Expecting a name in double quotes")
            key: str = self.value()
            self._expect(":", "Expecting ':'")
            yield key

    def broken(self, cause: str) -> BadFile:
        ending = "" if self.peek() else " The file ends too early."
        return BadFile(Place(self.line), f"the JSON is broken. {cause}.{ending}", "broken_json")

    def _separated(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening, f"Expecting '{opening}'")
        while not self.take(closing):
            yield
            if self.peek() != closing:
                self._expect(",", f"Expecting ',' or '{closing}'")

    def _expect(self, character: str, otherwise: str) -> None:
        if not self.take(character):
            raise self.broken(otherwise)

    def _near_the_edge(self, position: int) -> bool:
        return position >= len(self._window) - _LONGEST_TOKEN

    def _move_to(self, position: int) -> None:
        self.line += self._window.count("\n", self._position, position)
        self._position = position

    def _read_more_of_value(self) -> bool:
        Size().add(self._window[self._position :], self.line)
        return self._read_more()

    def _read_more(self) -> bool:
        """Doubles what is held, so that a long value is decoded only a few times."""
        held = len(self._window) - self._position
        if more := self._text.read(max(min(held, limits.ENTRY_CHARS + 1 - held), _READ_AT_ONCE)):
            self._window, self._position = self._window[self._position :] + more, 0
        return bool(more)
