"""Finding or making the personal projects and topics that an export names."""

from collections import defaultdict
from dataclasses import replace
from uuid import UUID

from sqlmodel import col, select

from app.db.database import Session, among
from app.db.tables import Scope
from app.schemas.scopes import ScopeCreate
from app.schemas.transfer import ExportedProject
from app.services.access import Access, Caller, Grant
from app.services.accounts import scopes
from app.services.memories import writes
from app.vocabulary import Role, ScopeKind

Homes = dict[str | None, UUID]
"""The scope for each id that the file gives a project or topic. None is the personal scope."""


def own_scope_ids(caller: Caller) -> list[UUID]:
    """The personal scope and all beneath it."""
    return caller.access.within({caller.access.personal_id}).readable_ids


async def lock(session: Session, caller: Caller, *, all_own: bool) -> Caller:
    """The caller, with the projects that they have once nobody can add or delete one."""
    personal_id = caller.access.require(None, Role.EDITOR).id
    if not all_own:
        await writes.lock_scopes(session, [personal_id])
        return caller
    own = await scopes.lock_subtree(session, personal_id)
    grants = (Grant(one.id, one.kind, one.parent_id, personal_id, Role.ADMIN) for one in own)
    return replace(caller, access=Access(grants))


async def existing_homes(
    session: Session, caller: Caller, projects: dict[str, ExportedProject]
) -> Homes:
    """A scope of the caller's own with that id, which may have been renamed, or else that name."""
    homes: Homes = {None: caller.access.personal_id}
    if not projects:
        return homes
    query = select(Scope).where(among(col(Scope.id), own_scope_ids(caller)))
    by_name: dict[tuple[UUID | None, str], list[UUID]] = defaultdict(list)
    for scope in await session.scalars(query.order_by(col(Scope.created_at))):
        listed = projects.get(str(scope.id))
        if listed and scope.kind is _kind(listed):
            homes[listed.id] = scope.id
        else:
            by_name[scope.parent_id, scope.name].append(scope.id)
    for project in _parents_first(projects):
        parent_id = homes.get(project.project)
        if parent_id and project.id not in homes and (same := by_name[parent_id, project.name]):
            homes[project.id] = same.pop(0)
    return homes


async def create_missing(
    session: Session, caller: Caller, projects: dict[str, ExportedProject], existing: Homes
) -> tuple[Caller, Homes]:
    """The caller that it gives may write to the new scopes."""
    homes = dict(existing)
    caller = replace(caller, access=Access(caller.access.grants.values()))
    for project in _parents_first(projects):
        if project.id not in homes:
            new = ScopeCreate(
                kind=_kind(project), name=project.name, parent_id=homes[project.project]
            )
            homes[project.id] = made = await scopes.add(
                session, caller, new, caller.access.require(new.parent_id)
            )
            caller.access.grants[made] = Grant(
                made, new.kind, new.parent_id, homes[None], Role.ADMIN
            )
    return caller, homes


def _kind(project: ExportedProject) -> ScopeKind:
    return ScopeKind.TOPIC if project.project else ScopeKind.PROJECT


def _parents_first(projects: dict[str, ExportedProject]) -> list[ExportedProject]:
    return sorted(projects.values(), key=lambda project: project.project is not None)
