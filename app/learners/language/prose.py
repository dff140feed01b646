"""Find the sentences that the writer says in their own voice: no code, logs or pasted text."""

import re
from collections.abc import Iterator

from app.text.normalize import HAN

OMITTED = "\ufffc"
"""Stands where a quotation was."""

_LONG_PASTE_CHARS = 2000
_FENCED = re.compile(r'(```|~~~|""").*?(?:\1|\Z)', re.DOTALL)
_OPENING_TAG = re.compile(r"<([A-Za-z][\w-]{0,40})(?: [^<>\n]{0,200})?>")
_MACHINE_LINE = re.compile(
    r"\s*+(?:[>$|{}<@]|#[!#]|//|/\*|--|\+\+|\[[\w :.,/+-]{1,40}\]|File \"|at [\w.$<>]+ ?\(|Traceback"
    r"|\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d|\d\d:\d\d:\d\d|(?:INFO|WARN\w*|ERROR|DEBUG|FATAL|FAIL\w*)\b"
    r"|[\w.]{0,60}(?:Error|Exception)\b:|(?:error|warning|fatal|panic)(?:\[\w+\])?:|npm ERR"
    r"|(?:def|class|import|const|let|var|func|fn|return|SELECT|INSERT|UPDATE|CREATE) .*[=(:;*]"
    r"|[\w.\[\]\"'-]{1,60} ?[:+]?= ?\S+$|\"[\w-]+\": |(?:From|To|Subject|Cc|发件人|收件人|主题)[:：])"
    r"|.*(?:[{}]|\);)\s*$|(?: {4}|\t)(?!\s*[-*•\d])"
)
_QUOTATION = re.compile(
    r"\"[^\"]{1,2000}\"|“[^“”]{1,2000}”|「[^「」]{1,2000}」|‘[^‘\n]{1,500}’(?![a-z])"
    r"|(?<![A-Za-z0-9])'(?:[^'\n]|(?<=\w)'(?=[a-z])){1,500}'(?![A-Za-z])"
)
_NAMES_IT = re.compile(r"(?:\b(?:is|as|called|named|with)|[是叫为為]|写成?|用)[:： ]*$", re.I)
_REPORTS_IT = re.compile(r"(?:\b(?:said|says|wrote|writes|reads|me)|[说說道])[:：,， ]*$", re.I)
_COLON = re.compile(r"：|:(?=\s|$)|(?<=[^ -~]):")
_INTRODUCES_TEXT = re.compile(
    r"\b(?:translate|proofread|rewrite|rephrase|summari[sz]e|polish|edit|shorten|classify|grammar|"
    r"reply to|respond to|said|says|wrote|writes|reads|sent|forwarded|pasted?|quote|excerpt|"
    r"(?:this|the following|an?|here['’]?s the|here is the|his|her|their)(?: \w+)? "
    r"(?:e-?mail|message|article|text|sentence|paragraph|passage|post|review|letter|story|"
    r"transcript|document|page|tweet|comment|draft|bio|example|line|essay|ticket))\b"
    r"|翻[译譯成]|译成|[润潤]色|改[写寫]|校对|[总總][结結]|概括|摘要|语病|写道|原文|转发|发来|引用|例句|造句|台词"
    r"|(?<!来)(?<!我)(?<!你)[说說]$|写着|写的是|[这這下][一面]?[段句封篇条]|以下(?:内容|文字|文本)",
    re.I,
)
_INTRODUCES_OUTPUT = re.compile(
    r"\b(?:output|log|logs|trace|error|returned|printed|prints|shows|response|result)s?$"
    r"|(?:输出|日志|报错|返回|结果|显示|提示)(?:了|是|如下)?$",
    re.I,
)
_OWN_VOICE_AGAIN = re.compile(
    r"(?:by the way|btw|also,|anyway|unrelated|separately|oh,? and|另外|对了|顺便|话说)", re.I
)
_SENTENCE_BREAK = re.compile(
    r"(?<=[。！？])(?![。！？”」])|(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|Ms|St|vs|No)\.)"
    rf"(?<!\b(?:Mrs|e\.g|i\.e|a\.m|p\.m|Inc)\.)\s+|(?<=[!?])(?=[{HAN}])"
)
_BULLET = re.compile(r"^\s*(?:[-*•·#]+ |\d{1,2}(?:[.)] |、))")


def split_sentences(text: str) -> list[str]:
    pieces = (piece for line in text.splitlines() for piece in _SENTENCE_BREAK.split(line))
    return [sentence for piece in pieces if (sentence := _BULLET.sub("", piece).strip())]


def own_sentences(text: str) -> list[str]:
    text = _without_tagged(_FENCED.sub(f"\n{OMITTED}\n", text))
    lines = (OMITTED if _MACHINE_LINE.match(line) else line for line in text.splitlines())
    text = _QUOTATION.sub(_omit_quotation, "\n".join(lines))
    return [
        sentence
        for line in _without_pasted(text.splitlines())
        for sentence in split_sentences(line)
        if sentence != OMITTED
    ]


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
        for colon in _COLON.finditer(line):
            lead = _SENTENCE_BREAK.split(line[max(0, colon.start() - 120) : colon.start()])[-1]
            rest = line[colon.end() :].strip()
            if rest.startswith(OMITTED):
                continue
            if _INTRODUCES_TEXT.search(lead) or _INTRODUCES_OUTPUT.search(lead):
                pasted_chars = len(rest) if _INTRODUCES_TEXT.search(lead) else None
                line = line[: colon.start()] + OMITTED
                break
        yield line
