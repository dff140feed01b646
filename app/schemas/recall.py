from datetime import datetime
from enum import StrEnum, auto
from uuid import UUID

from pydantic import BaseModel, Field

from app import limits
from app.schemas.common import Output, Page, QueryText
from app.schemas.memories import Memory, QueryFilters, StoredContent
from app.schemas.settings import Budget, SearchLimit
from app.vocabulary import Effort, ScopeKind


class RecallStatus(StrEnum):
    OK = auto()
    TIMED_OUT = auto()


class RecallNote(StrEnum):
    SHARED_NOT_RECALLED = auto()
    INJECTION_OFF = auto()
    LITERAL_ONLY = auto()
    INDEX_BUILDING = auto()
    NOT_RERANKED = auto()


class RecallReason(StrEnum):
    """Why a memory was taken or left."""

    HAND_PICKED = auto()
    SIMILAR_MEANING = auto()
    MATCHING_WORDS = auto()
    OVER_BUDGET = auto()
    BELOW_CUTOFF = auto()
    NOT_FOUND = auto()


class RecallToolRequest(BaseModel):
    query: QueryText
    max_chars: Budget | None = Field(None, description="Instead of the account's budget.")
    effort: Effort | None = None
    min_score: float | None = Field(
        None, ge=0, le=10, description="Instead of the default cut-off; 0 lifts it."
    )


class RecallRequest(RecallToolRequest):
    scope_id: UUID | None = Field(None, description="Also read this scope and its ancestors.")
    memory_ids: list[UUID] = Field(
        [], max_length=limits.BATCH_IDS, description="Hand-picked memories, which come first."
    )
    timeout_ms: int | None = Field(
        None, ge=1, le=86_400_000, description="A deadline shorter than the account's."
    )


class RecalledMemory(StoredContent):
    id: UUID
    scope_id: UUID
    scope_kind: ScopeKind
    updated_at: datetime
    score: float
    reason: RecallReason
    chars: int = Field(description="What it takes of the budget.")


class SkippedMemory(Output):
    id: UUID
    reason: RecallReason


class Recall(Output):
    status: RecallStatus
    prompt: str = Field(description="The block for the prompt; empty when nothing is relevant.")
    items: list[RecalledMemory]
    skipped: list[SkippedMemory]
    notes: list[RecallNote]
    max_chars: int = Field(description="The budget that applied.")


class ExplainedMemory(RecalledMemory):
    taken: bool
    similarity: float | None = Field(
        description="Near 0 for unrelated texts; null when there is no vector."
    )
    literal_score: float
    matched_terms: list[str]


class RecallExplanation(Recall):
    candidates: list[ExplainedMemory] = Field(description="All that was weighed, best first.")


class SearchQuery(QueryFilters):
    query: QueryText
    scope_id: UUID | None = Field(None, description="All readable scopes when absent.")
    limit: SearchLimit | None = Field(None, description="Instead of the account's setting.")


class SearchHit(Memory):
    score: float


class SearchResult(Page):
    items: list[SearchHit]
    notes: list[RecallNote]
