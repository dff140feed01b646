from datetime import datetime
from enum import StrEnum, auto
from typing import Annotated
from uuid import UUID

from pydantic import Field

from app import limits
from app.schemas.common import Name, Output, Page, QueryText, Time
from app.schemas.memories import Filters, Memory, QueryFilters, StoredContent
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


AskedAt = Annotated[
    Time | None,
    Field(
        description="When now is, with the asker's offset. Else now, in that of their last turn."
    ),
]
IncludeExpired = Annotated[bool, Field(description="Also what is past its `expires_at`.")]


class RecallToolRequest(Filters):
    query: QueryText
    asked_at: AskedAt = None
    include_pinned: bool = True
    include_expired: IncludeExpired = False
    conversations: bool = Field(True, description="Add excerpts of your own conversations.")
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
    exclude_ids: list[UUID] = Field(
        [],
        max_length=limits.EXCLUDED_IDS,
        description="Memories and excerpts that the conversation has already.",
    )
    session_id: Name | None = Field(
        None, description="This conversation, which is not quoted to itself."
    )


class PendingChange(Output):
    """The caller's later word, which waits for review."""

    text: str
    said_at: datetime


class Excerpt(Output):
    id: UUID
    scope_id: UUID
    session_id: str
    turn_id: str
    role: str = Field(examples=["user", "assistant"])
    said_at: datetime
    text: str
    in_reply_to: str | None = Field(description="The gist of the message that it answers.")
    score: float


class RecalledMemory(StoredContent):
    id: UUID
    scope_id: UUID
    scope_kind: ScopeKind
    updated_at: datetime
    score: float
    reason: RecallReason
    chars: int = Field(description="What it takes of the budget.")
    standing: bool = Field(description="Attached for its pin; `reason` is then `hand_picked`.")
    pending_change: PendingChange | None


class SkippedMemory(Output):
    id: UUID
    reason: RecallReason


class Profile(Output):
    prompt: str = Field(description="The block for the prompt; empty when nothing is relevant.")
    items: list[RecalledMemory]
    skipped: list[SkippedMemory]
    notes: list[RecallNote]
    max_chars: int = Field(description="The budget that applied.")


class Recall(Profile):
    status: RecallStatus
    excerpts: list[Excerpt]


class ProfileQuery(QueryFilters):
    scope_id: UUID | None = Field(
        None, description="Also the pins of this scope and its ancestors."
    )
    max_chars: Budget | None = Field(None, description="Instead of the account's budget.")
    pinned_only: bool = False


class ExplainedMemory(RecalledMemory):
    taken: bool
    similarity: float | None = Field(
        description="Near 0 for unrelated texts; null when there is no vector."
    )
    literal_score: float
    matched_terms: list[str]
    matched_words: list[str] = Field(description="The same as the query has them, not stemmed.")


class RecallExplanation(Recall):
    candidates: list[ExplainedMemory] = Field(description="All that was weighed, best first.")


class SearchQuery(QueryFilters):
    query: QueryText = Field("", description="When empty, the filters alone give the newest first.")
    asked_at: AskedAt = None
    scope_id: UUID | None = Field(None, description="All readable scopes when absent.")
    limit: SearchLimit | None = Field(None, description="Instead of the account's setting.")


class SearchHit(Memory):
    score: float


class SearchResult(Page):
    items: list[SearchHit]
    notes: list[RecallNote]


class ExcerptQuery(SearchQuery):
    session_id: Name | None = Field(None, description="Only this conversation.")
    include_expired: IncludeExpired = False


class ExcerptPage(Page):
    items: list[Excerpt]
    notes: list[RecallNote]
