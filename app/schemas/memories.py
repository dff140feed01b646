from datetime import UTC, datetime
from enum import StrEnum, auto
from typing import Annotated, Any, Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app import limits
from app.schemas.common import (
    Cleaned,
    End,
    IdPrefix,
    Metadata,
    MetadataText,
    Output,
    Page,
    PageQuery,
    Reason,
    Start,
    Tag,
    Tags,
    Text,
    Title,
    VersionNumber,
)
from app.vocabulary import MemoryStatus, Origin, VersionAction
from app.vocabulary import Metadata as StoredMetadata

_NEVER = datetime.max.replace(tzinfo=UTC)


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
    said_at: Start | None = Field(None, description="When it was said; now when absent.")
    expires_at: End | None = Field(None, description="When it stops being true.")
    pinned: bool = Field(False, description="Attach it to every task that reads its scope.")
    metadata: Metadata = {}


class StoredContent(Output):
    """A memory's fields as they are answered."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    title: Title
    text: Text
    tags: list[Tag]
    said_at: datetime = Field(description="When its present text was said.")
    expires_at: datetime | None
    pinned: bool
    metadata: StoredMetadata
    expired: bool = Field(
        default_factory=lambda given: (given["expires_at"] or _NEVER) <= datetime.now(UTC),
        description="Past `expires_at`, so recall leaves it out.",
    )


class MemoryCreate(NewContent):
    scope_id: UUID | None = Field(None, description="The personal scope when absent.")


class MemoryUpdate(BaseModel):
    """Only what is sent changes, except that a derived title follows the text."""

    text: Text | None = None
    title: Title | None = Field(None, description="An empty one is derived from the text.")
    tags: Tags | None = None
    said_at: Start | None = Field(None, description="Now, when only the text changes.")
    expires_at: End | None = Field(None, description="Null takes the end away.")
    pinned: bool | None = None
    metadata: Metadata | None = Field(None, description="Replaces all of it.")
    reason: Reason | None = None

    def given(self) -> dict[str, Any]:
        sent = self.model_dump(exclude={"reason"}, exclude_unset=True)
        return {name: one for name, one in sent.items() if one is not None or name == "expires_at"}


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


class Filters(BaseModel):
    """Applied before the best are chosen."""

    tags: Tags = Field([], description="Only what has any of these tags.")
    metadata: Metadata | None = Field(None, description="Only what has all of these values.")
    since: Start | None = Field(None, description="Only what was said then or later.")
    until: End | None = Field(None, description="Only what was said then or earlier.")


class QueryFilters(Filters):
    """The same in a query string."""

    metadata: MetadataText | None = Field(
        None, description="A JSON object: only what has all of its values."
    )


class MemoryQuery(PageQuery, QueryFilters):
    scope_id: UUID | None = Field(None, description="All readable scopes when absent.")
    status: MemoryStatus = MemoryStatus.ACTIVE
    q: Annotated[str, Field(max_length=limits.TEXT_CHARS), Cleaned] | None = Field(
        None, description="A substring of the title, the text or a tag, in any case or width."
    )
    tag: Tag | None = None
    pinned: bool | None = None
    expired: bool | None = None
    id_prefix: IdPrefix | None = Field(None, description="The start of an id.")
    sort: MemorySort = Field(MemorySort.CREATED, description="Newest first, or by title.")


class MemoryPage(Page):
    items: list[Memory]


class Batch(BaseModel):
    action: BatchAction
    ids: list[UUID] = Field(max_length=limits.BATCH_IDS)
    tags: Tags = []
    versions: dict[UUID, VersionNumber] = Field(
        {},
        max_length=limits.BATCH_IDS,
        description="By id. A memory that is no longer at its version is left out, as for an undo.",
    )

    @model_validator(mode="after")
    def _tag_actions_have_tags(self) -> Self:
        if self.action in (BatchAction.ADD_TAGS, BatchAction.REMOVE_TAGS) and not self.tags:
            raise ValueError(f"{self.action} needs tags")
        return self


class BatchResult(Output):
    items: list[Memory] = Field(description="The memories as they now stand.")
    changed: list[UUID] = Field(description="Those of `items` that got a new version.")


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
