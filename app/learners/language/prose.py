"""Find the sentences that the writer says in their own voice: no code, logs or pasted text."""

import re
from collections.abc import Iterator
from itertools import islice

from app.learners.language.cues import ABOUT_SELF
from app.text.normalize import HAN
from app.text.sentences import split_sentences

OMITTED = "\ufffc"
"""Stands where a quotation was."""

_LONG_PASTE_CHARS = 2000
_LEAD_CHARS = 120
_MAX_COLONS = 40
_END_CHARS = 40_000
# As chat gateways put it before each message.
_TIMESTAMP = re.compile(r"\A\s*\[[^\[\]\n]{0,60}?\d\d:\d\d[^\[\]\n]{0,30}\] (?![A-Z]{4,}\b)")
_FENCED = re.compile(r'(```|~~~|""").*?(?:\1|\Z)', re.DOTALL)
_OPENING_TAG = re.compile(r"<([A-Za-z][\w-]{0,40})(?: [^<>\n]{0,200})?>")
_MACHINE_LINE = re.compile(
    r"\s*+(?:[>$|{}<@#]|//|/\*|--|\+\+|\[(?!secret)[\w :.,/+-]{1,40}\]|File \"|at [\w.$<>]+ ?\("
    r"|\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d|\d\d:\d\d:\d\d|Traceback"
    r"|(?:\S{1,30} )?(?:INFO|WARN\w*|ERR(?:OR)?|DEBUG|FATAL|FAIL\w*|TODO|FIXME)\b"
    r"|[\w.]{0,60}(?:Error|Exception|Warning)\b:|(?:error|warning|fatal|panic)(?:\[\w+\])?:"
    r"|(?:def|class|import|const|let|var|func|fn|return|SELECT|INSERT|UPDATE|CREATE) .*[=(:;*]"
    r"|from [\w.]+ import |import [\w.]+(?: as \w+)?$"
    r"|[\w.\[\]\"'-]{1,60} ?[:+]?= ?\S+$|\"[\w-]+\": "
    r"|(?:From|To|Subject|Cc|发件人|收件人|主题)[:：])"
    r"|.*(?:[{}]|\);)\s*$|(?: {4}|\t)(?!\s*[-*•\d])"
)
_QUOTATION = re.compile(
    r"\"[^\"]{1,2000}\"|“[^“”]{1,2000}”|「[^「」]{1,2000}」|‘[^‘\n]{1,500}’(?![a-z])"
    r"|(?<![A-Za-z0-9])'(?:[^'\n]|(?<=\w)'(?=[a-z])){1,500}'(?![A-Za-z])"
)
_NAMES_IT = re.compile(r"(?:\b(?:is|as|called|named|with)|[是叫为為]|写成?|用)[:： ]*$", re.I)
_REPORTS_IT = re.compile(r"(?:\b(?:said|says|wrote|writes|reads|me)|[说說道])[:：,， ]*$", re.I)
_COLON = re.compile(r"：|:(?=\s|$)|(?<=[^ -~]):|(?<=\bthis) [—–-](?= )")
_WORKS_ON_TEXT = (
    r"\b(?:translate|proofread|rewrite|rephrase|reword|summari[sz]e|polish|shorten|classify|"
    r"reply to|respond to|grammar|mean in)\b"
    r"|翻[译譯成]|译成|[润潤]色|改[写寫]|校对|[总總][结結]|概括|语病|怎么回"
)
_INTRODUCES_TEXT = re.compile(
    _WORKS_ON_TEXT
    + r"|\b(?:in|into|to) (?:English|Chinese|Spanish|French|German|Japanese|Korean|Italian|Dutch|"
    r"Portuguese|Russian|Arabic)\b|[中英日韩法德俄西][文语]|[中英]译"
    r"|\b(?:typos?|spelling|wording|tone|sentiment|edit|said|says|wrote|writes|reads|sent|posted|forward(?:ed|ing)|"
    r"fwd|pasted?|quote|excerpt|e-?mail|message|article|text|sentence|paragraph|passage|post|"
    r"review|letter|story|transcript|document|tweet|comment|draft|bio|example|essay|slack|dm)\b"
    r"|摘要|写道|原[文话]|转发|[发写][来的]|回的|引用|例句|造句|台词|写着|邮件|留言|评论|帖子|私信|群里"
    r"|文章|新闻|朋友圈|(?<![来我你])[说說写寫问称]的?$|[这這下][一面]?[段句封篇]|以下(?:内容|文字|文本)",
    re.I,
)
INTRODUCES_RULE = re.compile(
    r"\b(?:remember|rules?|policy|convention|format|always|from now on|whenever)\b"
    r"|记住|规[则范定矩]|约定|格式|以后|一律",
    re.I,
)
_POINTS_BACK = re.compile(
    rf"(?=.*(?:{_WORKS_ON_TEXT})).*(?:\b(?:the above|above text)\b|上面|以上|上述)", re.I
)
_POINTS_AHEAD = re.compile(
    rf"(?=.*(?:{_WORKS_ON_TEXT})).*(?:\b(?:this|following|below)\b|下面|以下|[这這][段句封篇])",
    re.I,
)
# A whole line that asks for work on a text or its meaning, or says who sent it, leads into it.
_ASKS_ABOUT_TEXT = re.compile(
    rf"(?:please |can you |请|帮我)*(?:{_WORKS_ON_TEXT})"
    r"|.*(?:\bwhat does (?:this|it)\b.*\bmean|(?:什么|啥)意思)"
    r"|(?!I ).{1,30}(?:(?<![我刚])[发写回]来?的| (?:sent|wrote|replied)(?: me| back)?(?: this)?)$",
    re.I,
)
_SPEAKER_LINE = re.compile(
    rf"^(?:[A-Z][a-z]+|[{HAN}]{{2,3}})[:：] ?(?:(?:I|[Mm]y|[Ww]e)\b|我).*", re.M
)
_INTRODUCES_OUTPUT = re.compile(
    r"\b(?:output|log|logs|trace|error|returned|printed|prints|shows|response|result)s?$"
    r"|(?:输出|日志|报错|返回|结果|显示|提示)(?:了|是|如下)?$",
    re.I,
)
_OWN_VOICE_AGAIN = re.compile(
    r"(?:by the way|btw|also,|anyway|unrelated|separately|oh,? and|另外|对了|顺便|话说)", re.I
)


