"""Text as a row of blocks, through a CommonMark parser.

The parser holds a whole document's tokens, so a long one is given to it in stretches.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, pairwise
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token

from app.services.transfer.readers import markers

LABEL_LEVEL = 6

# Texts keep their emphasis, links and code spans as they were written.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")
_PARSER.block.ruler.disable("reference")
_HEADING_CHARS = 500
_STRETCH_LINES = 2_000
_STRETCH_CHARS = 200_000
_INDENT = re.compile(r"(?:\s*+>)*+\s*+")
_RULE = re.compile(r"[-=*_—─~ ]{3,}")
# The parser would read the rest of the line again for each.
_MORE_BULLETS = re.compile(r"\A(?:[-*+]\s++){5,}+")
_FENCE = re.compile(r"```|~~~")
_LINK_DEFINITION = re.compile(r"\[[^\]^]+\]:\s*\S+(?:\s+[\"'(].*)?")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_HTML_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_SECTION_TAG = re.compile(r"^[ \t]*+<(/?)([A-Za-z][\w-]{3,40})(?:[ \t][^<>\n]*)?>$", re.MULTILINE)
_WORD_BREAK = re.compile(r"[_-]|(?<=[a-z])(?=[A-Z])")
_ONLY_PICTURES = re.compile(r"(?:\s*+\[?!\[[^\]]*+\]\([^)]*+\)(?:\]\([^)]*+\))?)++")

Line = tuple[int, str]


class Shape(Enum):
    HEADING = auto()
    ITEM = auto()
    PARAGRAPH = auto()
    CODE = auto()
    ROW = auto()


@dataclass(slots=True)
class Block:
    shape: Shape
    line: int
    text: str
    depth: int = 0
    """A heading's level. Otherwise, how many list items it lies within."""


class Wrapping(Enum):
    """What a line break inside a paragraph means."""

    GUESSED = auto()
    ALWAYS = auto()
    NEVER = auto()


def blocks(lines: Iterable[Line], wrapping: Wrapping) -> Iterator[Block]:
    held: list[Line] = []
    chars = 0
    for line in lines:
        if line[1] and (len(held) >= _STRETCH_LINES or chars >= _STRETCH_CHARS):
            stretch = _Stretch(held, wrapping)
            held, chars = stretch.give_back_unfinished(line[1]), 0
            yield from stretch.blocks()
        # One blank line means as much as many, outside code.
        if line[1] or len(held) < 2 * _STRETCH_LINES:
            held.append(line)
            chars += len(line[1])
    yield from _Stretch(held, wrapping).blocks()


def _respelled(line: str, following: str) -> str:
    """Every kind of bullet as a dash, and every kind of heading with hashes."""
    start = indent.end() if (indent := _INDENT.match(line)) else 0
    before, words = line[:start].replace("\u3000", "  "), line[start:]
    if _RULE.fullmatch(words) and not _FENCE.match(words):
        return before + (words if len(set(words)) == 1 and words[0] in "-=" else "***")
    if not before and markers.opens_chinese_section(words, following.lstrip()):
        return f"{'#' * (LABEL_LEVEL - 1)} {markers.without_marker(words)}"
    if (rest := markers.without_marker(words)) is not None:
        return f"{before}- {_MORE_BULLETS.sub('', rest)}" if rest else before
    if not before and (label := markers.set_off_label(words)):
        return f"{'#' * LABEL_LEVEL} {label}"
    return before + (markers.cramped_heading(words) or words)


