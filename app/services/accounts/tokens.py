"""Issuing, listing and revoking tokens. Only their hashes are kept."""

import secrets
from collections.abc import Collection
from uuid import UUID

from sqlalchemy import delete
from sqlmodel import col, select

from app.db.database import Session
from app.db.tables import Token, now
from app.errors import Invalid, NotFound
from app.schemas import accounts as schemas
from app.schemas.common import PageQuery
from app.services import events
from app.services.access import Caller
from app.services.accounts import users
from app.services.accounts.authentication import NOT_FOR_SERVICES, token_digest
from app.services.idempotency import Idempotency
from app.services.paging import Order, StoredTime, paged

_OLDEST_FIRST = Order([col(Token.created_at), col(Token.id)], tuple[StoredTime, UUID])


def new_secret() -> str:
    return f"banz_{secrets.token_urlsafe(32)}"


async def issue(
    session: Session,
    caller: Caller,
    user_id: UUID,
    new: schemas.TokenCreate,
    idempotency: Idempotency,
) -> schemas.IssuedToken:
    """A retry gives the same token a new secret, since the first one was not kept."""
    personal_id = await _managed_personal_id(session, caller, user_id)
    secret = new_secret()

    async def add() -> UUID:
        if new.expires_at and new.expires_at <= now():
            raise Invalid("expires_at lies in the past.", reason="expiry_in_past")
        digest = token_digest(secret)
        token = Token(user_id=user_id, name=new.name, read_only=new.read_only, digest=digest)
        token.service = new.model_dump(mode="json").get("service")
        ends = filter(None, [new.expires_at, await users.new_tokens_expire_by(session, caller)])
        token.expires_at = min(ends, default=None)
        session.add(token)
        await events.record(session, caller, events.NewEvent("token.issued", personal_id, token.id))
        return token.id

    token = await session.get(Token, await idempotency.run(session, UUID, add))
    if token is None:
        raise NotFound("The token that this request made was since revoked.", reason="no_token")
    token.digest = token_digest(secret)
    return schemas.IssuedToken(**token.model_dump(), token=secret)


async def issue_for_service(
    session: Session,
    caller: Caller,
    new: schemas.ServiceTokenCreate,
    operations: Collection[str],
    idempotency: Idempotency,
) -> schemas.IssuedToken:
    caller.require_admin()
    allowed = set(operations) - NOT_FOR_SERVICES
    if new.service.end_users:
        allowed.add(schemas.EVERY_OPERATION)
    if refused := set(new.service.operations) - allowed:
        raise Invalid(
            f"These are not operations that a service may be given: {sorted(refused)}.",
            reason="not_for_services",
        )
    return await issue(session, caller, caller.user_id, new, idempotency)


async def list_of(
    session: Session, caller: Caller, user_id: UUID, asked: PageQuery
) -> schemas.TokenPage:
    await _managed_personal_id(session, caller, user_id)
    query = select(Token).where(Token.user_id == user_id)
    rows, page = await paged(session, query, _OLDEST_FIRST, asked)
    return schemas.TokenPage(items=[schemas.Token.model_validate(row[0]) for row in rows], **page)


async def revoke(session: Session, caller: Caller, user_id: UUID, token_id: UUID) -> None:
    personal_id = await _managed_personal_id(session, caller, user_id)
    revoked = delete(Token).where(col(Token.id) == token_id, col(Token.user_id) == user_id)
    if not await session.scalar(revoked.returning(col(Token.id))):
        raise NotFound("There is no such token.", reason="no_token")
    await events.record(session, caller, events.NewEvent("token.revoked", personal_id, token_id))


async def _managed_personal_id(session: Session, caller: Caller, user_id: UUID) -> UUID:
    if user_id != caller.user_id and not caller.is_admin:
        raise NotFound("There is no such user.", reason="no_user")
    return await users.personal_id(session, user_id)
