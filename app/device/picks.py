"""The memories and device notes that were hand-picked for the next task."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from app.device.files import changing, read_state, state_dir


@dataclass(frozen=True)
class Picks:
    memory_ids: Sequence[str] = ()
    note_ids: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.memory_ids or self.note_ids)


NONE = Picks()


def read_picks() -> Picks:
    stored = read_state(_file())
    return Picks(stored.get("memory_ids", []), stored.get("note_ids", []))


def add_picks(picks: Picks) -> None:
    with changing(_file()) as stored:
        for kind, ids in vars(picks).items():
            stored[kind] = list(dict.fromkeys([*stored.get(kind, []), *ids]))


def remove_picks(picks: Picks) -> None:
    with changing(_file()) as stored:
        for kind, ids in vars(picks).items():
            stored[kind] = [kept for kept in stored.get(kind, []) if kept not in ids]


def clear_picks() -> None:
    _file().unlink(missing_ok=True)


def _file() -> Path:
    return state_dir() / "picks.json"
