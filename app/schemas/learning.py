from datetime import datetime
from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, Field

from app import limits
from app.schemas.common import Cleaned, IdPrefix, Name, Output, Page, PageQuery, Time
from app.schemas.index import IndexStatus
from app.vocabulary import JobStatus, Outcome, Relation


class Message(BaseModel):
    role: Name = Field(description="Only what `user` says is learned.", examples=["user"])
    text: Annotated[str, Cleaned] = Field(examples=["以后周报都用中文写"])


class TurnCreate(BaseModel):
    session_id: Name = Field(examples=["s-42"])
    turn_id: Name = Field(examples=["1"])
    messages: list[Message] = Field(min_length=1, max_length=limits.TURN_MESSAGES)
    ended_at: Time | None = Field(
        None, description='With your offset: "tomorrow" counts from it. Now, in UTC, when absent.'
    )
    scope_id: UUID | None = Field(None, description="Where the conversation took place.")


class TurnAccepted(Output):
    job_id: UUID | None = Field(description="Null when learning from turns is off.")


class Conversation(Output):
    id: str = Field(description="The `session_id` of its turns.", examples=["s-42"])
    turns: int
    turns_waiting: int
    last_turn_at: datetime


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


class Outcomes(Output):
    """What became of a turn's facts. All zero: there was nothing to learn."""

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
    last_error: str | None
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
