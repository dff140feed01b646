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


class ScopeDeletion(BaseModel):
    confirm: bool = False
    expected_memories: int | None = Field(
        None,
        ge=0,
        description="Active and forgotten, in it and beneath it. With another count it is 409.",
    )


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


class MemberQuery(ScopeQuery):
    inherited: bool = Field(
        False, description="Also an organization's admins, or its projects' members."
    )


class MemberUpdate(BaseModel):
    role: Role


class Member(Output):
    user_id: UUID
    name: str = Field(examples=["lin"])
    role: Role = Field(description="The one given here, or else the inherited one.")
    direct: bool = Field(True, description="False for someone who was given no role here.")
    effective_role: Role | None = Field(None, description="What they can really do here.")
    via: str | None = Field(
        None,
        description="Where that comes from: `own`, `organization` or `project`.",
        examples=["own"],
    )
    via_scope_id: UUID | None = Field(None, description="That scope, if the caller may read it.")


class MemberPage(Page):
    items: list[Member]
