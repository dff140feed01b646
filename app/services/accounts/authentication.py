"""From a bearer token to a caller."""

from dataclasses import replace
from datetime import datetime, timedelta
from hashlib import sha256
from uuid import UUID

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col

from app.db.database import Database
from app.db.tables import ServiceVisit, now
from app.errors import Forbidden, NotFound, Unauthenticated
from app.schemas.accounts import EVERY_OPERATION, ServiceGrant
from app.schemas.settings import Settings
from app.services import events
from app.services.access import Access, Caller, grants_of, load_access
from app.services.accounts import end_users

# These only read, though they are not GET.
READING_POSTS = frozenset({"recall_memories", "explain_recall", "preview_import"})
# With any of these, a service could leave the bounds that it was given.
NOT_FOR_SERVICES = frozenset(
    {
        "create_token",
        "create_service_token",
        "create_sign_in_code",
        "list_tokens",
        "revoke_token",
        "delete_user",
        "rebuild_index",
    }
)
# What a service may do in its own name.
_OWN_OPERATIONS = frozenset({"create_user", "list_users", "get_metrics"})
_NOT_FOR_END_USERS = NOT_FOR_SERVICES | _OWN_OPERATIONS
_VISIT_RECORDED_EVERY = timedelta(hours=1)
# These read only the topics that they name, and a user may have tens of thousands.
_WITHOUT_TOPICS = frozenset({None, "recall_memories", "explain_recall", "get_profile"})

_TOKEN = """
SELECT t.id, t.name, t.user_id, t.read_only, t.service, t.expires_at <= now() AS expired,
       u.is_admin, u.settings, {grants} AS grants
FROM tokens t JOIN users u ON u.id = t.user_id WHERE t.digest = $1
"""
_ACTED_FOR = """
SELECT u.id, u.settings, v.recorded_at FROM users u
LEFT JOIN service_visits v ON v.user_id = u.id AND v.token_id = $3
WHERE u.service IS NULL AND (u.id = $1 OR u.external_id = $2 OR u.name = $2)
ORDER BY u.id = $1 DESC NULLS LAST, u.external_id = $2 DESC NULLS LAST LIMIT 1
"""
_END_USER = f"""
SELECT u.id, u.settings, v.recorded_at, {grants_of("u.id")} AS grants FROM users u
LEFT JOIN service_visits v ON v.user_id = u.id AND v.token_id = $3
WHERE u.service = $1 AND u.external_id = $2
"""


def token_digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()


async def authenticate(
    db: Database, secret: str | None, *, act_as: str | None, operation: str | None, writes: bool
) -> Caller:
    """`operation` is None only to check that the token is good at all."""
    if not secret:
        raise Unauthenticated(
            "Send a token in the header `Authorization: Bearer …`.", reason="token_missing"
        )
    topics = operation not in _WITHOUT_TOPICS
    query = _TOKEN.format(grants=grants_of("u.id", topics=topics))
    found = await db.fetch(query, token_digest(secret))
    if not found:
        raise Unauthenticated("This token is unknown or was revoked.", reason="token_revoked")
    token = found[0]
    if token["expired"]:
        raise Unauthenticated("This token has expired.", code="token_expired")
    if token["read_only"] and writes:
        raise Forbidden("This token can only read.", code="read_only_token")

    if token["service"] is not None:
        grant = ServiceGrant(**token["service"])
        if operation and not _is_given(grant, operation):
            raise Forbidden(
                f"This service token was not given {operation}.", reason="not_for_services"
            )
        if act_as and grant.end_users:
            caller = await _end_user(db, token["id"], token["name"], grant, act_as)
        elif act_as:
            caller = await _acting_for(db, token["id"], grant, act_as, topics)
        elif operation is None or operation in _OWN_OPERATIONS:
            caller = Caller(
                token["user_id"], Access([]), Settings(), True, service_token_id=token["id"]
            )
        else:
            raise Forbidden("Name the user in the header Banz-Act-As.", code="act_as_required")
    elif act_as:
        raise Forbidden("Only a service token may send Banz-Act-As.", reason="services_only")
    else:
        access = Access.of_rows(token["grants"])
        settings = Settings(**token["settings"])
        caller = Caller(token["user_id"], access, settings, token["is_admin"], token_id=token["id"])
    if token["read_only"]:
        return replace(caller, access=caller.access.read_only(), read_only=True)
    return caller


def _is_given(grant: ServiceGrant, operation: str) -> bool:
    if grant.end_users and operation in _NOT_FOR_END_USERS:
        return False
    return operation in grant.operations or EVERY_OPERATION in grant.operations


async def _end_user(
    db: Database, token_id: UUID, service: str, grant: ServiceGrant, header: str
) -> Caller:
    external_id = end_users.id_in_header(header)
    while not (found := await db.fetch(_END_USER, service, external_id, token_id)):
        await end_users.add(db, service, grant, external_id)
    user_id, settings, recorded_at, grants = found[0]
    access = Access.of_rows(grants)
    caller = Caller(user_id, access, Settings(**settings), service_token_id=token_id)
    await _record_visit(db, caller, token_id, access.personal_id, recorded_at)
    return caller


async def _acting_for(
    db: Database, token_id: UUID, grant: ServiceGrant, name: str, topics: bool
) -> Caller:
    stranger = NotFound(
        "Banz-Act-As names no user of this service's organizations.", reason="no_user"
    )
    found = await db.fetch(_ACTED_FOR, _as_id(name), name, token_id)
    if not found:
        raise stranger
    user_id, settings, recorded_at = found[0]
    access = await load_access(db, user_id, topics=topics)
    roots = {
        root.id
        for root in access.within(set(grant.organization_ids)).grants.values()
        if root.parent_id is None
    }
    if not roots:
        raise stranger
    if grant.personal:
        roots.add(access.personal_id)
    caller = Caller(user_id, access.within(roots), Settings(**settings), service_token_id=token_id)
    await _record_visit(db, caller, token_id, access.personal_id, recorded_at)
    return caller


async def _record_visit(
    db: Database, caller: Caller, token_id: UUID, personal_id: UUID, last: datetime | None
) -> None:
    """Reads leave no event of their own, and the user should know of those too."""
    if last and last >= now() - _VISIT_RECORDED_EVERY:
        return
    visit = insert(ServiceVisit).values(
        token_id=token_id, user_id=caller.user_id, recorded_at=now()
    )
    due = col(ServiceVisit.recorded_at) < now() - _VISIT_RECORDED_EVERY
    renewed = visit.on_conflict_do_update(
        index_elements=["token_id", "user_id"], set_={"recorded_at": now()}, where=due
    )
    async with db.transaction() as session:
        if await session.scalar(renewed.returning(col(ServiceVisit.user_id))):
            event = events.NewEvent("service.acted", personal_id, token_id)
            await events.record(session, caller, event)


def _as_id(name: str) -> UUID | None:
    try:
        return UUID(name)
    except ValueError:
        return None
