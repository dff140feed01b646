from datetime import datetime
from uuid import UUID

from pydantic import BaseModel, Field

from app import limits
from app.schemas.common import Name, Output, Page, PageQuery
from app.vocabulary import Role, ScopeKind


class ScopeCreate(BaseModel):
    kind: ScopeKind = Field(examples=[ScopeKind.ORGANIZATION])
    name: Name = Field(examples=["Acme"])
    parent_id: UUID | None = Field(
        None, description="A project without one becomes a personal project."
    )
    external_id: Name | None = Field(
        None, description="Your own id for the scope. Sending it again gives the same scope."
    )


class ScopeUpdate(BaseModel):
    name: Name = Field(examples=["Acme"])


class Scope(Output):
    id: UUID
    kind: ScopeKind
    name: str = Field(examples=["Acme"])
    parent_id: UUID | None
    external_id: str | None
    role: Role = Field(description="The caller's.")
    writable: bool
    active_count: int
    forgotten_count: int
    created_at: datetime


class ScopeQuery(PageQuery):
    limit: int = Field(limits.PAGE_ITEMS, ge=1, le=limits.PAGE_ITEMS)


class ScopePage(Page):
    items: list[Scope]


class MemberUpdate(BaseModel):
    role: Role


class Member(Output):
    user_id: UUID
    name: str = Field(examples=["lin"])
    role: Role


class MemberPage(Page):
    items: list[Member]
