"""Reading a message as a query: its parts, its terms, the times that it names and what it wants."""

import re
from dataclasses import dataclass
from datetime import date

from app.search.stopwords import STOPWORDS
from app.search.terms import query_terms
from app.text.dates import Period, named_periods
from app.text.normalize import fold
from app.text.sentences import packed, sentences, size
from app.tuning import DEFAULT_TUNING, Tuning

_WHOLE_BYTES = 200
_PART_BYTES = 300
_EMBEDDED_BYTES = 1_500
_DATED_CHARS = 2_000

_QUESTION = re.compile(r"[?？][\"”)）\s]*$")
_PRESENT = re.compile(
    r"\b(?:now|nowadays|current|currently|latest|newest|still|these days)\b"
    r"|[现現]在|目前|[当當]前|最新|如今"
)
_PAST = re.compile(
    r"\b(?:when|where|what|which|who|why|how)\b[\w ]{0,30}?\b(?:did|was|were) (?:i|we|my|our)\b"
    r"|(?:之前|以前|[当當][时時]|那[时時]|上次|上回).{0,30}(?:[啥哪谁誰]|什[么麼]|[来來][着著])"
)
_FIRST_PERSON = re.compile(r"\b(?:i|my|we|our|(?:for|to) me)\b|我[们們的]|咱")
_ABOUT_ME = re.compile(
    r"\babout (?:me|myself)\b|\bwho am i\b|\b(?:know|remember|of) me\b|\bmy profile\b"
    r"|[关關][于於]我|[对對]我|我是[谁誰]|(?:了解|[认認][识識]|[记記][得住]|知道)了?(?:多少)?我"
)
# Words that ask for a recollection without saying of what.
_RECOLLECTING = frozenset(
    query_terms(
        """
        remember recall remind know knew known learn learned learnt memory memories stored saved
        save tell told say said talk talked discuss chat speak spoke conversation mention ask asked
        decide decision agree work worked happen happened go going went cover get got done give show
        list summarize summarise summary recap describe everything anything something thing stuff
        much far again back up else new information info fact profile myself whats u morning
        afternoon evening night earlier
        记得 记住 记忆 记 记下 知道 了解 认识 印象 告诉 说说 说了 说过 讲 聊 聊天 聊过 谈 讨论 商量
        提到 问 决定 定 定了 确定 结论 做 干 干嘛 忙 弄 搞 发生 总结 回顾 列出 所有 全部 一切
        事 事情 东西 内容 信息 情况 关于 跟 咱 来着 上午 下午 晚上 早上 时候 都有
        """
    )
)


@dataclass(frozen=True, slots=True)
class Part:
    text: str
    terms: list[str]

    @property
    def asks(self) -> bool:
        return bool(_QUESTION.search(self.text))


@dataclass(frozen=True, slots=True)
class Query:
    whole: Part
    parts: list[Part]
    """The sentences of a long message, each searched for by itself. None for a short one."""
    opening: str
    """Its start, folded."""

    @property
    def embedded(self) -> list[str]:
        return [part.text for part in self.parts] or [self.whole.text[:_EMBEDDED_BYTES]]

    @property
    def is_first_person(self) -> bool:
        return bool(_FIRST_PERSON.search(self.opening))

    @property
    def wants_the_present(self) -> bool:
        return bool(_PRESENT.search(self.opening))

    @property
    def looks_back(self) -> bool:
        """It asks about the speaker's past, where what has ended belongs."""
        return bool(_PAST.search(self.opening)) and not self.wants_the_present

    @property
    def wants_the_profile(self) -> bool:
        return bool(_ABOUT_ME.search(self.opening)) and _names_no_subject(self.whole.terms)

    def periods(self, today: date) -> list[Period]:
        return named_periods(self.opening, today)

    def names_only(self, periods: list[Period]) -> bool:
        """As "what did we decide yesterday?" does."""
        rest = self.opening
        for period in periods:
            rest = rest.replace(period.words, " ")
        return bool(periods) and not self.parts and _names_no_subject(query_terms(rest))


def read_query(text: str, tuning: Tuning = DEFAULT_TUNING) -> Query:
    parts = [_part(sentence) for sentence in _worth_embedding(text, tuning.most_parts)]
    return Query(_part(text), parts, fold(text[:_DATED_CHARS]))


def _names_no_subject(terms: list[str]) -> bool:
    # A segmenter joins particles to Chinese verbs as it pleases, so their characters count too.
    return all(
        term in _RECOLLECTING or (not term.isascii() and set(term) <= _RECOLLECTING | STOPWORDS)
        for term in terms
    )


def _part(text: str) -> Part:
    return Part(text, query_terms(text))


def _worth_embedding(text: str, most_parts: int) -> list[str]:
    """Of a message too long to embed: its questions, then what stands nearest to its ends."""
    found = packed(sentences(text, _PART_BYTES), shortest=1)
    questions = {place for place, sentence in enumerate(found) if _QUESTION.search(sentence)}
    if len(found) < 2 or (size(text) <= _WHOLE_BYTES and len(questions) < 2):
        return []
    chosen, room = [], _EMBEDDED_BYTES
    by_promise = sorted(
        range(len(found)), key=lambda at: (at not in questions, min(at, len(found) - 1 - at))
    )
    for place in by_promise[:most_parts]:
        if (room := room - size(found[place])) >= 0:
            chosen.append(place)
    return [found[place] for place in sorted(chosen)]
