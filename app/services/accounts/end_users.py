"""An application's end users: made when their service first names them, and known to it alone."""

from app import limits
from app.db.database import Database, Session
from app.db.tables import Token, User
from app.errors import Forbidden, Invalid
from app.schemas.accounts import ServiceGrant, UserCreate
from app.services import events
from app.services.access import Caller
from app.services.accounts import users


def id_in_header(value: str) -> str:
    """HTTP hands over a header's bytes as Latin-1."""
    try:
        named = value.encode("latin-1").decode().strip()
    except UnicodeError:
        raise Invalid("Send the id in Banz-Act-As as UTF-8.", reason="bad_end_user") from None
    if not 0 < len(named) <= limits.NAME_CHARS or not named.isprintable():
        raise Invalid(
            f"An end user's id has 1 to {limits.NAME_CHARS} printable characters.",
            reason="bad_end_user",
        )
    return named


async def add(db: Database, service: str, grant: ServiceGrant, external_id: str) -> None:
    """Nothing happens if another request was first."""
    new = UserCreate(name=external_id, external_id=external_id)
    settings = grant.settings.model_dump(mode="json", exclude_none=True) if grant.settings else {}
    async with db.transaction() as session:
        await users.add_user(session, new, service=service, settings=settings)


async def erase(session: Session, caller: Caller) -> None:
    user = await session.get(User, caller.user_id)
    if user is None:
        return
    if user.service is None or caller.service_token_id is None:
        raise Forbidden(
            "Only an application's end user is erased this way. Ask a server admin.",
            reason="not_an_end_user",
        )
    await users.destroy(session, user.id)
    # The user's own events can no longer be read, so whoever issued the token is told.
    if token := await session.get(Token, caller.service_token_id):
        told_in = await users.personal_id(session, token.user_id)
        await events.record(session, caller, events.NewEvent("user.erased", told_in, user.id))
