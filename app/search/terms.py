"""The terms of literal search.

A memory's terms are stored, so a change to `text_terms` or `term_key` needs a migration.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b

import opencc
import rjieba
import Stemmer

from app.search.stopwords import STOPWORDS
from app.text.normalize import HAN, fold

_LETTERS = rf"[^\W_{HAN}]++"
_TOKEN = re.compile(rf"(?P<han>[{HAN}]+)|{_LETTERS}(?:[_./:@-]{{1,3}}{_LETTERS})*")
_PART = re.compile(_LETTERS)
_CHINESE_PAIR = re.compile(f"[{HAN}]{{2}}")
_IDENTIFIER = re.compile(r"(?=.*[a-z])(?:(?=.*\d).{4,}|(?=.*[_./@]).{5,}|[a-z]{18,})")
_SIMPLIFIED = opencc.OpenCC("t2s")


def text_terms(text: str) -> list[str]:
    """What a stored text can be found by.

    Chinese gives every character and pair of characters, so that finding a word never depends
    on where a segmenter cut the sentence that it stands in.
    """
    terms: list[str] = []
    for token, is_chinese in _tokens(text):
        terms += [*token, *_pairs(token)] if is_chinese else map(_stem, _word_forms(token))
    return terms


def query_terms(text: str) -> list[str]:
    """What a query looks for: its words without stop words, Chinese ones as character pairs."""
    terms: list[str] = []
    for token, is_chinese in _tokens(text):
        for word in rjieba.cut(token) if is_chinese else _word_forms(token):
            if word not in STOPWORDS:
                terms += (_pairs(word) or [word]) if is_chinese else [_stem(word)]
    return terms


def words(text: str) -> list[str]:
    """All of a text's words in order: folded, simplified and stemmed."""
    found: list[str] = []
    for token, is_chinese in _tokens(text):
        found += rjieba.cut(token) if is_chinese else map(_stem, _PART.findall(token))
    return found


def characters_of(terms: Iterable[str]) -> list[str]:
    """The characters in the Chinese terms, without stop words."""
    found = {character for term in terms if _CHINESE_PAIR.match(term) for character in term}
    return sorted(found - STOPWORDS)


def is_identifier(term: str) -> bool:
    """Such as `err_4012`, `deploy/prod.yaml` or a long name from code, but not `follow-up`."""
    return bool(_IDENTIFIER.fullmatch(term))


@lru_cache(maxsize=65_536)
def term_key(term: str) -> int:
    """Terms are stored as hashes: those fit any b-tree and need no collation."""
    return int.from_bytes(blake2b(term.encode(), digest_size=8).digest(), signed=True)


def _tokens(text: str) -> Iterator[tuple[str, bool]]:
    for match in _TOKEN.finditer(fold(text)):
        is_chinese = match.lastgroup == "han"
        yield (_SIMPLIFIED.convert(match[0]) if is_chinese else match[0]), is_chinese


def _pairs(characters: str) -> list[str]:
    return [characters[start : start + 2] for start in range(len(characters) - 1)]


def _word_forms(token: str) -> list[str]:
    """An identifier such as `deploy/prod.yaml` counts whole and by its parts."""
    parts = _PART.findall(token)
    return parts if len(parts) == 1 else [token, *parts]


@lru_cache(maxsize=65_536)
def _stem(word: str) -> str:
    # A stemmer must not be shared between threads, and making one is cheap.
    return str(Stemmer.Stemmer("english", 0).stemWord(word)) if word.isalpha() else word