def without_timestamp(message: str) -> str:
    return _TIMESTAMP.sub("", message)


def own_sentences(text: str) -> list[str]:
    text = _without_tagged(_FENCED.sub(f"\n{OMITTED}\n", without_timestamp(text)))
    if len(text) > 2 * _END_CHARS:  # people speak for themselves at the ends
        text = f"{text[:_END_CHARS]}{OMITTED}\n{OMITTED}{text[-_END_CHARS:]}"
    if len(_SPEAKER_LINE.findall(text)) > 1:  # other people's chat
        text = _SPEAKER_LINE.sub(OMITTED, text)
    lines = (OMITTED if _MACHINE_LINE.match(line) else line for line in text.splitlines())
    text = _QUOTATION.sub(_omit_quotation, "\n".join(lines))
    return [
        sentence
        for line in _without_pasted(text.splitlines())
        for sentence in _without_samples(split_sentences(line))
        if sentence != OMITTED
    ]


def _without_samples(sentences: list[str]) -> Iterator[str]:
    """In "Can you proofread this? I live in Porto.", the "I" may be anyone."""
    pointed = False
    for sentence in sentences:
        is_own = _OWN_VOICE_AGAIN.match(sentence) or INTRODUCES_RULE.search(sentence)
        if is_own or not (pointed and ABOUT_SELF.match(sentence)):
            yield sentence
        if OMITTED not in sentence and _POINTS_AHEAD.match(sentence[:_LEAD_CHARS]):
            pointed = True


def _without_tagged(text: str) -> str:
    """Agents wrap tool results and attached files in tags."""
    closed = set(re.findall(r"</([\w-]{1,41})>", text))
    kept: list[str] = []
    done = 0
    for tag in _OPENING_TAG.finditer(text):
        if tag.start() >= done and tag[1] in closed:
            end = text.find(f"</{tag[1]}>", tag.end())
            if end < 0:
                closed.remove(tag[1])
                continue
            kept.append(text[done : tag.start()])
            done = end + len(tag[1]) + 3
    return f"\n{OMITTED}\n".join([*kept, text[done:]])


def _omit_quotation(match: re.Match[str]) -> str:
    """A quoted name or term belongs to its sentence; quoted speech does not."""
    quoted = match[0][1:-1]
    before = match.string[max(0, match.start() - 12) : match.start()]
    is_long = len(quoted.split()) + len(re.findall(f"[{HAN}]", quoted)) / 2 > 4
    is_named = _NAMES_IT.search(before) and len(split_sentences(quoted)) == 1 and len(quoted) < 80
    if _REPORTS_IT.search(before) or (is_long and not is_named):
        return OMITTED + ("\n" if quoted.endswith(tuple(".!?。！？")) else "")
    return match[0]


def _without_pasted(lines: list[str]) -> Iterator[str]:
    """Leave out what follows "Translate this:" until the writer plainly speaks again."""
    lines = [line.strip() for line in lines if line.strip()]
    if len(lines) > 1 and _POINTS_BACK.match(lines[-1][:_LEAD_CHARS]):
        return
    pasted_chars: int | None = None
    for index, line in enumerate(lines):
        if pasted_chars is not None:
            is_postscript = index == len(lines) - 1 and pasted_chars > _LONG_PASTE_CHARS
            if pasted_chars == 0 and line == OMITTED:  # the paste had its own delimiters
                pasted_chars = None
                continue
            if not (is_postscript or (pasted_chars and _OWN_VOICE_AGAIN.match(line))):
                pasted_chars += len(line)
                continue
            pasted_chars = None
        own, pasted_chars = _before_paste(line)
        yield own


def _before_paste(line: str) -> tuple[str, int | None]:
    """The writer's own part of a line, and how much of a paste that goes on it holds."""
    for colon in islice(_COLON.finditer(line), _MAX_COLONS):
        start, end = colon.span()
        lead = _last_sentence(line[max(0, start - _LEAD_CHARS) : start])
        if line[end : end + 3].lstrip().startswith(OMITTED) or INTRODUCES_RULE.search(lead):
            continue
        if _INTRODUCES_TEXT.search(lead):
            return line[:start] + OMITTED, len(line) - end
        if _INTRODUCES_OUTPUT.search(lead):
            return line[:start] + OMITTED, None
    last = _last_sentence(line[-_LEAD_CHARS:])
    announces = (_POINTS_AHEAD.match(last) or _ASKS_ABOUT_TEXT.match(last)) and OMITTED not in last
    return line, 0 if announces and not INTRODUCES_RULE.search(last) else None


def _last_sentence(text: str) -> str:
    return "".join(split_sentences(text)[-1:])
