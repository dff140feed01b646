"""The terms of literal search.

A memory's terms are stored, so a change to `text_terms`, `term_key` or `sort_key` needs a
migration.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b

import opencc
import Stemmer
from anyascii import anyascii

from app.search.stopwords import STOPWORDS
from app.text.normalize import HAN, fold, word_by_word

# Japanese and Korean put endings and particles straight onto words, Latin ones too.
_KANA_AND_HANGUL = "\u3041-\u3096\u30a1-\u30fa\u30fc\uac00-\ud7a3"
_LETTERS = rf"[^\W_{HAN}{_KANA_AND_HANGUL}]++"
_SIGNED_LETTER = r"[a-z](?:\+\+|#(?![a-z0-9]))"
_TOKEN = re.compile(
    rf"(?P<han>[{HAN}]+)|(?P<syllables>[{_KANA_AND_HANGUL}]+)|(?P<signed>{_SIGNED_LETTER})"
    rf"|(?P<word>{_LETTERS}(?:[_./:@-]{{1,3}}(?!{_SIGNED_LETTER}){_LETTERS})*)"
)
_PART = re.compile(_LETTERS)
_ACCENTED = re.compile("[\u00c0-\u024f\u1e00-\u1eff\u0300-\u036f](?<![×÷])")
_UNSPACED = ("han", "syllables")
_SORT_KEY_CHARS = 200
_HAN_CHARACTER = re.compile(f"[{HAN}]")
_CHINESE_PAIR = re.compile(f"[{HAN}]{{2}}")
_IDENTIFIER = re.compile(r"(?=.*[a-z])(?:(?=.*\d).{4,}|(?=.*[_./@]).{5,}|[a-z]{18,})")
_SIMPLIFIED = opencc.OpenCC("t2s")


@word_by_word
def text_terms(text: str) -> list[str]:
    """What a stored text can be found by.

    Chinese gives every character and pair of characters, so that finding a word never depends
    on where a segmenter cut the sentence that it stands in.
    """
    terms: list[str] = []
    for token, kind in _tokens(text):
        terms += [*token, *_pairs(token)] if kind in _UNSPACED else map(_stem, _word_forms(token))
    return terms


@word_by_word
def query_terms(text: str) -> list[str]:
    """What a query looks for: its words without stop words, Chinese ones as character pairs."""
    terms: list[str] = []
    for token, kind in _tokens(text):
        for word in _segmented(token) if kind == "han" else _word_forms(token):
            if word not in STOPWORDS:
                terms += (_pairs(word) or [word]) if kind in _UNSPACED else [_stem(word)]
    return terms


def words(text: str) -> list[str]:
    """All of a text's words in order: folded, simplified and stemmed."""
    found: list[str] = []
    for token, kind in _tokens(text):
        if kind == "word":
            found += map(_stem, _PART.findall(token))
        else:
            found += _segmented(token) if kind == "han" else [token]
    return found


def written_forms(text: str) -> dict[str, str]:
    """The word that each stem in the text comes from."""
    return {_stem(word): word for word in _PART.findall(_unaccented(fold(text)))}


def sort_key(title: str) -> str:
    """Orders Chinese by pinyin, syllable by syllable, among the Latin words."""
    return _HAN_CHARACTER.sub(_syllable, _unaccented(fold(title)))[:_SORT_KEY_CHARS]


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


def _tokens(text: str) -> Iterator[tuple[str, str | None]]:
    for match in _TOKEN.finditer(_unaccented(fold(text))):
        kind = match.lastgroup
        yield (_SIMPLIFIED.convert(match[0]) if kind == "han" else match[0]), kind


def _unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTED.sub(lambda letter: anyascii(letter[0]), text)


def _segmented(chinese: str) -> list[str]:
    # Its dictionary takes as long to load as all the rest of a hook.
    import rjieba

    return list(rjieba.cut(chinese))


def _syllable(character: re.Match[str]) -> str:
    return f"{anyascii(character[0]).lower()} "


def _pairs(characters: str) -> list[str]:
    return [characters[start : start + 2] for start in range(len(characters) - 1)]


def _word_forms(token: str) -> list[str]:
    """An identifier such as `deploy/prod.yaml` counts whole and by its parts."""
    parts = [] if token.isalnum() else _PART.findall(token)
    return [token, *parts] if len(parts) > 1 else [token]


@lru_cache(maxsize=65_536)
def _stem(word: str) -> str:
    # A stemmer must not be shared between threads, and making one is cheap.
    return str(Stemmer.Stemmer("english", 0).stemWord(word)) if word.isalpha() else word
