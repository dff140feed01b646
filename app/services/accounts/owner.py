"""The first server admin, whom whoever runs the server can always sign in as."""

from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import delete
from sqlmodel import col, select

from app.db.database import Database, Lock, Session, hold
from app.db.tables import Token, User
from app.errors import StartupError
from app.schemas.accounts import UserCreate
from app.services.accounts.authentication import token_digest
from app.services.accounts.tokens import new_secret
from app.services.accounts.users import add_user

OWNER_NAME = "owner"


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
            if token := await _find(session, configured):
                if token.user_id != owner_id:
                    raise StartupError(
                        "BANZ_ADMIN_TOKEN is another user's token. Choose a new one."
                    )
                return OwnerToken(token.id, configured)
            await session.execute(delete(Token).where(col(Token.configured)))
        elif stored and (token := await _find(session, stored)) and token.user_id == owner_id:
            return OwnerToken(token.id, stored)
        elif not may_reissue:
            return None
        secret = configured or new_secret()
        name = "BANZ_ADMIN_TOKEN" if configured else "banz serve"
        token = Token(
            user_id=owner_id, name=name, digest=token_digest(secret), configured=bool(configured)
        )
        session.add(token)
        return OwnerToken(token.id, secret)


async def _find(session: Session, secret: str) -> Token | None:
    lasting = select(Token).where(col(Token.expires_at).is_(None), ~col(Token.read_only))
    return await session.scalar(lasting.where(Token.digest == token_digest(secret)))
