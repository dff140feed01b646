"""What people type that CommonMark does not know: other bullets, labels, dates, line breaks."""

import re
from itertools import pairwise
from unicodedata import east_asian_width

from app.text.normalize import HAN

_CHINESE_NUMBER = "[一二三四五六七八九十百零〇]{1,6}"
_COUNTER = rf"(?:\d{{1,6}}|{_CHINESE_NUMBER}|[A-Za-z]|[ivx]{{2,4}})"
_MARKER = re.compile(
    rf"""
    (?:
        [-*+–—－＊](?:\s+|$|(?=[{HAN}]))
      | -(?=[A-Z][a-z])
      | [•·‧・∙◦‣⁃▪▫■□●○◆◇▶►▸➢➤→★☆✓✔☐☑※\uf0a7\uf0b7]\ufe0f?
      | [①-⒛⓫-⓴❶-➓㈠-㈩㊀-㊉][.、]?
      | \d\ufe0f?\u20e3
      | [(（]{_COUNTER}[)）][.、]?
      | [\[【]\d{{1,3}}[\]】]
      # Not "3.5 hours" or "1、2 号会议室".
      | \d{{1,6}}(?:[.．、](?!\d)|[)）]|、(?=\d{{3}}))
      | {_CHINESE_NUMBER}[、.．)）]
      | 第(?:\d{{1,6}}|{_CHINESE_NUMBER})[条点]?[、，：:.]
      # Not "J. Smith" or "e.g.".
      | (?:[a-z]|[ivx]{{2,4}})\.\s | (?:[A-Za-z]|[ivx]{{2,4}})[)）、]
      | (?=\[[ xX]\]\s)
    )
    \s*(?:\[[ xX]\](?:\s+|$))?
    """,
    re.VERBOSE,
)
_CHINESE_SECTION = re.compile(rf"{_CHINESE_NUMBER}、")
_CRAMPED_HEADING = re.compile(rf"(＃{{1,6}})\s*(.+)|(#{{1,6}})([{HAN}]\S*)")
_SET_OFF = re.compile(r"\*\*([^*]{1,64})\*\*[:：]?|【([^】]{1,40})】[:：]?")
_DATED = re.compile(
    r"[\[【](?:(?P<date>[^\[\]【】]{0,20}(?:19|20)\d\d[^\[\]【】]{0,25})|unknown(?: date)?"
    r"|date unknown|no date|n/a|未知(?:日期)?|日期(?:未知|不详))[\]】]\s*[-–—:：]+\s*(?P<text>.+)",
    re.IGNORECASE | re.DOTALL,
)
_CLOSERS = "\"'”’)）」』*_`"
_ENDS_A_SENTENCE = tuple(".。!！?？")
_ENDS_A_CLAUSE = tuple(",，、(（")
_COLONS = (":", "：")
# Editors wrap at 60 columns or more, and a line falls short of that by a word.
_WRAPPED_COLUMNS = 50
_USUAL_COLUMNS = 100
_BEGUN_COLUMNS = 30
_RAGGED_COLUMNS = 20


def without_marker(line: str) -> str | None:
    """What follows a bullet or number, if the line has one."""
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else None


def opens_chinese_section(line: str, following: str) -> bool:
    """As "一、饮食" does above items that are marked in another way."""
    return (
        bool(_CHINESE_SECTION.match(line))
        and len(line) <= _BEGUN_COLUMNS
        and not ends_sentence(line)
        and without_marker(following) is not None
        and not _CHINESE_SECTION.match(following)
    )


def cramped_heading(line: str) -> str | None:
    """ "#饮食" and "＃ 饮食", as CommonMark would have them."""
    found = _CRAMPED_HEADING.fullmatch(line)
    return found and f"{'#' * len(found[1] or found[3])} {found[2] or found[4]}"


def set_off_label(line: str) -> str | None:
    """The words of a line that is all in bold or in 【】, unless they are a sentence."""
    found = _SET_OFF.fullmatch(line)
    return found[1] or found[2] if found and not ends_sentence(line) else None


def dated(line: str) -> tuple[str | None, str] | None:
    """The date, if it is known, and the text of "[2026-03-02] - text"."""
    found = _DATED.fullmatch(line)
    return found and (found["date"], found["text"])


def ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_ENDS_A_SENTENCE)


def introduces(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_COLONS)


def wrapped_breaks(lines: list[str]) -> list[bool]:
    """For each break in a paragraph: was the line wrapped there, or does another item begin?"""
    if len(lines) < 2:
        return []
    widths = [_columns(line) for line in lines]
    closed = [ends_sentence(line) or introduces(line) for line in lines]
    full = max(min(max(widths), _USUAL_COLUMNS) - _RAGGED_COLUMNS, _WRAPPED_COLUMNS)
    in_sentence_case = not lines[0][:1].islower()

    def in_mid_sentence(at: int, line: str, following: str) -> bool:
        if closed[at] or dated(following):
            return False
        runs_on = following[:1].islower() and following.split()[0].islower()
        # A link or a code span moves to the next line whole.
        runs_on |= following.startswith(("[", "`", "(")) and widths[at] + widths[at + 1] > full
        is_prose = closed[-1] or ends_sentence(following)
        return (
            line.endswith(_ENDS_A_CLAUSE)
            or (runs_on and in_sentence_case and (is_prose or widths[at] >= _BEGUN_COLUMNS))
            or (is_prose and widths[at] >= (_BEGUN_COLUMNS if _is_wide(line[-1]) else full))
        )

    breaks = [in_mid_sentence(at, *pair) for at, pair in enumerate(pairwise(lines))]
    # In wrapped prose, a sentence also ends at a line's end now and then.
    if 3 * sum(breaks) >= len(breaks):
        return [
            wrapped or (widths[at] >= full and not dated(lines[at + 1]))
            for at, wrapped in enumerate(breaks)
        ]
    return breaks


def unwrapped(text: str, following: str) -> str:
    """Chinese has no space where it was wrapped."""
    tight = not text or (_is_wide(text[-1]) and _is_wide(following[:1] or " "))
    return f"{text}{'' if tight else ' '}{following}"


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def _columns(line: str) -> int:
    return len(line) if line.isascii() else sum(1 + _is_wide(one) for one in line[:500])
