"""Ways in for someone who holds no token yet: the owner's at a start, and a browser's by link."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from sqlalchemy import delete
from sqlmodel import col, select

from app.db.database import Database, Lock, Session, hold
from app.db.tables import SignInCode, Token, User, now
from app.errors import Forbidden, StartupError, Unauthenticated
from app.schemas import accounts as schemas
from app.schemas.accounts import UserCreate
from app.schemas.settings import Settings
from app.services.access import Access, Caller
from app.services.accounts import tokens, users
from app.services.accounts.authentication import token_digest
from app.services.accounts.users import add_user
from app.services.idempotency import Idempotency

OWNER_NAME = "owner"
CODE_LIFE = timedelta(hours=1)
BROWSER_TOKEN_LIFE = timedelta(days=30)


@dataclass(frozen=True)
class OwnerToken:
    id: UUID
    secret: str


async def ensure_owner(
    db: Database, *, configured: str | None, stored: str | None, may_reissue: bool
) -> OwnerToken | None:
    """A working token: the configured one, the one stored on this computer, or a new one.

    A replica of a shared database makes no token but the very first: None then.
    """
    async with db.transaction() as session:
        await hold(session, Lock.OWNER)
        admins = select(User.id).where(col(User.is_admin)).order_by(col(User.created_at))
        if (owner_id := await session.scalar(admins.limit(1))) is None:
            owner_id = await add_user(session, UserCreate(name=OWNER_NAME, is_admin=True))
            may_reissue = True
        assert owner_id, "The last admin cannot be deleted, so without one there is no user."
        if configured:
            if token := await _lasting_token(session, configured):
                if token.user_id != owner_id:
                    raise StartupError(
                        "BANZ_ADMIN_TOKEN is another user's token. Choose a new one."
                    )
                return _handed_to_cli(token, configured)
            await session.execute(delete(Token).where(col(Token.configured)))
        elif (
            stored
            and (token := await _lasting_token(session, stored))
            and token.user_id == owner_id
        ):
            return _handed_to_cli(token, stored)
        elif not may_reissue:
            return None
        secret = configured or tokens.new_secret()
        name = "BANZ_ADMIN_TOKEN" if configured else "banz serve"
        token = Token(
            user_id=owner_id, name=name, digest=token_digest(secret), configured=bool(configured)
        )
        session.add(token)
        return _handed_to_cli(token, secret)


def _handed_to_cli(token: Token, secret: str) -> OwnerToken:
    token.used_by_server = True
    return OwnerToken(token.id, secret)


async def _lasting_token(session: Session, secret: str) -> Token | None:
    lasting = select(Token).where(col(Token.expires_at).is_(None), ~col(Token.read_only))
    return await session.scalar(lasting.where(Token.digest == token_digest(secret)))


async def create_code(session: Session, token_id: UUID | None) -> schemas.SignInCode:
    """A code keeps the token out of a browser's history. It ends with the token that asked."""
    if token_id is None:
        raise Forbidden("A service cannot sign a browser in.", reason="not_for_services")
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
        raise Unauthenticated(
            "This link was used already or has expired. Sign in with a token.", reason="link_used"
        )
    user_id = (await session.get_one(Token, token_id)).user_id
    caller = Caller(user_id, Access([]), Settings(), token_id=token_id)
    new = schemas.TokenCreate(name="browser", expires_at=now() + BROWSER_TOKEN_LIFE)
    issued = await tokens.issue(session, caller, user_id, new, Idempotency(user_id))
    lasting = await users.new_tokens_expire_by(session, caller) is None
    (await session.get_one(Token, issued.id)).issues_lasting = lasting
    return issued
