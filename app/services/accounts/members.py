"""Who holds which role in an organization or a project."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import delete
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from app.db.database import Session
from app.db.tables import Member, Scope, User
from app.errors import Conflict, Invalid, NotFound
from app.schemas import scopes as schemas
from app.schemas.common import PageQuery
from app.services import events
from app.services.access import Caller, Grant
from app.services.memories.writes import lock_scopes
from app.services.paging import Order, StoredText, paged
from app.vocabulary import Role, ScopeKind

_BY_NAME = Order([col(User.name)], tuple[StoredText])


async def list_of(
    session: Session, caller: Caller, scope_id: UUID, asked: PageQuery
) -> schemas.MemberPage:
    grant = caller.access.require(scope_id)
    held_on = grant.parent_id if grant.kind is ScopeKind.TOPIC else grant.id
    query = select(Member.user_id, User.name, Member.role).join(User)
    rows, page = await paged(session, query.where(Member.scope_id == held_on), _BY_NAME, asked)
    return schemas.MemberPage(items=[schemas.Member.model_validate(row) for row in rows], **page)


async def set_role(
    session: Session, caller: Caller, scope_id: UUID, user_id: UUID, role: Role
) -> schemas.Member:
    grant = await _lock_team(session, caller, scope_id, Role.ADMIN)
    user = await session.get(User, user_id, with_for_update={"read": True, "key_share": True})
    if user is None or user.service is not None:
        raise NotFound("There is no such user.", reason="no_user")
    if role is not Role.ADMIN:
        await require_other_admin(session, [grant.id, grant.root_id], user_id)
    member = insert(Member).values(scope_id=scope_id, user_id=user_id, role=role)
    await session.execute(member.on_conflict_do_update("members_pk", set_={"role": role}))
    await events.record(session, caller, events.NewEvent(f"member.set_{role}", scope_id, user_id))
    return schemas.Member(user_id=user_id, name=user.name, role=role)


async def remove(session: Session, caller: Caller, scope_id: UUID, user_id: UUID) -> None:
    """Anyone may leave. Leaving an organization ends every role beneath it."""
    needed = Role.VIEWER if user_id == caller.user_id else Role.ADMIN
    grant = await _lock_team(session, caller, scope_id, needed)
    await require_other_admin(session, [grant.id, grant.root_id], user_id)
    ended_in = select(Scope.id).where((Scope.id == scope_id) | (Scope.root_id == scope_id))
    ended = delete(Member).where(col(Member.user_id) == user_id, col(Member.scope_id).in_(ended_in))
    left = (await session.scalars(ended.returning(col(Member.scope_id)))).all()
    if not left:
        raise NotFound("This user is not a member.", reason="not_a_member")
    removed = (events.NewEvent("member.removed", place, user_id) for place in left)
    await events.record_all(session, caller, removed)


async def require_other_admin(session: Session, scope_ids: Sequence[UUID], user_id: UUID) -> None:
    """Of a scope and its organization, whose admins are the scope's too."""
    admins = select(Member.user_id).where(
        col(Member.scope_id).in_(scope_ids), Member.role == Role.ADMIN
    )
    if set(await session.scalars(admins)) == {user_id}:
        raise Conflict(
            "The last admin cannot be removed. Make someone else an admin first.",
            code="last_admin",
            ids=scope_ids[:1],
        )


async def has_others(session: Session, root_id: UUID, user_id: UUID) -> bool:
    others = select(Member.user_id).join(Scope).where(Scope.root_id == root_id)
    return await session.scalar(others.where(Member.user_id != user_id).limit(1)) is not None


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
