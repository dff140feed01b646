from app.db.tables.accounts import (
    Event,
    IdempotencyRecord,
    Instance,
    Member,
    Scope,
    ServiceVisit,
    SignInCode,
    Token,
    User,
)
from app.db.tables.base import now
from app.db.tables.index import Collection, CollectionState, IndexTask, MemoryVector
from app.db.tables.jobs import Job, JobFile
from app.db.tables.learning import MemorySource, Review, ReviewSource, Turn
from app.db.tables.memories import ErasedText, Memory, MemoryVersion, Posting, TermCount
from app.db.tables.passages import Passage, Transcript

__all__ = [
    "Collection",
    "CollectionState",
    "ErasedText",
    "Event",
    "IdempotencyRecord",
    "IndexTask",
    "Instance",
    "Job",
    "JobFile",
    "Member",
    "Memory",
    "MemorySource",
    "MemoryVector",
    "MemoryVersion",
    "Passage",
    "Posting",
    "Review",
    "ReviewSource",
    "Scope",
    "ServiceVisit",
    "SignInCode",
    "TermCount",
    "Token",
    "Transcript",
    "Turn",
    "User",
    "now",
]
