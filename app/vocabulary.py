"""The closed sets of words that tables and the API share."""

from enum import StrEnum, auto
from typing import TypeAlias

Metadata: TypeAlias = dict[str, str | bool | int | float]


class ScopeKind(StrEnum):
    PERSONAL = auto()
    ORGANIZATION = auto()
    PROJECT = auto()
    TOPIC = auto()


class Role(StrEnum):
    VIEWER = auto()
    EDITOR = auto()
    ADMIN = auto()


class MemoryStatus(StrEnum):
    ACTIVE = auto()
    FORGOTTEN = auto()


class Origin(StrEnum):
    MANUAL = auto()
    LEARNED = auto()
    IMPORTED = auto()


class VersionAction(StrEnum):
    CREATED = auto()
    IMPORTED = auto()
    CORRECTED = auto()
    SUPPLEMENTED = auto()
    REVERTED = auto()
    TAGGED = auto()
    FORGOTTEN = auto()
    RESTORED = auto()
    PROMOTED = auto()
    MERGED = auto()


class Relation(StrEnum):
    NEW = auto()
    DUPLICATE = auto()
    SUPPLEMENT = auto()
    CONFLICT = auto()
    CORRECTION = auto()


class Outcome(StrEnum):
    CREATED = auto()
    DUPLICATE = auto()
    SUPPLEMENTED = auto()
    REVIEW = auto()
    BLOCKED = auto()


class ReviewStatus(StrEnum):
    PENDING = auto()
    APPROVED = auto()
    REJECTED = auto()


class JobStatus(StrEnum):
    QUEUED = auto()
    RUNNING = auto()
    SUCCEEDED = auto()
    FAILED = auto()
    CANCELLED = auto()


class Effort(StrEnum):
    FAST = auto()
    THOROUGH = auto()
