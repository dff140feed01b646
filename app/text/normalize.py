"""What makes text storable, and when two texts count as the same."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Literal

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
DERIVED_TITLE_CHARS = 40

_WORDS_REMEMBERED = 16_384
_LONGEST_WORD = 24
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_MANY_MARKS = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){30})")
_CHINESE = f"[{HAN}\u3001-\u303f]"
_SPACE_BESIDE_CHINESE = re.compile(f"(?<={_CHINESE}) | (?={_CHINESE})")
_HAS_CHINESE = re.compile(_CHINESE)
# Folding turns Chinese punctuation into these.
_SPACE_BESIDE_PUNCTUATION = re.compile("(?<=[,:;!?()]) | (?=[,:;!?()])")
_CLOSING_PUNCTUATION = ".。!?;,、:~ "
_SENTENCE_END = re.compile(r"[。！？\n]|[.!?](?=\s)")


def clean(text: str) -> str:
    """Drop NUL and lone surrogates, which neither Postgres nor UTF-8 can hold."""
    return _UNSTORABLE.sub("", text)


def normalized(text: str, form: Literal["NFC", "NFKC"] = "NFKC") -> str:
    """In linear time: Python takes quadratic time to sort one long run of combining marks."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, part) for part in _MANY_MARKS.split(text))


def fold(text: str) -> str:
    """Remove differences of letter case and width."""
    return normalized(text).casefold()


def word_by_word(read: Callable[[str], list[str]]) -> Callable[[str], list[str]]:
    """For a function whose findings never span a space: it then reads a common word only once."""
    remembered = lru_cache(_WORDS_REMEMBERED)(read)

    @wraps(read)
    def read_words(text: str) -> list[str]:
        found: list[str] = []
        for word in text.split(" "):
            found += remembered(word) if len(word) <= _LONGEST_WORD else read(word)
        return found

    return read_words


def canonical(text: str) -> str:
    """The form that two texts share when they are the same memory.

    Hashes of it are stored, so a change here needs a migration.
    """
    folded = _SPACE_BESIDE_CHINESE.sub("", " ".join(fold(text).split()))
    if _HAS_CHINESE.search(folded):
        folded = _SPACE_BESIDE_PUNCTUATION.sub("", folded)
    return folded.rstrip(_CLOSING_PUNCTUATION) or folded


def derive_title(text: str) -> str:
    """The first sentence, shortened to fit a list."""
    stripped = text.strip()
    sentence = " ".join((_SENTENCE_END.split(stripped, maxsplit=1)[0] or stripped).split())
    if len(sentence) <= DERIVED_TITLE_CHARS:
        return sentence
    return sentence[: DERIVED_TITLE_CHARS - 1].rstrip() + "…"


def own_title(title: str, text: str) -> str | None:
    """The title, unless it was derived from the text and so adds nothing."""
    return None if title == derive_title(text) else title
