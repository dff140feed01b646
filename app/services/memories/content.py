"""What a memory says, and the columns that follow from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from app import limits
from app.db.tables import Memory, MemoryVersion
from app.services.literal import pack_terms
from app.text.normalize import canonical, derive_title, fold, own_title


def text_hash(text: str) -> bytes:
    return sha256(canonical(text).encode()).digest()


@dataclass(frozen=True)
class Content:
    title: str
    text: str
    tags: tuple[str, ...]

    @classmethod
    def new(cls, title: str | None, text: str, tags: Iterable[str]) -> "Content":
        return cls(title or derive_title(text), text, tuple(dict.fromkeys(tags)))

    @classmethod
    def of(cls, row: Memory | MemoryVersion) -> "Content":
        return cls(row.title, row.text, tuple(row.tags))

    def edited(
        self, title: str | None = None, text: str | None = None, tags: Iterable[str] | None = None
    ) -> "Content":
        """A derived title follows the text, or it would keep the old text alive."""
        kept_title = own_title(self.title if title is None else title, self.text)
        return Content.new(kept_title, text or self.text, self.tags if tags is None else tags)

    def with_tags(self, more: Iterable[str]) -> "Content":
        """As many of them as fit."""
        return self.edited(tags=list(dict.fromkeys([*self.tags, *more]))[: limits.TAGS])

    def columns(self) -> dict[str, Any]:
        searched = [own_title(self.title, self.text) or "", self.text, *self.tags]
        return {
            "title": self.title,
            "text": self.text,
            "tags": list(self.tags),
            "text_hash": text_hash(self.text),
            "title_key": fold(self.title)[: limits.TITLE_CHARS],
            "folded": fold("\n".join(searched)),
            "terms": pack_terms(*searched),
        }
