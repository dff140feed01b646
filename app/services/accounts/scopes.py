"""The scope tree."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from sqlalchemy import delete, or_
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from app.config import Config
from app.db.database import Session, among
from app.db.tables import Member, Scope
from app.errors import Conflict, Forbidden, Invalid, NotFound
from app.schemas import scopes as schemas
from app.schemas.common import PageQuery
from app.services import events
from app.services.access import Caller, Grant
from app.services.memories import erasure, writes
from app.services.paging import Order, StoredTime, paged
from app.vocabulary import Role, ScopeKind

_PARENT_KINDS = {
    ScopeKind.PROJECT: (ScopeKind.ORGANIZATION, ScopeKind.PERSONAL),
    ScopeKind.TOPIC: (ScopeKind.PROJECT,),
}
_OLDEST_FIRST = Order([col(Scope.created_at), col(Scope.id)], tuple[StoredTime, UUID])


async def create(
    session: Session, caller: Caller, new: schemas.ScopeCreate, config: Config
) -> UUID:
    parent = _parent_for(caller, new)
    if not parent and not may_create_organizations(caller, config):
        raise Forbidden(
            "On this server, only a server admin may make an organization.",
            reason="organizations_by_admins",
        )
    return await add(session, caller, new, parent)


async def add(
    session: Session, caller: Caller, new: schemas.ScopeCreate, parent: Grant | None
) -> UUID:
    """Once it is known that the caller may."""
    if parent:
        await writes.lock_scopes(session, [parent.id])
    scope_id = uuid4()
    scope = Scope(
        id=scope_id,
        kind=new.kind,
        name=new.name,
        parent_id=parent.id if parent else None,
        root_id=parent.root_id if parent else scope_id,
        external_id=new.external_id,
        external_id_owner=parent.id if parent else caller.user_id,
    )
    inserted = insert(Scope).values(scope.model_dump()).on_conflict_do_nothing()
    if not await session.scalar(inserted.returning(col(Scope.id))):
        same = select(Scope.id).where(
            Scope.external_id_owner == scope.external_id_owner, Scope.external_id == new.external_id
        )
        return (await session.scalars(same)).one()
    if new.kind is not ScopeKind.TOPIC:
        session.add(Member(scope_id=scope_id, user_id=caller.user_id, role=Role.ADMIN))
    await events.record(session, caller, events.NewEvent("scope.created", scope_id, scope_id))
    return scope_id


def may_create_organizations(caller: Caller, config: Config) -> bool:
    allowed = caller.is_admin or config.organization_creators == "anyone"
    return allowed and not caller.service_token_id


def _parent_for(caller: Caller, new: schemas.ScopeCreate) -> Grant | None:
    if new.kind is ScopeKind.PERSONAL:
        raise Invalid("A personal scope is made with its user.", reason="wrong_parent")
    if new.kind is ScopeKind.ORGANIZATION:
        if new.parent_id:
            raise Invalid("An organization has no parent.", reason="wrong_parent")
        if caller.service_token_id:
            raise Forbidden(
                "A service works only inside the organizations that it was given.",
                reason="not_for_services",
            )
        return None
    kinds = _PARENT_KINDS[new.kind]
    if caller.access.require(new.parent_id).kind not in kinds:
        raise Invalid(
            f"A {new.kind}'s parent must be of the kind {' or '.join(kinds)}.",
            reason="wrong_parent",
        )
    return caller.access.require(new.parent_id, Role.ADMIN)


async def get_created(session: Session, caller: Caller, scope_id: UUID) -> schemas.Scope:
    """The caller's access may be older than the scope, but holds its parent or is its admin."""
    scope = await session.get(Scope, scope_id)
    if scope and scope.parent_id and scope.id not in caller.access.grants:
        return _present(scope, caller.access.require(scope.parent_id, Role.ADMIN).role)
    if scope and (member := await session.get(Member, (scope_id, caller.user_id))):
        grant = caller.access.grants.get(scope_id)
        return _present(scope, grant.role if grant else member.role)
    return await get(session, caller, scope_id)


