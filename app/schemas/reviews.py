from datetime import datetime
from uuid import UUID

from pydantic import BaseModel, Field

from app.schemas.common import Output, Page, PageQuery, Reason, Tags, Text, Title, VersionNumber
from app.vocabulary import Relation, ReviewStatus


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
    reason: str | None
    target_id: UUID | None = Field(description="The memory that it bears on.")
    target_scope_id: UUID | None = Field(
        description="When this is an ancestor, approval leaves the target alone."
    )
    target_version: int | None = Field(description="The target's version when this was proposed.")
    current_version: int | None = Field(description="The target's version now.")
    current_text: str | None
    promotion: bool = Field(description="Approval moves a memory up into this scope.")
    memory_id: UUID | None = Field(description="What approval made or changed.")
    writable: bool = Field(description="Whether the caller may settle it.")
    proposer_id: UUID
    proposer_name: str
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


class Approval(BaseModel):
    text: Text | None = Field(None, description="Approve this instead of the proposed text.")
    keep_both: bool = Field(False, description="Add a memory, and leave the target as it is.")
    target_version: VersionNumber | None = Field(
        None, description="Needed when the target has changed since the proposal."
    )
