"""What a process holds while it runs: connections, the vector index and models."""

from dataclasses import dataclass, field

from app.config import Config
from app.db.database import Database
from app.db.signals import Signals
from app.search.vector_index import VectorIndex
from app.services.embedding import Embedding
from app.services.index.live import LastSeen
from app.services.learning.choice import LearnerChoice
from app.services.reranking import Reranking


@dataclass(frozen=True)
class Runtime:
    config: Config
    db: Database
    signals: Signals
    index: VectorIndex
    embedding: Embedding
    learners: LearnerChoice
    reranking: Reranking
    last_seen: LastSeen = field(default_factory=LastSeen)
