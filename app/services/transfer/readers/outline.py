"""A list or a document as memories that each make sense alone.

An item keeps the items above it, and any heading or introduction that changes what it means.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from itertools import chain, pairwise
from typing import TextIO

from app import limits
from app.services.transfer.readers import markers
from app.services.transfer.readers.entry import (
    BadFile,
    Entry,
    Kind,
    PastLimit,
    Place,
    Reading,
    too_many_entries,
)
from app.services.transfer.readers.markdown import LABEL_LEVEL, Block, Line, Shape, Wrapping, blocks
from app.services.transfer.readers.splitting import within_limit
from app.text.dates import UnreadableTime, read_time
from app.text.normalize import HAN, clean
from app.text.sentences import split_sentences

_WRAPPINGS = {Kind.MARKDOWN: Wrapping.ALWAYS, Kind.LINES: Wrapping.NEVER}
# Longer than this, an item is not repeated for each of its children: it keeps them.
_CONTEXT_CHARS = 160
_PHRASE_WORDS = 4
_COUNTED_AT_ONCE = 1 << 14
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{,20}m")
_PIECE_OF_JSON = re.compile(r"""[\[\]{},\s]+$|[\[{,\s]*"[\w ]+"\s*:|.*[{,]\s*"(?:text|memory)":""")
_MAY_BE_AN_ENTRY = re.compile(r"\n(?:\S|[ \t]++[-*+])")
_FENCE = re.compile(r"(?:```+|~~~+)[^\S\n]*(\S*)")
_PROSE_FENCES = ("", "md", "markdown", "text", "txt", "plaintext")
_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\W{HAN}]\S*")
_TITLE = re.compile(
    r"(?i)(?=.{,60}$)(?:(?:[\w'’]+ ){,3}(?:memory|memories|notes|list|export|preferences)"
    r"|[\w ]{,10}(?:记忆|記憶|笔记|筆記|清单|清單|列表|备忘录?|导出|偏好))[-\d\s/.,()（）年月日]*$"
)
_ANNOUNCES_MEMORIES = re.compile(r"(?i)\bmemories\b|\b(?:know|remember|stored) about\b|记忆|记得")
# Under a subject ("Travel") an item stands alone. Under these it says something else.
_GOVERNS = re.compile(
    r"""(?ix)
    \b(?: no|not|never|dos|don['’]?ts?|\w+n['’]t|cannot|without|stop|skip|avoid\w*|except\w*
        | forbid\w*|prohibit\w*|ban(?:s|ned)?|disallow\w*|den(?:y|ied)|block(?:ed|list)|black\s?list
        | restrict\w*|exclu\w+|ignor\w+|reject\w*|unsupported|off.limits|out.of.scope|non.goals?
        | anti.?patterns?|bad|wrong|incorrect|mistakes?|pitfalls?|smells?|flags|danger\w*|unsafe
        | deprecat\w+|obsolete|legacy|outdated|removed|retired|cancell?ed|former\w*|previous\w*
        | old|past|planned|future|ideas|maybe|wish\w*|to.?dos?|myths?|discouraged|optional
        | do|always|must|should|only|ask|allowed|when\w*|if|unless|before|after|until|while
        | (?:dis)?likes?|loves?|hates?|favou?rites?|allerg\w+|intoleran\w+|peeves)\b
    | [不别別勿禁忌没沒无無非]|避免|切莫|杜绝|拒绝|排除|错误|反例|反模式|误区|红线|黑名单|雷区|坑
    | 废弃|弃用|过时|过期|以前|曾经|旧|计划|待办|必须|务必|总是|仅|只|如果|之前|之后|[时前后]$
    | 喜欢|讨厌|过敏|[❌✗✘🚫⛔👎]
    """
)
_LISTED = (Shape.ITEM, Shape.ROW)
_SUBSECTION_LEVELS = (3, 4)
_END = Block(Shape.HEADING, 0, "")


def outline_entries(text: TextIO, kind: Kind, reading: Reading) -> Iterator[Entry]:
    outline = _Outline(kind, reading)
    return outline.entries(outline.unfenced(blocks(_lines(text), outline.wrapping)))


def refuse_if_too_many(text: TextIO, reading: Reading) -> None:
    """Every bullet counts, and every other line that is not indented or blank."""
    entries = 0
    while stretch := text.read(_COUNTED_AT_ONCE):
        reading.lines += stretch.count("\n")
        entries += len(_MAY_BE_AN_ENTRY.findall(stretch))
        if entries > limits.IMPORT_ENTRIES:
            raise too_many_entries()
        if reading.lines > limits.IMPORT_LINES:
            raise PastLimit(None, "an import", limits.IMPORT_LINES, "lines")


class _Outline:
    def __init__(self, kind: Kind, reading: Reading) -> None:
        self.wrapping = _WRAPPINGS.get(kind, Wrapping.GUESSED)
        self._kind = kind
        self._reading = reading
        self._headings: list[Block] = []
        self._lead_in: Block | None = None
        self._parents: list[Block] = []
        self._has_prose = False
        self._is_document = reading.file is not None or reading.options.format is not None

    def unfenced(self, found: Iterable[Block]) -> Iterator[Block]:
        """A chat gives a list inside a code fence, with a remark before it and after."""
        on_top, remarks, closed_list = True, False, False
        for block, following in pairwise(chain(found, [_END])):
            if block.shape is Shape.PARAGRAPH and not markers.dated(block.text):
                announces = on_top and _ANNOUNCES_MEMORIES.search(block.text)
                if remarks or _is_dated_list(following) or (announces and _is_prose(following)):
                    message = "A remark around the list."
                    self._reading.skipped.add("introduction", message, self._place(block))
                    continue
            if _is_dated_list(block) or ((on_top or closed_list) and _is_prose(block)):
                remarks, closed_list = remarks or _is_dated_list(block), True
                yield from blocks(_inside_fence(block), self.wrapping)
            else:
                closed_list = False
                yield block
            on_top = False

    def entries(self, found: Iterable[Block]) -> Iterator[Entry]:
        neighbours = pairwise(pairwise(chain([_END], _joined(found), [_END])))
        for (previous, block), (_, following) in neighbours:
            if block.shape is Shape.HEADING:
                yield from self._heading(block, following)
                continue
            self._parents = [one for one in self._parents if one.depth < block.depth]
            if block.shape is Shape.ITEM and _lies_within(following, block):
                self._parents.append(block)
            elif block.shape is not Shape.PARAGRAPH or block.depth:
                yield from self._memories(block)
            else:
                yield from self._paragraph(previous, block, following)

    def _heading(self, heading: Block, following: Block) -> Iterator[Entry]:
        self._headings = [above for above in self._headings if above.depth < heading.depth]
        self._lead_in, self._parents, self._is_document = None, [], True
        heads_nothing = following.shape is Shape.HEADING and following.depth <= heading.depth
        # A rule in bold, or as a heading, is still a rule.
        is_rule = heading.depth == LABEL_LEVEL or (heading.depth > 1 and _governs(heading.text))
        if heads_nothing and is_rule and _words(heading.text) >= _PHRASE_WORDS - 1:
            yield from self._memories(heading)
        else:
            self._headings.append(heading)

    def _paragraph(self, previous: Block, block: Block, following: Block) -> Iterator[Entry]:
        if not self._is_document and _PIECE_OF_JSON.match(block.text):
            problem = "this is JSON, but the file does not start as JSON does."
            advice = "Mend its start, remove the line, or name the format."
            raise BadFile(self._place(block), f"{problem} {advice}", "broken_json")
        if previous is _END and _is_title(block, following):
            if len(block.text) <= limits.TAG_CHARS:
                self._headings = [Block(Shape.HEADING, block.line, block.text, LABEL_LEVEL)]
            return
        if _leads_in(block, following):
            self._lead_in = block
            if block.text.startswith("**"):
                self._headings = [one for one in self._headings if one.depth < LABEL_LEVEL]
            return
        next_line = previous.shape is Shape.PARAGRAPH and previous.line + 1 == block.line
        if not (previous is self._lead_in or next_line):
            self._lead_in = None
        yield from self._memories(block)
        self._has_prose |= bool(self._headings) and markers.ends_sentence(block.text)
        if following.shape in _LISTED and markers.introduces(block.text):
            self._lead_in = Block(Shape.PARAGRAPH, block.line, _last_sentence(block.text))

    def _memories(self, block: Block) -> Iterator[Entry]:
        date, text = _dated(block.text.strip())
        if not text:
            return
        prefix = "".join(map(_as_prefix, self._context(block)))[-limits.TEXT_CHARS // 2 :]
        if prefix and block.shape is Shape.CODE:
            prefix = f"{prefix.rstrip()}\n"
        # One endless line in a list is a mistake rather than a long note.
        is_one_line = "\n" not in text and (block.shape is Shape.ITEM or not self._is_document)
        if is_one_line and not self._reading.file:
            parts = [text]
        else:
            parts = within_limit(text, limits.TEXT_CHARS - len(prefix))
        if len(parts) > 1:
            self._reading.note_split(self._place(block), len(parts))
        labels = self._headings + [self._lead_in] * _is_label(self._lead_in)
        tags = [_plain(label.text)[: limits.TAG_CHARS] for label in labels if label]
        for part in parts:
            fields = {"text": prefix + part, "tags": tags, "createdat": date and date.isoformat()}
            yield Entry(self._kind, self._place(block), fields)

    def _context(self, block: Block) -> list[str]:
        """The words above a memory that go into its text."""
        above = [
            heading
            for heading in self._headings
            if _governs(heading.text)
            or (heading is self._headings[-1] and self._needs_heading(block, heading))
        ]
        if lead_in := self._lead_in:
            is_subject = _words(lead_in.text) < 2 and not _governs(lead_in.text)
            above += [] if is_subject and not self._has_prose else [lead_in]
        return [words for one in above + self._parents if (words := _plain(one.text))]

    def _needs_heading(self, block: Block, heading: Block) -> bool:
        """A typed list's items stand alone. A document's often do not say what they are about."""
        if self._kind is Kind.MARKDOWN or block.shape is Shape.CODE:
            return True
        if heading.depth == 1 or _ANNOUNCES_MEMORIES.search(heading.text):
            return False
        in_document = self._has_prose or heading.depth in _SUBSECTION_LEVELS
        return _words(heading.text) >= _PHRASE_WORDS or (in_document and block.shape in _LISTED)

    def _place(self, block: Block) -> Place:
        return self._reading.place(block.line)


def _joined(found: Iterable[Block]) -> Iterator[Block]:
    """Code stays with the words above it, and an item with its further paragraphs."""
    held: Block | None = None
    for block in found:
        if held and (addition := _addition(held, block)) and len(held.text) < limits.LINE_CHARS:
            held.text += addition
            continue
        if held:
            yield held
        held = block
    if held:
        yield held


def _addition(held: Block, block: Block) -> str | None:
    if held.shape in (Shape.HEADING, Shape.ROW) or block.shape is Shape.HEADING:
        return None
    if held.shape is Shape.ITEM and _lies_within(block, held):
        is_own = block.shape is not Shape.ITEM and block.shape is not Shape.ROW
        if is_own and block.depth == held.depth + 1:
            return f"\n{block.text}"
        if len(held.text) > _CONTEXT_CHARS or "\n" in held.text.strip():
            indent = "  " * (block.depth - held.depth - 1)
            return f"\n{indent}{block.text}" if is_own else f"\n{indent}- {block.text}"
        return None
    explained = held.shape is not Shape.CODE and not _FENCE.fullmatch(held.text.split("\n")[-1])
    return f"\n{block.text}" if block.shape is Shape.CODE and explained else None


def _is_title(block: Block, following: Block) -> bool:
    """Of the first line. In doubt, it is a memory."""
    if following is _END or len(block.text) > _CONTEXT_CHARS:
        return False
    if markers.introduces(block.text):
        return bool(_ANNOUNCES_MEMORIES.search(block.text) and not _governs(block.text))
    return following.shape is not Shape.PARAGRAPH and bool(_TITLE.match(block.text))


def _leads_in(block: Block, following: Block) -> bool:
    if len(block.text) > _CONTEXT_CHARS or "\n" in block.text:
        return False
    touches = following.line == block.line + 1
    if markers.introduces(block.text):
        heads_lines = following.shape is Shape.PARAGRAPH and (touches or _is_label(block))
        return heads_lines or following.shape in _LISTED
    sits_on_list = touches and following.shape in _LISTED
    stands_out = block.text.startswith("**") or (_is_label(block) and _governs(block.text))
    return sits_on_list and stands_out and not markers.ends_sentence(block.text)


def _is_label(block: Block | None) -> bool:
    return block is not None and _words(block.text) < _PHRASE_WORDS


def _governs(words: str) -> bool:
    return bool(_GOVERNS.search(_plain(words[:_CONTEXT_CHARS])))


def _lies_within(block: Block, item: Block) -> bool:
    return block.shape is not Shape.HEADING and block.depth > item.depth


def _is_prose(block: Block) -> bool:
    fence = block.shape is Shape.CODE and _FENCE.match(block.text)
    if block.shape is Shape.CODE and not fence:
        return True
    return bool(fence and fence[1].lower() in _PROSE_FENCES)


def _is_dated_list(block: Block) -> bool:
    if not _is_prose(block):
        return False
    lines = [text.strip() for _, text in _inside_fence(block) if text.strip()]
    dates = sum(bool(markers.dated(markers.without_marker(line) or line)) for line in lines)
    return 3 * dates > len(lines)


def _inside_fence(block: Block) -> list[Line]:
    lines = list(enumerate(block.text.split("\n"), block.line))
    if not _FENCE.match(block.text):
        return lines
    return lines[1:-1] if len(lines) > 1 and _FENCE.fullmatch(lines[-1][1].strip()) else lines[1:]


def _dated(text: str) -> tuple[datetime | None, str]:
    """What is no whole date, such as "[spring 2024]", stays in the text."""
    date, rest = markers.dated(text) or (None, text)
    try:
        return read_time(date), rest
    except UnreadableTime:
        return None, text


def _words(text: str) -> int:
    return len(_WORD.findall(text[:_CONTEXT_CHARS]))


def _plain(label: str) -> str:
    return label.replace("**", "").strip().rstrip(":： ")


def _last_sentence(text: str) -> str:
    return split_sentences(text)[-1][-_CONTEXT_CHARS:]


def _as_prefix(words: str) -> str:
    if markers.ends_sentence(words):
        return f"{words} "
    return f"{words}：" if re.match(f"[{HAN}]", words[-1]) else f"{words}: "


def _lines(text: TextIO) -> Iterator[Line]:
    for number, line in enumerate(iter(partial(text.readline, limits.LINE_CHARS), ""), start=1):
        if len(line) == limits.LINE_CHARS:
            raise BadFile(Place(number), f"a line may have at most {len(line)} characters.")
        # As copied from a terminal or a web page.
        plain = _COLOUR_CODE.sub("", clean(line)).replace("\u00a0", " ")
        yield number, plain.lstrip("\ufeff\u200b").rstrip()
