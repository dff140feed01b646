"""A collection that is in use, as a process knows it."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from app.db.tables import CollectionState


class Live(NamedTuple):
    name: str
    state: CollectionState
    space: UUID
    error: str | None


@dataclass
class LastSeen:
    collection: Live | None = None
    """The active one."""
    at: float = 0.0
