"""Writing what the user said as a statement that makes sense alone, and still in their words."""

import re
from datetime import datetime, time, timedelta

import rjieba

from app.learners.language import cues
from app.learners.language.wording import is_chinese, wording
from app.text.dates import ending
from app.text.normalize import HAN
from app.text.sentences import size, split_sentences

_I = re.IGNORECASE
_UNDATED_LIFE = timedelta(days=30)
_FINDING_BYTES = 450
_SHORTEST_FINDING_BYTES = 30

SPEAKER = re.compile(r"\b(?:I|im|me|my|we|our)\b|[我咱]", _I)
_RECURS = re.compile(r"\b(?:birthday|anniversary) is\b|(?:生日|纪念日)[是在]", _I)
_SUBORDINATE = re.compile(
    r"^(?:since|because|as(?= I| we| my| our)|given that|(?:can|could|would) you(?: please)?) "
    r"|^(?:因为|由于)",
    _I,
)
_ROLE = re.compile(r"^(?:as|being) (?=(?:an?|someone) [^,]+$)", _I)
_FENCE = re.compile(r"[:：]\s*```(?:[\w+-]*\n)?(.+?)\s*```", re.DOTALL)
_SLIP = re.compile(
    r"(?<![^,.;，。；\n])(?P<said>[^,.;，。；\n]{3,200})[,.，。 …—–-]{1,4}"
    r"(?:(?:no,? wait|wait,? no|no,? sorry|sorry,? I meant?|oops,? I meant?|actually,? no)\b"
    r"|(?<=[，。 …])(?:[哦噢啊呃哎额] ?不[对對是]?|不[对對]|[说說打][错錯]了))[,，： ]*"
    r"(?:it['’]?s |I meant? |make (?:that|it) |(?:应该)?是)?(?P<meant>[^,.;，。；\n]{1,60})",
    _I,
)
_NAME = re.compile(
    rf"《[^》]+》|`[^`\n]+`|(?<=[{HAN}]) ?[A-Za-z][\w.+#-]*"
    r"|(?<=[a-z] )(?<![Hh]ey )(?<![Hh]i )(?<![Tt]hanks )(?!I\b)[A-Z][\w+#-]*(?: [A-Z][\w+#-]*)*",
    re.ASCII,
)
_CAUSE = re.compile(r"\b(?:because|caused?|culprit|reason|due to|fix)\b|原因|因为|导致|根因", _I)


def tidy(text: str) -> str:
    text = _SUBORDINATE.sub("", cues.strip_fillers(text.strip())).rstrip(".。!！?？,，;；:：—–- ")
    text = _ROLE.sub("I am ", text)
    # Only an ordinary word is capitalised: "pnpm" and "iOS" are spelled as they are.
    return re.sub(r"^(?:i|we|my|our|the|always|never|please)\b", lambda m: m[0].title(), text)


def says_enough(text: str) -> bool:
    said = wording(text)
    return len(said.terms) + len(said.values) + bool(said.negated or SPEAKER.search(text)) >= 2


def introduced_code(rest: str, longest: int) -> str:
    """The fenced command that the rest of a message opens with, as the end of a statement."""
    if not (fence := _FENCE.match(rest)) or len(code := fence[1]) > longest:
        return ""
    return f":\n```\n{code}\n```" if "\n" in code else f": `{code}`"


def without_slips(message: str) -> str:
    """Of "on Tuesday, no wait, on Wednesday", only what was meant."""
    return _SLIP.sub(_mended, message) if len(message) < 2000 else message


def _mended(slip: re.Match[str]) -> str:
    said, meant = _tokens(slip["said"].rstrip()), _tokens(slip["meant"].strip())
    if not meant or (len(meant) > 7 and meant[0].lower() not in map(str.lower, said)):
        return slip[0]
    kinds = {value.kind for value in wording(meant[0]).values}
    for at in reversed(range(len(said))):
        if said[at].lower() == meant[0].lower():
            return "".join(said[:at] + meant)
    for at in reversed(range(len(said))):
        if kinds & {value.kind for value in wording(said[at]).values}:
            return "".join(said[:at] + meant + said[at + len(meant) :])
    return "".join(said[: -len(meant)] + meant) if len(meant) <= 3 < len(said) + 2 else slip[0]


def _tokens(text: str) -> list[str]:
    return list(rjieba.cut(text)) if is_chinese(text) else re.findall(r"\s+|\S+", text)


def with_topic(text: str, *said_before: str) -> str | None:
    """`text` with the name that its "it" most likely means, from the nearest text that has one."""
    for earlier in said_before:
        if names := [name.strip(" .") for name in _NAME.findall(earlier[-300:])]:
            if names[-1].lower() in text.lower():
                return text
            return f"{text}（{names[-1]}）" if is_chinese(text) else f"{text} ({names[-1]})"
    return None


def finding_in(answer: str) -> str | None:
    """What the assistant found out: its words from where it names a cause, or from the start."""
    prose = re.sub(r"```.*?(?:```|\Z)", "\n", answer[:4000], flags=re.DOTALL)
    stated = [each for each in split_sentences(prose) if not each.endswith(("?", "？"))]
    first = next((at for at, each in enumerate(stated) if _CAUSE.search(each)), 0)
    # "That is the cause" needs the sentence before it.
    first -= first > 0 and not cues.says_something(stated[first])
    found = ""
    for sentence in stated[first:]:
        if found and size(found + sentence) > _FINDING_BYTES:
            break
        found += " " * (found.isascii() and bool(found)) + sentence
    return tidy(found) if size(found) >= _SHORTEST_FINDING_BYTES else None


def expiry(text: str, said_at: datetime, *, dated: bool, undated: bool) -> datetime | None:
    """A stated end always counts, a date ahead if `dated`, and no date at all if `undated`."""
    if _RECURS.search(text):
        return None
    try:
        found = ending(text, said_at.date())
        if found and (found.is_stated or dated):
            return datetime.combine(found.last_day + timedelta(1), time(), said_at.tzinfo)
        return said_at + _UNDATED_LIFE if undated else None
    except OverflowError:
        return None
