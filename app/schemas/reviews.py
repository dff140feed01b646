from datetime import datetime
from enum import StrEnum, auto
from uuid import UUID

from pydantic import BaseModel, Field

from app import limits
from app.schemas.common import Output, Page, PageQuery, Reason, Tags, Text, Title, VersionNumber
from app.schemas.learning import Source
from app.vocabulary import MemoryStatus, Metadata, Relation, ReviewStatus


class CorrectionCreate(BaseModel):
    text: Text
    reason: Reason


class Review(Output):
    id: UUID
    scope_id: UUID
    status: ReviewStatus
    relation: Relation
    title: str | None
    text: Text = Field(description="What is proposed.")
    tags: list[str]
    said_at: datetime
    expires_at: datetime | None
    pinned: bool
    metadata: Metadata
    version: int = Field(description="Grows with each edit of the proposal.")
    resulting_title: str = Field(description="The title that approval gives the memory.")
    reason: str | None
    target_id: UUID | None = Field(description="The memory that it bears on.")
    target_scope_id: UUID | None = Field(
        description="When this is an ancestor, approval leaves the target alone."
    )
    target_version: int | None = Field(description="The target's version when this was proposed.")
    target_title: str | None
    target_status: MemoryStatus | None = Field(description="If forgotten, approval leaves it so.")
    current_version: int | None = Field(description="The target's version now.")
    current_text: str | None
    promotion: bool = Field(description="Approval moves a memory up into this scope.")
    memory_id: UUID | None = Field(description="What approval made or changed.")
    writable: bool = Field(description="Whether the caller may settle it.")
    proposer_id: UUID
    proposer_name: str
    from_turn: bool = Field(description="It was learned, not proposed by an agent or promoted.")
    source: Source | None = Field(description="The turn that it was learned from.")
    created_at: datetime
    settled_at: datetime | None


class ReviewQuery(PageQuery):
    status: ReviewStatus = ReviewStatus.PENDING
    scope_id: UUID | None = None
    relation: Relation | None = None


class ReviewPage(Page):
    items: list[Review]


class ReviewUpdate(BaseModel):
    """Changes the proposal and leaves it pending."""

    text: Text | None = None
    title: Title | None = None
    tags: Tags | None = None
    version: VersionNumber | None = Field(None, description="409 unless it is still this one.")


class Approval(BaseModel):
    text: Text | None = Field(None, description="Approve this instead of the proposed text.")
    keep_both: bool = Field(False, description="Add a memory, and leave the target as it is.")
    target_version: VersionNumber | None = Field(
        None, description="Needed when the target has changed since the proposal."
    )
    version: VersionNumber | None = Field(
        None, description="The proposal's version that you saw. 409 if it was edited since."
    )
    title: Title | None = Field(None, description="The memory's title. An empty one is derived.")
    tags: Tags | None = Field(None, description="All of the memory's tags.")
    pinned: bool | None = None


class ReviewAction(StrEnum):
    APPROVE = auto()
    REJECT = auto()
    UNDO = auto()


class ReviewBatchItem(Approval):
    """Rejecting reads only `id` and `version`, and undoing only `id`."""

    id: UUID


class ReviewBatch(BaseModel):
    action: ReviewAction
    items: list[ReviewBatchItem] = Field(min_length=1, max_length=limits.PAGE_ITEMS)


class ReviewBatchResult(Output):
    items: list[Review]
