"""What one user was told is stored, and so what may and must be found."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Entry:
    id: str
    text: str
    shared: bool
    status: str = "active"
    version: int = 1


@dataclass
class Ledger:
    entries: list[Entry] = field(default_factory=list)
    untouched: set[str] = field(default_factory=set)
    """Texts that were imported or said in turns. They stay active, at their first version."""
    guest_may_read: bool = False
    said: dict[str, tuple[str, bool]] = field(default_factory=dict)
    """By a turn's id, its text and whether it was said in the shared project."""

    def wrongly_shown(self, items: list[dict[str, Any]], *, to_guest: bool) -> list[str]:
        active = [entry for entry in self.entries if entry.status == "active"]
        if to_guest:
            readable = {entry.text for entry in active if entry.shared and self.guest_may_read}
        else:
            readable = {entry.text for entry in active} | self.untouched
        return [
            f"returned, though forgotten, replaced or unreadable: {item['text']}"
            for item in items
            if item["text"] not in readable
        ]

    def wrongly_quoted(
        self, excerpts: list[dict[str, Any]], *, to_guest: bool, in_project: bool
    ) -> list[str]:
        held = {entry.text for entry in self.entries if entry.status == "active"} | self.untouched

        def fault(excerpt: dict[str, Any]) -> str | None:
            if to_guest or excerpt["turn_id"] not in self.said:
                return "another user's"
            text, shared = self.said[excerpt["turn_id"]]
            if shared and not in_project:
                return "of a scope that was not being read"
            if text not in held and text in str(excerpt):
                return "forgotten, replaced or erased"
            return None

        return [f"quoted, though {why}: {one['text']}" for one in excerpts if (why := fault(one))]

    def differences(self, stored: list[dict[str, Any]]) -> list[str]:
        """Versions are compared too: they show a change that was applied twice."""
        expected = Counter((entry.text, entry.status, entry.version) for entry in self.entries)
        expected += Counter((text, "active", 1) for text in self.untouched)
        found = Counter((each["text"], each["status"], each["version"]) for each in stored)
        return [
            *(f"acknowledged but not stored: {each}" for each in expected - found),
            *(f"stored twice or never acknowledged: {each}" for each in found - expected),
        ]
