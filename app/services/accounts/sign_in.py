"""One-time codes, which let a link sign a browser in without putting a token in its history."""

import secrets
from datetime import timedelta
from uuid import UUID

from sqlalchemy import delete
from sqlmodel import col

from app.db.database import Session
from app.db.tables import SignInCode, Token, now
from app.errors import Forbidden, Unauthenticated
from app.schemas import accounts as schemas
from app.schemas.settings import Settings
from app.services.access import Access, Caller
from app.services.accounts import tokens
from app.services.accounts.authentication import token_digest
from app.services.idempotency import Once

CODE_LIFE = timedelta(hours=1)
BROWSER_TOKEN_LIFE = timedelta(days=30)


async def create_code(session: Session, token_id: UUID | None) -> schemas.SignInCode:
    """A code stands for the token that asked for it, and ends with that token."""
    if token_id is None:
        raise Forbidden("A service cannot sign a browser in.")
    await session.execute(delete(SignInCode).where(col(SignInCode.expires_at) < now()))
    code = secrets.token_urlsafe(24)
    expires_at = now() + CODE_LIFE
    session.add(SignInCode(digest=token_digest(code), token_id=token_id, expires_at=expires_at))
    return schemas.SignInCode(code=code)


async def redeem(session: Session, code: str) -> schemas.IssuedToken:
    used = delete(SignInCode).where(
        col(SignInCode.digest) == token_digest(code), col(SignInCode.expires_at) > now()
    )
    token_id = await session.scalar(used.returning(col(SignInCode.token_id)))
    if token_id is None:
        raise Unauthenticated("This link was used already or has expired. Sign in with a token.")
    user_id = (await session.get_one(Token, token_id)).user_id
    caller = Caller(user_id, Access([]), Settings(), token_id=token_id)
    new = schemas.TokenCreate(name="browser", expires_at=now() + BROWSER_TOKEN_LIFE)
    return await tokens.issue(session, caller, user_id, new, Once(user_id))
