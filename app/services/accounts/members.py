"""Who holds which role in an organization or a project."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import ColumnElement, delete
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from app.db.database import Session
from app.db.tables import Member, Scope, User
from app.errors import Conflict, Invalid, NotFound
from app.schemas import scopes as schemas
from app.services import events
from app.services.access import Caller, Grant
from app.services.memories.writes import lock_scopes
from app.services.paging import Order, StoredText, paged
from app.vocabulary import Role, ScopeKind

_BY_NAME = Order([col(User.name)], tuple[StoredText])


async def list_of(
    session: Session, caller: Caller, scope_id: UUID, asked: schemas.MemberQuery
) -> schemas.MemberPage:
    grant = caller.access.require(scope_id)
    if grant.kind is ScopeKind.TOPIC:
        grant = caller.access.require(grant.parent_id)
    counted = _reaches(grant) if asked.inherited else col(Member.scope_id) == grant.id
    people = select(User.id, User.name).where(
        col(User.id).in_(select(Member.user_id).where(counted))
    )
    rows, page = await paged(session, people, _BY_NAME, asked)
    items = await _present(session, caller, grant, {row.id: row.name for row in rows})
    return schemas.MemberPage(items=items, **page)


async def set_role(
    session: Session, caller: Caller, scope_id: UUID, user_id: UUID, role: Role
) -> schemas.Member:
    grant = await _lock_team(session, caller, scope_id, Role.ADMIN)
    if role is not Role.ADMIN:
        await _require_other_admin(session, grant, user_id)
    user = await put(session, caller, scope_id, user_id, role)
    return (await _present(session, caller, grant, {user_id: user.name}))[0]


async def put(session: Session, caller: Caller, scope_id: UUID, user_id: UUID, role: Role) -> User:
    """Unchecked: the scope is locked, and the caller may do this."""
    user = await session.get(User, user_id, with_for_update={"read": True, "key_share": True})
    if user is None or user.service:
        raise NotFound("There is no such user.", reason="no_user")
    member = insert(Member).values(scope_id=scope_id, user_id=user_id, role=role)
    await session.execute(member.on_conflict_do_update("members_pk", set_={"role": role}))
    await events.record(session, caller, events.NewEvent(f"member.set_{role}", scope_id, user_id))
    return user


async def remove(session: Session, caller: Caller, scope_id: UUID, user_id: UUID) -> None:
    """Anyone may leave. Leaving an organization ends every role beneath it."""
    needed = Role.VIEWER if user_id == caller.user_id else Role.ADMIN
    grant = await _lock_team(session, caller, scope_id, needed)
    await _require_other_admin(session, grant, user_id)
    ended_in = select(Scope.id).where((Scope.id == scope_id) | (Scope.root_id == scope_id))
    ended = delete(Member).where(col(Member.user_id) == user_id, col(Member.scope_id).in_(ended_in))
    left = (await session.scalars(ended.returning(col(Member.scope_id)))).all()
    if not left:
        raise NotFound("This user is not a member.", reason="not_a_member")
    removed = (events.NewEvent("member.removed", place, user_id) for place in left)
    await events.record_all(session, caller, removed)


async def is_last_admin(session: Session, scope_ids: Sequence[UUID], user_id: UUID) -> bool:
    admins = select(Member.user_id).where(
        col(Member.scope_id).in_(scope_ids), Member.role == Role.ADMIN
    )
    return set(await session.scalars(admins)) == {user_id}


async def has_others(session: Session, root_id: UUID, user_id: UUID) -> bool:
    others = select(Member.user_id).join(Scope).where(Scope.root_id == root_id)
    return await session.scalar(others.where(Member.user_id != user_id).limit(1)) is not None


async def _require_other_admin(session: Session, grant: Grant, user_id: UUID) -> None:
    """Of a scope and its organization, whose admins are the scope's too."""
    if await is_last_admin(session, [grant.id, grant.root_id], user_id):
        raise Conflict(
            "The last admin cannot be removed. Make someone else an admin first.",
            code="last_admin",
            ids=[grant.id],
        )


def _reaches(grant: Grant) -> ColumnElement[bool]:
    """The memberships that give a role in this organization or project."""
    place = col(Member.scope_id)
    if grant.kind is ScopeKind.ORGANIZATION:
        return (place == grant.id) | place.in_(select(Scope.id).where(Scope.parent_id == grant.id))
    return (place == grant.id) | ((place == grant.root_id) & (col(Member.role) == Role.ADMIN))


async def _present(
    session: Session, caller: Caller, grant: Grant, names: dict[UUID, str]
) -> list[schemas.Member]:
    held = select(Member).where(_reaches(grant), col(Member.user_id).in_(names))
    own: dict[UUID, Role] = {}
    elsewhere: dict[UUID, UUID] = {}
    for member in await session.scalars(held.execution_options(populate_existing=True)):
        if member.scope_id == grant.id:
            own[member.user_id] = member.role
        else:
            elsewhere[member.user_id] = member.scope_id

    def present(user_id: UUID) -> schemas.Member:
        role, source = own.get(user_id), elsewhere.get(user_id)
        if role and (not source or role is Role.ADMIN or grant.kind is ScopeKind.ORGANIZATION):
            effective, via, source = role, "own", grant.id
        elif grant.kind is ScopeKind.ORGANIZATION:
            effective, via = Role.VIEWER, "project"
        else:
            effective, via = Role.ADMIN, "organization"
        return schemas.Member(
            user_id=user_id,
            name=names[user_id],
            role=role or effective,
            direct=role is not None,
            effective_role=effective,
            via=via,
            via_scope_id=source if source in caller.access.grants else None,
        )

    # Someone may have left since their name was read.
    return [present(user_id) for user_id in names if user_id in own or user_id in elsewhere]


async def _lock_team(session: Session, caller: Caller, scope_id: UUID, role: Role) -> Grant:
    """Changes of roles in one organization take turns, or two admins could remove each other."""
    grant = caller.access.require(scope_id, role)
    if caller.access.is_private(grant):
        raise Invalid(
            "A personal scope and its projects are their owner's alone.",
            reason="personal_has_no_members",
        )
    if grant.kind is ScopeKind.TOPIC:
        raise Invalid("A topic has its project's members.", reason="topic_has_no_members")
    await lock_scopes(session, [grant.id, grant.root_id])
    return grant
