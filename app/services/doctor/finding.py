"""What a check says."""

from enum import StrEnum, auto
from typing import NamedTuple


class Level(StrEnum):
    OK = auto()
    WARN = auto()
    FAIL = auto()


class Finding(NamedTuple):
    level: Level
    subject: str
    text: str
    """What was seen and, unless all is well, how to mend it. Never a secret or a user's text."""
