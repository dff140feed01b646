"""A typed or pasted list: a memory for each bullet or line, with the headings above as tags.

This is not Markdown's grammar, which joins plain lines and knows no Chinese numbering.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from typing import TextIO

from app import limits
from app.services.transfer.readers import markers
from app.services.transfer.readers.entry import Entry, Kind, bad_file, text_too_long
from app.text.normalize import clean

_LINES_AT_MOST = 5 * limits.IMPORT_ENTRIES
_LINE_CHARS = 2 * limits.TEXT_CHARS
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{,20}m")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_DECORATION = re.compile(r"[-=*_—─~ ]{3,}|<!--.*-->")
_PIECE_OF_JSON = re.compile(r"""[\[\]{},\s]+$|[\[{,\s]*"[\w ]+"\s*:|.*[{,]\s*"(?:text|memory)":""")
_TITLE = re.compile(
    r"(?i)(?=.{,60}$)(?:(?:[\w'’]+ ){,3}(?:memory|memories|notes|list|export|preferences)"
    r"|[\w ]{,10}(?:记忆|記憶|笔记|筆記|清单|清單|列表|备忘录?|导出|偏好))[-\d\s/.,()（）年月日]*$"
)


@dataclass
class _Item:
    line: int
    text: str
    indent: int = 0
    marked: bool = False
    level: int = 0
    """Above 0 for a heading."""

    def extend(self, line: str) -> None:
        self.text += f"\n{line}"
        if len(self.text) > _LINE_CHARS:
            raise text_too_long(f"Line {self.line}")


def list_entries(text: TextIO) -> Iterator[Entry]:
    headings: dict[int, str] = {}
    pairs = pairwise(chain(_items(text), [_Item(0, "")]))
    for position, (item, following) in enumerate(pairs):
        level = item.level
        if not level and _is_label(item, following, on_top=position == 0):
            level = markers.LOWEST_HEADING
        if level:
            headings = {above: tag for above, tag in headings.items() if above < level}
            headings[level] = item.text.strip().strip("*:：")[: limits.TAG_CHARS]
        elif item.text:
            fields = {"text": item.text.strip(), "tags": list(headings.values())}
            yield Entry(Kind.LIST, f"Line {item.line}", fields)


def _is_label(item: _Item, following: _Item, *, on_top: bool) -> bool:
    """A plain line that only introduces what follows. In doubt, a line is a memory."""
    if item.marked or len(item.text) > limits.TAG_CHARS or not following.line:
        return False
    if item.text.endswith((":", "：")):
        return following.marked or on_top
    return on_top and (following.marked or following.level > 0) and bool(_TITLE.match(item.text))


def _items(text: TextIO) -> Iterator[_Item]:
    item: _Item | None = None
    after_blank = in_code = wrapped = False
    code_indent = 0
    for number, raw in _lines(text):
        line = raw.strip()
        indent = len(raw) - len(raw.lstrip())
        is_fence = line.startswith("```") and "`" not in line.lstrip("`")
        if item and (in_code or (is_fence and not wrapped and not item.level)):
            code_indent = code_indent if in_code else indent
            item.extend(raw[min(indent, code_indent) :])
            in_code ^= is_fence
        elif is_fence:
            wrapped = not wrapped
        elif not line:
            pass
        elif _DECORATION.fullmatch(line):
            if item and _is_underlined(item, line) and not after_blank:
                item.level = 1 if line[0] == "=" else 2
        elif _PIECE_OF_JSON.match(line) and markers.without_marker(line) is None:
            problem = "this is JSON, but the file does not start as JSON does."
            raise bad_file(f"Line {number}", f"{problem} Mend its start, or remove the line.")
        else:
            new = _item(number, line, indent)
            if item and item.marked and not (new.marked or new.level) and indent > item.indent:
                item.extend(line)
            else:
                if item:
                    yield item
                item = new
        after_blank = not line
    if item:
        yield item


def _is_underlined(item: _Item, line: str) -> bool:
    """Dashes of another length than the words are rather a rule between two memories."""
    if item.marked or item.level or len(item.text) > limits.TAG_CHARS:
        return False
    as_long = len(line) > 3 and len(item.text) - 2 <= len(line) <= 2 * len(item.text) + 2
    return bool(_UNDERLINE.fullmatch(line)) and (line[0] == "=" or as_long)


def _item(number: int, line: str, indent: int) -> _Item:
    if (rest := markers.without_marker(line)) is not None:
        return _Item(number, rest, indent, marked=True)
    level, words = markers.heading(line) or (0, line)
    return _Item(number, words, indent, level=level)


def _lines(text: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(partial(text.readline, _LINE_CHARS), ""), start=1):
        if len(line) == _LINE_CHARS:
            raise text_too_long(f"Line {number}")
        if number > _LINES_AT_MOST:
            raise bad_file(None, f"A list may have at most {_LINES_AT_MOST} lines. Split the file.")
        # As copied from a terminal or a web page.
        plain = _COLOUR_CODE.sub("", clean(line)).replace("\u00a0", " ")
        yield number, plain.lstrip("\ufeff\u200b").rstrip()
