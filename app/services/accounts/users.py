"""Users, each made together with their personal scope."""

from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import delete, func
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from app.db.database import Lock, Session, hold
from app.db.tables import Member, Scope, User
from app.errors import Conflict, Forbidden, NotFound
from app.schemas import accounts as schemas
from app.services import events
from app.services.access import Caller
from app.services.accounts import members, scopes
from app.services.paging import Order, StoredText, paged
from app.vocabulary import Role, ScopeKind

_BY_NAME = Order([col(User.name)], tuple[StoredText])
_NOT_END_USERS = col(User.service).is_(None)


async def create(session: Session, caller: Caller, new: schemas.UserCreate) -> UUID:
    caller.require_admin()
    if new.is_admin and caller.service_token_id:
        raise Forbidden("A service may not make server admins.", reason="not_for_services")
    if user_id := await add_user(session, new):
        created = events.NewEvent("user.created", await personal_id(session, user_id), user_id)
        await events.record(session, caller, created)
        return user_id
    same = select(User.id).where(User.external_id == new.external_id, _NOT_END_USERS)
    if new.external_id and (user_id := await session.scalar(same)):
        return user_id
    raise Conflict("Another user has this name.", code="name_taken")


async def add_user(
    session: Session,
    new: schemas.UserCreate,
    *,
    service: str | None = None,
    settings: dict[str, Any] | None = None,
) -> UUID | None:
    """None when the name or the external id is taken."""
    user = User(**new.model_dump(), service=service, settings=settings or {})
    inserted = insert(User).values(user.model_dump()).on_conflict_do_nothing()
    if not await session.scalar(inserted.returning(col(User.id))):
        return None
    scope_id = uuid4()
    session.add(Scope(id=scope_id, kind=ScopeKind.PERSONAL, name=user.name, root_id=scope_id))
    await session.flush()
    session.add(Member(scope_id=scope_id, user_id=user.id, role=Role.ADMIN))
    return user.id


async def get(session: Session, user_id: UUID) -> schemas.User:
    if user := await session.get(User, user_id):
        return schemas.User.model_validate(user)
    raise NotFound("There is no such user.", reason="no_user")


async def personal_id(session: Session, user_id: UUID) -> UUID:
    own = select(Scope.id).join(Member).where(Member.user_id == user_id)
    if scope_id := await session.scalar(own.where(Scope.kind == ScopeKind.PERSONAL)):
        return scope_id
    raise NotFound("There is no such user.", reason="no_user")


async def me(session: Session, caller: Caller) -> schemas.Me:
    user, personal = await get(session, caller.user_id), caller.access.personal
    return schemas.Me(
        **user.model_dump() | {"is_admin": caller.is_admin},
        personal_scope_id=personal.id if personal else None,
        read_only=caller.read_only,
    )


async def find(session: Session, caller: Caller, asked: schemas.UserQuery) -> schemas.UserPage:
    query = select(User).where(_NOT_END_USERS)
    if asked.name is not None:
        query = query.where(User.name == asked.name)
    if asked.external_id is not None:
        query = query.where(User.external_id == asked.external_id)
    if asked.name is None or asked.external_id is not None:
        caller.require_admin()
    rows, page = await paged(session, query, _BY_NAME, asked)
    items = [schemas.User.model_validate(row[0]) for row in rows]
    if not caller.is_admin:
        items = [user.model_copy(update={"external_id": None}) for user in items]
    return schemas.UserPage(items=items, **page)


async def erase(session: Session, caller: Caller, user_id: UUID) -> None:
    caller.require_admin()
    await hold(session, Lock.OWNER)
    user = await get(session, user_id)
    admins = await session.scalar(select(func.count()).where(col(User.is_admin)))
    if user.is_admin and admins == 1:
        raise Conflict(
            "The last server admin cannot be deleted.",
            code="last_admin",
            reason="last_server_admin",
        )
    await destroy(session, user_id)
    if caller.user_id != user_id:
        erased = events.NewEvent("user.erased", caller.access.personal_id, user_id)
        await events.record(session, caller, erased)


async def destroy(session: Session, user_id: UUID) -> None:
    """With all that is theirs alone. What they wrote for a team stays the team's."""
    roots = select(Scope).join(Member).where(Member.user_id == user_id)
    roots = roots.where(col(Scope.parent_id).is_(None)).order_by(col(Scope.id))
    for root in (await session.scalars(roots.with_for_update(key_share=True, of=Scope))).all():
        if await members.has_others(session, root.id, user_id):
            await members.require_other_admin(session, [root.id], user_id)
        else:
            await scopes.destroy(session, await scopes.lock_subtree(session, root.id))
    await session.execute(delete(User).where(col(User.id) == user_id))
