from datetime import datetime
from enum import StrEnum, auto
from typing import Annotated, Any
from uuid import UUID

from pydantic import AliasChoices, BaseModel, Field, model_validator

from app import limits
from app.schemas.common import Cleaned, IdPrefix, Metadata, Name, Output, Page, PageQuery, Time
from app.schemas.index import IndexStatus
from app.vocabulary import JobStatus, Outcome, Relation
from app.vocabulary import Metadata as StoredMetadata

_TEXT_PARTS = ("text", "input_text", "output_text")


class Message(BaseModel):
    role: Name = Field(description="Only what `user` says is learned.", examples=["user"])
    text: Annotated[str, Cleaned] = Field(examples=["以后周报都用中文写"])


class ContentPart(BaseModel):
    type: Name = Field("text", description="Only text is kept: not images, tools or thinking.")
    text: Annotated[str, Cleaned] | None = None


class ContentMessage(BaseModel):
    """A message as chat APIs and frameworks have it."""

    role: Name = Field(
        validation_alias=AliasChoices("role", "type"),
        description="Also `human` and `ai`.",
        examples=["user"],
    )
    content: (
        Annotated[str, Cleaned]
        | Annotated[
            list[ContentPart | Annotated[str, Cleaned]], Field(max_length=limits.TURN_MESSAGES)
        ]
        | None
    ) = Field(examples=["以后周报都用中文写"])
    text: Annotated[str, Cleaned] | None = Field(None, description="If sent, this counts instead.")

    @model_validator(mode="before")
    @classmethod
    def _as_frameworks_dump_it(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return ({"content": None} if "tool_calls" in data else {}) | data

    def said(self) -> str:
        content = self.content if self.text is None else self.text
        parts = content if isinstance(content, list) else [content or ""]
        texts = (
            part if isinstance(part, str) else part.type in _TEXT_PARTS and part.text
            for part in parts
        )
        return "\n".join(text for text in texts if text)


class TurnCreate(BaseModel):
    session_id: Name = Field(examples=["s-42"])
    turn_id: Name = Field(examples=["1"])
    # Describing every wrong part of every message would take hundreds of megabytes.
    messages: list[ContentMessage | Message] = Field(
        min_length=1, max_length=limits.TURN_MESSAGES, fail_fast=True
    )
    ended_at: Time | None = Field(
        None, description='With your offset: "tomorrow" counts from it. Now, in UTC, when absent.'
    )
    scope_id: UUID | None = Field(None, description="Where the conversation took place.")
    metadata: Metadata = Field({}, description="Goes to what is learned from it.")
    bulk: bool = Field(False, description="One of many past turns: it yields to live ones.")


class TurnAccepted(Output):
    job_id: UUID | None = Field(description="Null when learning from turns is off.")


class Conversation(Output):
    id: str = Field(description="The `session_id` of its turns.", examples=["s-42"])
    turns: int
    turns_waiting: int
    first_turn_at: datetime
    last_turn_at: datetime
    preview: str | None = Field(description="The user's first words that are still kept.")


class ConversationPage(Page):
    items: list[Conversation]


class LearningStarted(Output):
    job_ids: list[UUID] = Field(description="One for each turn whose text is still kept.")


class Source(Output):
    """A turn that a memory was learned from. Only its owner sees more than who and when."""

    id: UUID
    user_id: UUID
    user_name: str
    ended_at: datetime
    session_id: str | None
    turn_id: str | None
    messages: list[Message] | None


class SourcePage(Page):
    items: list[Source]


class Remembered(Output):
    outcome: Outcome
    relation: Relation | None = Field(description="Null when it was blocked.")
    memory_id: UUID | None
    review_id: UUID | None
    reason: str | None = Field(None, description="Why it was blocked.", examples=["forgotten"])


class Fate(StrEnum):
    """The gate's outcomes, and two for what never came to the gate."""

    CREATED = auto()
    DUPLICATE = auto()
    SUPPLEMENTED = auto()
    REVIEW = auto()
    BLOCKED = auto()
    DROPPED = auto()
    FORGOTTEN = auto()


class Finding(Output):
    """Something that was found in a turn, and what became of it."""

    text: str | None = Field(None, description="Null when it is not, or no longer, kept.")
    outcome: Fate
    reason: str | None = Field(
        None, description="Why it was dropped or blocked.", examples=["topic_learning_off"]
    )
    relation: Relation | None = None
    scope_id: UUID | None = None
    memory_id: UUID | None = None
    review_id: UUID | None = None


class Turn(Output):
    id: UUID
    session_id: str
    turn_id: str
    scope_id: UUID
    messages: list[Message] | None = Field(description="Null once they are no longer kept.")
    metadata: StoredMetadata
    ended_at: datetime
    created_at: datetime
    job_id: UUID
    status: JobStatus = Field(description="Its job's.")
    facts: list[Finding]


class TurnPage(Page):
    items: list[Turn]


class Outcomes(Output):
    """What became of a turn's facts. All zero: nothing came to the gate."""

    created: int
    duplicate: int
    supplemented: int
    review: int
    blocked: int


class Job(Output):
    id: UUID
    status: JobStatus
    session_id: str
    turn_id: str
    attempts: int
    outcomes: Outcomes | None = Field(description="Set once it has succeeded.")
    preview: str | None = Field(description="The start of what the user said.")
    facts: list[Finding] = Field(description="What it found, once it has succeeded.")
    last_error: str | None
    last_error_code: str | None = Field(description="The kind of `last_error`.")
    last_error_at: datetime | None
    created_at: datetime
    finished_at: datetime | None


class JobQuery(PageQuery):
    status: JobStatus | None = None
    session_id: Name | None = None
    id_prefix: IdPrefix | None = Field(None, description="The start of an id.")


class JobPage(Page):
    items: list[Job]


class Status(Output):
    learner: str = Field(examples=["built-in"])
    learn_from_turns: bool
    turns_waiting: int = Field(description="Not yet learned from; failed ones too.")
    turns_ready: int
    jobs_failed: int
    reviews_pending: int
    waiting_reason: str | None = Field(description="Why jobs are waiting, if they are held up.")
    waiting_reason_code: str | None = Field(None, description="The kind of `waiting_reason`.")
    last_error: str | None = Field(description="The index's while it fails, else the last job's.")
    last_error_code: str | None = Field(None, description="The kind of `last_error`.")
    last_error_at: datetime | None
    index: IndexStatus
