from datetime import datetime
from typing import Any, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from app import limits
from app.schemas.common import Name, Output, Page, PageQuery, Time
from app.schemas.settings import SettingsUpdate

EVERY_OPERATION = "*"


class UserCreate(BaseModel):
    name: Name = Field(examples=["lin"])
    is_admin: bool = Field(False, description="A server admin manages users and the index.")
    external_id: Name | None = Field(
        None, description="Your own id for the user. Sending it again gives the same user."
    )


class User(Output):
    id: UUID
    name: str = Field(examples=["lin"])
    is_admin: bool
    external_id: str | None
    created_at: datetime


class Me(User):
    personal_scope_id: UUID | None = Field(description="Null when a service may not reach it.")
    read_only: bool = Field(description="Whether this token can only read.")
    token_id: UUID | None = Field(None, description="Of this token, unless it is a service's.")
    new_tokens_expire_by: datetime | None = Field(
        None, description="A token issued with this one ends no later. Null: it need not end."
    )
    may_create_organizations: bool = Field(True, description="The operator can limit it to admins.")


class UserQuery(PageQuery):
    name: Name | None = Field(None, description="The exact name. Only admins may leave it out.")
    external_id: Name | None = Field(None, description="For admins.")


class UserDeletion(BaseModel):
    confirm: bool = Field(
        False, description="Also erase organizations with no other member that others wrote in."
    )
    successor_id: UUID | None = Field(
        None,
        description="This user becomes admin of those organizations instead, and of any that"
        " would be left with members but no admin.",
    )


class UserPage(Page):
    items: list[User]


class ServiceGrant(BaseModel):
    """What a service may do for the user that it names in `Banz-Act-As`."""

    organization_ids: list[UUID] = Field(
        max_length=limits.BATCH_IDS,
        description="It acts only for these organizations' people, and only inside them.",
    )
    operations: list[Name] = Field(
        min_length=1,
        max_length=limits.BATCH_IDS,
        description="The operation ids that it may call. With `end_users`, `*` is all that it can.",
        examples=[["recall_memories", "submit_turn"]],
    )
    personal: bool = Field(False, description="It may also reach those people's personal memory.")
    end_users: bool = Field(
        False,
        strict=True,
        description="It makes and serves users of its own, who belong to the token's name."
        " Then `organization_ids` is empty, and both lists may be left out.",
    )
    settings: SettingsUpdate | None = Field(None, description="What a new end user starts with.")

    @model_validator(mode="before")
    @classmethod
    def _end_users_need_no_lists(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("end_users") is True:
            lists = {"organization_ids": [], "operations": [EVERY_OPERATION]}
            return lists | given | {"personal": True}
        return given

    @model_validator(mode="after")
    def _serves_one_kind_of_user(self) -> Self:
        if self.end_users and self.organization_ids:
            raise ValueError("A token with end_users has no organizations")
        if self.settings and not self.end_users:
            raise ValueError("Only a token with end_users has settings")
        return self


class TokenCreate(BaseModel):
    name: Name = Field(examples=["laptop"])
    read_only: bool = False
    expires_at: Time | None = None


class ServiceTokenCreate(TokenCreate):
    service: ServiceGrant


class Token(Output):
    id: UUID
    user_id: UUID
    name: str = Field(examples=["laptop"])
    read_only: bool
    service: ServiceGrant | None
    used_by_server: bool = Field(
        False, description="`banz serve` gave it to the CLI, which stops working without it."
    )
    expires_at: datetime | None
    created_at: datetime


class IssuedToken(Token):
    token: str = Field(description="Shown this once.", examples=["banz_…"])


class TokenPage(Page):
    items: list[Token]


class SignInCode(BaseModel):
    code: Name = Field(description="Good for one sign-in.")