async def get(session: Session, caller: Caller, scope_id: UUID) -> schemas.Scope:
    role = caller.access.require(scope_id).role
    if scope := await session.get(Scope, scope_id):
        return _present(scope, role)
    raise NotFound("There is no such scope.", reason="no_scope")


async def list_readable(session: Session, caller: Caller, asked: PageQuery) -> schemas.ScopePage:
    query = select(Scope).where(among(Scope.id, caller.access.readable_ids))
    rows, page = await paged(session, query, _OLDEST_FIRST, asked)
    items = [_present(row[0], caller.access.grants[row[0].id].role) for row in rows]
    return schemas.ScopePage(items=items, **page)


async def rename(session: Session, caller: Caller, scope_id: UUID, name: str) -> schemas.Scope:
    grant = caller.access.require(scope_id, Role.ADMIN)
    scope = (await writes.lock_scopes(session, [scope_id]))[scope_id]
    scope.name = name
    await events.record(session, caller, events.NewEvent("scope.renamed", scope_id, scope_id))
    return _present(scope, grant.role)


async def remove(
    session: Session, caller: Caller, scope_id: UUID, asked: schemas.ScopeDeletion
) -> None:
    grant = caller.access.require(scope_id, Role.ADMIN)
    if grant.kind is ScopeKind.PERSONAL:
        raise Conflict("A personal scope goes only with its user.", code="personal_scope")
    subtree = await lock_subtree(session, scope_id)
    held = sum(scope.active_count + scope.forgotten_count for scope in subtree)
    if asked.expected_memories not in (None, held):
        raise Conflict(
            f"This scope and those beneath it now hold {held} memories,"
            f" not {asked.expected_memories}. Nothing was deleted.",
            code="scope_changed",
            params={"memories": held},
        )
    if held and not asked.confirm:
        raise Conflict(
            f"This scope and those beneath it hold {held} memories."
            " Send confirm=true to erase them with it.",
            code="scope_not_empty",
            params={"memories": held},
        )
    # Nobody can read a deleted scope's events, so its parent or its people are told instead.
    told_in = [grant.parent_id] if grant.parent_id else await _homes_of_members(session, subtree)
    await destroy(session, subtree)
    deleted = (events.NewEvent("scope.deleted", place, scope_id) for place in told_in)
    await events.record_all(session, caller, deleted)


async def lock_subtree(session: Session, scope_id: UUID) -> list[Scope]:
    beneath = select(Scope.id).where(
        or_(*(col(key) == scope_id for key in (Scope.id, Scope.parent_id, Scope.root_id)))
    )
    locked: dict[UUID, Scope] = {}
    # A child may have been added while we waited for its parent's lock.
    while unlocked := set(await session.scalars(beneath)) - locked.keys():
        locked |= await writes.lock_scopes(session, unlocked)
    return list(locked.values())


async def destroy(session: Session, subtree: Sequence[Scope]) -> None:
    scope_ids = [scope.id for scope in subtree]
    await erasure.erase_traces_of_scopes(session, scope_ids)
    await writes.empty_scopes(session, scope_ids)
    await session.execute(delete(Scope).where(among(Scope.id, scope_ids)))


async def _homes_of_members(session: Session, subtree: Sequence[Scope]) -> Sequence[UUID]:
    people = select(Member.user_id).where(among(Member.scope_id, [s.id for s in subtree]))
    homes = select(Scope.id).join(Member).where(Scope.kind == ScopeKind.PERSONAL)
    return (await session.scalars(homes.where(col(Member.user_id).in_(people)))).all()


def _present(scope: Scope, role: Role) -> schemas.Scope:
    return schemas.Scope(**scope.model_dump(), role=role, writable=role is not Role.VIEWER)
