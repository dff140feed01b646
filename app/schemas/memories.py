from datetime import datetime
from enum import StrEnum, auto
from typing import Annotated, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from app import limits
from app.schemas.common import (
    Cleaned,
    IdPrefix,
    Output,
    Page,
    PageQuery,
    Reason,
    Tag,
    Tags,
    Text,
    Title,
)
from app.vocabulary import MemoryStatus, Origin, VersionAction


class Editors(StrEnum):
    OWNER = auto()
    PROJECT_EDITORS = auto()
    ORGANIZATION_EDITORS = auto()


class MemorySort(StrEnum):
    CREATED = auto()
    UPDATED = auto()
    TITLE = auto()


class BatchAction(StrEnum):
    FORGET = auto()
    RESTORE = auto()
    PROMOTE = auto()
    ADD_TAGS = auto()
    REMOVE_TAGS = auto()


class NewContent(BaseModel):
    """A memory's fields as they are sent."""

    text: Text
    title: Title | None = Field(None, description="Derived from the text when absent.")
    tags: Tags = []


class StoredContent(Output):
    """A memory's fields as they are answered."""

    title: Title
    text: Text
    tags: list[Tag]


class MemoryCreate(NewContent):
    scope_id: UUID | None = Field(None, description="The personal scope when absent.")


class MemoryUpdate(BaseModel):
    """Only what is sent changes, except that a derived title follows the text."""

    text: Text | None = None
    title: Title | None = Field(None, description="An empty one is derived from the text.")
    tags: Tags | None = None
    reason: Reason | None = None


class Memory(StoredContent):
    id: UUID
    scope_id: UUID
    status: MemoryStatus
    version: int
    writable: bool = Field(description="Whether the caller may change it.")
    editable_by: Editors
    origin: Origin
    created_at: datetime
    updated_at: datetime


class PromotedMemory(Memory):
    review_id: UUID | None = Field(description="Set when the move waits for a review above.")


class MemoryQuery(PageQuery):
    scope_id: UUID | None = Field(None, description="All readable scopes when absent.")
    status: MemoryStatus = MemoryStatus.ACTIVE
    q: Annotated[str, Field(max_length=limits.TEXT_CHARS), Cleaned] | None = Field(
        None, description="A substring of the title, the text or a tag, in any case or width."
    )
    tag: Tag | None = None
    id_prefix: IdPrefix | None = Field(None, description="The start of an id.")
    sort: MemorySort = Field(MemorySort.CREATED, description="Newest first, or by title.")


class MemoryPage(Page):
    items: list[Memory]


class Batch(BaseModel):
    action: BatchAction
    ids: list[UUID] = Field(max_length=limits.BATCH_IDS)
    tags: Tags = []

    @model_validator(mode="after")
    def _tag_actions_have_tags(self) -> Self:
        if self.action in (BatchAction.ADD_TAGS, BatchAction.REMOVE_TAGS) and not self.tags:
            raise ValueError(f"{self.action} needs tags")
        return self


class BatchResult(Output):
    items: list[Memory] = Field(description="The memories as they now stand.")


class Version(StoredContent):
    version: int
    scope_id: UUID
    status: MemoryStatus
    action: VersionAction
    reason: str | None
    actor_id: UUID | None
    actor_name: str | None
    created_at: datetime


class VersionPage(Page):
    items: list[Version]
