from datetime import datetime
from uuid import UUID

from pydantic import BaseModel, Field

from app import limits
from app.schemas.common import Name, Output, Page, PageQuery, Time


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


class UserQuery(PageQuery):
    name: Name | None = Field(None, description="The exact name. Only admins may leave it out.")
    external_id: Name | None = Field(None, description="For admins.")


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
        description="The operation ids that it may call.",
        examples=[["recall_memories", "submit_turn"]],
    )
    personal: bool = Field(False, description="It may also reach those people's personal memory.")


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
    expires_at: datetime | None
    created_at: datetime


class IssuedToken(Token):
    token: str = Field(description="Shown this once.", examples=["banz_…"])


class TokenPage(Page):
    items: list[Token]


class SignInCode(BaseModel):
    code: Name = Field(description="Good for one sign-in.")
