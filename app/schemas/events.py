from datetime import datetime
from uuid import UUID

from pydantic import BaseModel, Field

from app import limits
from app.schemas.common import Output


class EventQuery(BaseModel):
    after: int = Field(0, ge=0, le=2**53, description="The last `id` that you have seen.")
    limit: int = Field(limits.PAGE_ITEMS, ge=1, le=limits.PAGE_ITEMS)
    wait_seconds: float = Field(0, ge=0, le=60, description="How long to wait for an event.")
    scope_id: UUID | None = None


class Event(Output):
    id: int = Field(description="Grows in the order in which events became visible.")
    type: str = Field(examples=["memory.created"])
    scope_id: UUID
    subject_id: UUID = Field(description="The memory, review, scope, user or token in question.")
    memory_id: UUID | None = Field(description="The subject, when it is a memory.")
    version: int | None
    actor_id: UUID
    service_token_id: UUID | None = Field(description="Set when a service acted for the actor.")
    created_at: datetime


class EventPage(Output):
    items: list[Event]
    next_cursor: str | None = Field(description="The next `after`, when more is ready now.")
    total: int = Field(description="Readable events after `after`, counted up to 10,000.")
