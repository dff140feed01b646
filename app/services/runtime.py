"""What a process holds while it runs: connections, the vector index and models."""

from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from app.config import Config
from app.db.database import Database
from app.db.signals import Signals
from app.db.tables import CollectionState
from app.search.vector_index import VectorIndex
from app.services.disk import Disk
from app.services.embedding import Embedding
from app.services.events import LongPolls
from app.services.learning.choice import LearnerChoice
from app.services.reranking import Reranking
from app.services.withheld import WithheldCache


class OpenCollection(NamedTuple):
    """A vector collection that is searched or being filled."""

    name: str
    state: CollectionState
    space: UUID
    error: str | None


@dataclass
class ActiveCollection:
    """The one to search, as this process last read it."""

    collection: OpenCollection | None = None
    read_at: float = 0.0


@dataclass(frozen=True)
class Runtime:
    config: Config
    db: Database
    signals: Signals
    index: VectorIndex
    embedding: Embedding
    learners: LearnerChoice
    reranking: Reranking
    long_polls: LongPolls
    disk: Disk | None
    """Of the embedded database."""
    active: ActiveCollection = field(default_factory=ActiveCollection)
    withheld: WithheldCache = field(default_factory=WithheldCache)
