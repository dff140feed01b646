"""What a text says, taken apart for comparing it with another."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import opencc
import rjieba

from app.learners.language.values import Value, take_values
from app.search.stopwords import STOPWORDS
from app.search.terms import words
from app.text.normalize import HAN, fold

_CACHED_CHARS = 500
_SIMPLIFIED = opencc.OpenCC("t2s")
_HAN = re.compile(f"[{HAN}]")
_TOKEN = re.compile(rf"[{HAN}]+|[^\W\d_{HAN}]+[+#]*")
_CAPITALISED = re.compile(r"(?<=[^.!?] )(?!I\b)[A-Z][A-Za-z]*|\b[A-Za-z]+[A-Z]\w*", re.ASCII)
_CLAUSE_BREAK = re.compile(
    r"[,;。!?\n(]|\.(?:\s|$)|\b(?:but|because|and|unless|so)\b|但是?|因为|否则"
    r"|(?=\b(?:instead of|rather than|without)\b|而不是|而非)"
)
_PREFERRED_OVER = re.compile(r"(\bprefers? (?:\S+ ){1,4})(?:over|to)\b")
# "No order without a number" affirms both.
_NONE_WITHOUT = re.compile(r"\b(?:no|not|never|cannot|\w+n['’]t)\b([^,.;]{1,80})\bwithout\b")
_NEGATION = re.compile(
    r"n['’]t\b|\b(?:not|no|never|none|nobody|nothing|neither|cannot|dont|doesnt|cant|without|"
    r"instead of|rather than|forbid\w*|prohibit\w*|banned|disallow\w*|disabled|avoids?|hates?|"
    r"dislikes?|stopped|quit|gave up|unable|unsupported|unavailable|cancell?ed|(?:turned|is) off|"
    r"exclud\w+|omit\w*|(?:left|kept|leave|keep) out|off limits|dropped|scrapped|incompatible)\b"
    r"|不(?!过(?!敏)|错|仅|但|同|少(?!于)|断|管|久|然|锈)|没|无(?![锡线论障人])|未(?!来)|勿"
    r"|(?<![特分区级类识性告个差辨])别(?![人的名墅])|而非|禁止|严禁|禁用|比起"
    r"|讨厌|厌恶|反感|排斥|避免|拒绝|取消|放弃|废弃|停用|停止|关闭|戒|[排剔扣]除|去掉|除外|互斥"
)
# "No more than five" states a limit and denies nothing.
_LIMIT = re.compile(
    r"\b(?:no|not|never|can['’]?t|cannot)(?: \w+)? (?:(?:more|less|longer|later|fewer) than|exceed|"
    r"below|above|over|under)\b|不[能得可要应]?(?:超过|[低高少多晚早大小]于)"
)
_EMPTY = """
user users use uses used using now every each always usually must don doesn isn aren not no get
gets got need needs s o clock 用户 用 使用 采用 现在 目前 每 一律 必须 需要 为 由 于 上 里 中 做
进行 没 的话 得 以 按 们 我家 一直 一般 通常 是从 用的
"""
_EMPTY_WORDS = STOPWORDS | frozenset(_EMPTY.split())


@dataclass(frozen=True)
class Term:
    written: str
    stem: str
    is_name: bool
    denied: bool
    """It stands in a negated clause."""
    clause: int


@dataclass(frozen=True)
class Wording:
    folded: str
    terms: tuple[Term, ...]
    values: tuple[Value, ...]
    negated: bool
    """Its first clause is negated."""

    @cached_property
    def stems(self) -> set[str]:
        return {term.stem for term in self.terms}


def is_chinese(text: str) -> bool:
    """Chinese sentences are often mostly Latin letters, so a few characters settle it."""
    return len(_HAN.findall(text)) * 2 > len(re.findall("[A-Za-z]+", text))


def simplified(text: str) -> str:
    return str(_SIMPLIFIED.convert(fold(text)))


def wording(text: str) -> Wording:
    return _read_short(text) if len(text) <= _CACHED_CHARS else _read(text)


def _read(text: str) -> Wording:
    folded = simplified(text)
    values, rest = take_values(folded)
    names = {name.lower() for name in _CAPITALISED.findall(text)}
    chinese = is_chinese(text)
    rest = _PREFERRED_OVER.sub(r"\1, not", _NONE_WITHOUT.sub(r"\1", _LIMIT.sub(" ", rest)))
    clauses = [clause for clause in _CLAUSE_BREAK.split(rest) if clause.strip()]
    denials = [len(_NEGATION.findall(clause)) % 2 == 1 for clause in clauses]
    terms = [
        Term(word, _stem(word), is_name or word in names, denials[index], index)
        for index, clause in enumerate(clauses)
        for word, is_name in _tagged(_NEGATION.sub(" ", clause), chinese)
        if word not in _EMPTY_WORDS or word in names
    ]
    return Wording(folded, tuple(terms), values, any(denials[:1]))


_read_short = lru_cache(maxsize=1024)(_read)


def _tagged(clause: str, chinese: bool) -> list[tuple[str, bool]]:
    """Each word, and whether it is a name. Among Chinese words, a Latin one nearly always is."""
    tagged: list[tuple[str, bool]] = []
    for token in _TOKEN.findall(clause):
        if _HAN.match(token):
            tagged += [(word, tag[:2] in ("nr", "ns", "nt")) for word, tag in rjieba.tag(token)]
        else:
            tagged.append((token, chinese))
    return tagged


def _stem(word: str) -> str:
    """C, C++ and C# stay three words."""
    return word if word.endswith(("+", "#")) else "".join(words(word))
