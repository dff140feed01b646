"""Users, each made together with their personal scope."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import delete, func
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from app.config import Config
from app.db.database import Lock, Session, hold
from app.db.tables import Member, Memory, MemoryVersion, Review, Scope, Token, Transcript, User
from app.errors import Conflict, Forbidden, Invalid, NotFound
from app.schemas import accounts as schemas
from app.services import events, passages
from app.services.access import Caller
from app.services.accounts import members, scopes
from app.services.paging import Order, StoredText, count, paged
from app.vocabulary import ReviewStatus, Role, ScopeKind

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


async def me(session: Session, caller: Caller, config: Config) -> schemas.Me:
    user, personal = await get(session, caller.user_id), caller.access.personal
    return schemas.Me(
        **user.model_dump() | {"is_admin": caller.is_admin},
        personal_scope_id=personal.id if personal else None,
        read_only=caller.read_only,
        token_id=caller.token_id,
        new_tokens_expire_by=await new_tokens_expire_by(session, caller),
        may_create_organizations=scopes.may_create_organizations(caller, config),
    )


async def new_tokens_expire_by(session: Session, caller: Caller) -> datetime | None:
    """A token that expires must not be able to outlive itself through another."""
    own = await session.get(Token, caller.token_id) if caller.token_id else None
    return own.expires_at if own and not own.issues_lasting else None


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


async def erase(
    session: Session, caller: Caller, user_id: UUID, asked: schemas.UserDeletion
) -> None:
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
    await _settle_organizations(session, caller, user_id, asked)
    await destroy(session, user_id)
    if caller.user_id != user_id:
        erased = events.NewEvent("user.erased", caller.access.personal_id, user_id)
        await events.record(session, caller, erased)


async def destroy(session: Session, user_id: UUID) -> None:
    """With all that is theirs alone. What they wrote for a team stays the team's."""
    for root in await _lock_roots(session, user_id):
        if not await members.has_others(session, root.id, user_id):
            await scopes.destroy(session, await scopes.lock_subtree(session, root.id))
    await passages.remove_transcripts(session, col(Transcript.user_id) == user_id)
    await session.execute(delete(User).where(col(User.id) == user_id))


async def _settle_organizations(
    session: Session, caller: Caller, user_id: UUID, asked: schemas.UserDeletion
) -> None:
    """None is left without an admin, and none takes others' writing with it unannounced."""
    leaderless, deserted, at_stake = [], [], 0
    for root in await _lock_roots(session, user_id):
        if await members.has_others(session, root.id, user_id):
            if await members.is_last_admin(session, [root.id], user_id):
                leaderless.append(root)
        elif written := await _written_by_others(session, root, user_id):
            deserted.append(root)
            at_stake += written
    if asked.successor_id == user_id:
        raise Invalid("The successor must be another user.", reason="bad_successor")
    if asked.successor_id:
        for root in leaderless + deserted:
            await members.put(session, caller, root.id, asked.successor_id, Role.ADMIN)
    elif leaderless:
        names = ", ".join(root.name for root in leaderless)
        raise Conflict(
            f"This user is the only admin of {names}, which others belong to."
            " Name the next admin with successor_id.",
            code="last_admin",
            reason="needs_successor",
            params={"organizations": names},
            ids=[root.id for root in leaderless],
        )
    elif deserted and not asked.confirm:
        names = ", ".join(root.name for root in deserted)
        raise Conflict(
            f"This user is the last member of {names}, which would be erased with {at_stake}"
            " memories that others wrote. Send confirm=true, or hand it over with successor_id.",
            code="erases_others_writing",
            params={"organizations": names, "memories": at_stake},
            ids=[root.id for root in deserted],
        )


async def _lock_roots(session: Session, user_id: UUID) -> Sequence[Scope]:
    roots = select(Scope).join(Member).where(Member.user_id == user_id)
    roots = roots.where(col(Scope.parent_id).is_(None)).order_by(col(Scope.id))
    return (await session.scalars(roots.with_for_update(key_share=True, of=Scope))).all()


async def _written_by_others(session: Session, root: Scope, user_id: UUID) -> int:
    """Memories and pending proposals, also of people who were since deleted."""
    if root.kind is ScopeKind.PERSONAL:
        return 0
    inside = select(Scope.id).where(Scope.root_id == root.id)
    by_another = select(MemoryVersion).where(
        MemoryVersion.memory_id == Memory.id, col(MemoryVersion.actor_id).is_distinct_from(user_id)
    )
    memories = select(Memory.id).where(col(Memory.scope_id).in_(inside), by_another.exists())
    proposals = select(Review.id).where(
        col(Review.scope_id).in_(inside),
        Review.status == ReviewStatus.PENDING,
        Review.proposer_id != user_id,
    )
    return await count(session, memories) + await count(session, proposals)
