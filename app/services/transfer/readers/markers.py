"""How people mark the lines of a list."""

import re

from app.text.normalize import HAN

_CHINESE_NUMBER = "[一二三四五六七八九十百零〇]{1,6}"
_COUNTER = rf"(?:\d{{1,6}}|{_CHINESE_NUMBER}|[A-Za-z]|[ivx]{{2,4}})"
_MARKER = re.compile(
    rf"""
    (?:>\s+)*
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
    | (?:>\s+)+
    """,
    re.VERBOSE,
)
_HEADING = re.compile(rf"([#＃]{{1,6}})(?:\s|$|(?=[{HAN}]\S*$))")
_SET_OFF = re.compile(r"\*\*([^*]{1,40})\*\*[:：]?|【([^】]{1,40})】[:：]?")
_SENTENCE_END = tuple(".。!！?？")

LOWEST_HEADING = 7


def without_marker(line: str) -> str | None:
    """What follows a bullet or number, if the line has one."""
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else None


def heading(line: str) -> tuple[int, str] | None:
    """The level and the words."""
    if hashes := _HEADING.match(line):
        words = line[hashes.end() :]
        # Closing hashes stand apart; those of "C#" do not.
        return len(hashes[1]), words.rstrip("#") if words.rstrip("#").endswith(" ") else words
    if (set_off := _SET_OFF.fullmatch(line)) and not line.rstrip("*").endswith(_SENTENCE_END):
        return LOWEST_HEADING, set_off[1] or set_off[2]
    return None