class _Stretch:
    def __init__(self, lines: list[Line], wrapping: Wrapping, *, is_inner: bool = False) -> None:
        self._is_inner = is_inner
        self._lines = lines
        self._wrapping = wrapping
        self._written = [text for _, text in lines]
        pairs = pairwise(chain(self._written, [""]))
        self._tokens = _PARSER.parse("".join(f"{_respelled(*pair)}\n" for pair in pairs))

    def give_back_unfinished(self, next_line: str) -> list[Line]:
        """The last block or item, which may go on in the next stretch."""
        starts = [
            (at, token.map[0])
            for at, token in enumerate(self._tokens)
            if token.map and token.level == (token.type == "list_item_open")
        ]
        if not starts:
            return []
        at, line = starts[-1]
        if line and len(self._lines) - line <= _STRETCH_LINES // 2:
            del self._tokens[at:]
            return self._lines[line:]
        # One very long block is cut, and its opening repeated.
        _, end = self._tokens[at].map or (0, 0)
        has_children = any(token.type == "bullet_list_open" for token in self._tokens[at:])
        openings = {
            "fence": 1,
            "table_open": 2,
            "list_item_open": int(has_children and next_line[0].isspace()),
        }
        opening = openings.get(self._tokens[at].type, 0)
        return self._lines[line : line + opening] if end == len(self._lines) else []

    def blocks(self) -> Iterator[Block]:
        depth = 0
        headers: list[str] = []
        for at, token in enumerate(self._tokens):
            start, end = token.map or (0, 0)
            match token.type:
                case "list_item_open":
                    depth += 1
                    if self._tokens[at + 1].type != "paragraph_open":
                        yield self._block(Shape.ITEM, start, "", depth - 1)
                case "list_item_close":
                    depth -= 1
                case "paragraph_open" if _SECTION_TAG.search(self._tokens[at + 1].content):
                    yield from self._html(start, self._tokens[at + 1].content)
                case "paragraph_open":
                    opens_item = at > 0 and self._tokens[at - 1].type == "list_item_open"
                    yield from self._paragraph(
                        start, self._tokens[at + 1].content, depth, opens_item
                    )
                case "heading_open":
                    yield from self._heading(at, start, end, depth)
                case "fence":
                    yield self._code(start, end, depth)
                case "code_block" if (
                    self._is_inner or markers.without_marker(self._written[start].strip()) is None
                ):
                    yield self._code(start, end, depth)
                case "code_block":
                    yield from self._outdented(start, end, depth)
                case "html_block":
                    yield from self._html(start, token.content)
                case "tr_open" if self._tokens[at + 1].type == "th_open":
                    headers = self._cells(at)
                case "tr_open":
                    yield self._block(Shape.ROW, start, row_text(headers, self._cells(at)), depth)

    def _block(self, shape: Shape, at: int, text: str, depth: int) -> Block:
        return Block(shape, self._lines[at][0], text, depth)

    def _paragraph(
        self, start: int, content: str, depth: int, opens_item: bool = False
    ) -> Iterator[Block]:
        lines = [line.strip() for line in content.split("\n")]
        if self._wrapping is Wrapping.GUESSED:
            breaks = markers.wrapped_breaks(lines)
        else:
            breaks = [self._wrapping is Wrapping.ALWAYS] * (len(lines) - 1)
        shape = Shape.ITEM if opens_item else Shape.PARAGRAPH
        block = self._block(shape, start, lines[0], depth - opens_item)
        for at, (line, wrapped) in enumerate(zip(lines[1:], breaks, strict=True), start + 1):
            # CommonMark lets any plain line go on with the item above. In a typed list, only an
            # indented one does.
            if wrapped or (depth and self._written[at][:1].isspace()):
                block.text = markers.unwrapped(block.text, line)
            else:
                yield from _worth_keeping(block)
                block, depth = self._block(Shape.PARAGRAPH, at, line, 0), 0
        yield from _worth_keeping(block)

    def _heading(self, at: int, start: int, end: int, depth: int) -> Iterator[Block]:
        token, words = self._tokens[at], self._tokens[at + 1].content
        if token.markup in "-=":
            above, _, last = words.rpartition("\n")
            opens_item = at > 0 and self._tokens[at - 1].type == "list_item_open"
            following = self._tokens[at + 3 : at + 4]
            if opens_item or not self._is_underlined(last, self._written[end - 1], following):
                yield from self._paragraph(start, words, depth)
                return
            if above:
                yield from self._paragraph(start, above, depth)
            words, start = last, end - 2
        if depth or len(words) > _HEADING_CHARS:
            yield self._block(Shape.PARAGRAPH, start, words, depth)
        else:
            yield self._block(Shape.HEADING, start, words.strip(), int(token.tag[1]))

    def _is_underlined(self, words: str, line: str, following: list[Token]) -> bool:
        """In a typed list, dashes are more often a rule between two memories."""
        if self._wrapping is Wrapping.ALWAYS:
            return True
        dashes = len(line.strip())
        as_long = dashes > 3 and len(words) - 2 <= dashes <= 2 * len(words) + 2
        heads_list = any(token.type == "bullet_list_open" for token in following)
        return not markers.ends_sentence(words) and ("=" in line or as_long or heads_list)

    def _code(self, start: int, end: int, depth: int) -> Block:
        return self._block(
            Shape.CODE, start, "\n".join(text for _, text in self._flush_left(start, end)), depth
        )

    def _outdented(self, start: int, end: int, depth: int) -> Iterator[Block]:
        """Bullets are bullets, however far they are indented."""
        for block in _Stretch(self._flush_left(start, end), self._wrapping, is_inner=True).blocks():
            block.depth += depth if block.shape is not Shape.HEADING else 0
            yield block

    def _flush_left(self, start: int, end: int) -> list[Line]:
        indent = found.end() if (found := _INDENT.match(self._written[start])) else 0
        margin = re.compile(rf"[\s>]{{0,{indent}}}")
        return [(number, margin.sub("", text, 1)) for number, text in self._lines[start:end]]

    def _html(self, start: int, content: str) -> Iterator[Block]:
        """Rules often stand in tags such as <important>, so what the tags hold is read."""
        bare = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), content)
        bare = _SECTION_TAG.sub(_as_heading, bare)
        bare = _HTML_TAG.sub(lambda tag: "\n" * tag[0].count("\n"), bare)
        texts = dedent(bare).split("\n")
        if self._is_inner:
            yield from self._paragraph(start, " ".join(bare.split()), 0)
        elif bare.strip():
            numbers = (number for number, _ in self._lines[start : start + len(texts)])
            lines = list(zip(numbers, texts, strict=False))
            yield from _Stretch(lines, self._wrapping, is_inner=True).blocks()

    def _cells(self, row_at: int) -> list[str]:
        cells = []
        while self._tokens[row_at + 1].type != "tr_close":
            cells.append(self._tokens[row_at + 2].content.strip())
            row_at += 3
        return cells


def _as_heading(tag: re.Match[str]) -> str:
    """A made-up tag, such as <BadExample>, says what its content is."""
    closes, name = tag.groups()
    if name.lower() in block_names:
        return ""
    return f"{'#' * LABEL_LEVEL} {'' if closes else _WORD_BREAK.sub(' ', name)}"


def row_text(headers: list[str], cells: list[str]) -> str:
    named = zip(chain(headers, [""] * len(cells)), cells, strict=False)
    return "; ".join(f"{header}: {cell}" if header else cell for header, cell in named if cell)


def _worth_keeping(block: Block) -> Iterator[Block]:
    if "<!--" in block.text and "`" not in block.text:
        block.text = _COMMENT.sub("", block.text).strip()
    if not (_ONLY_PICTURES.fullmatch(block.text) or _LINK_DEFINITION.fullmatch(block.text)):
        yield block
