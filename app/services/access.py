"""Who may do what in which scope. Every query starts from an `Access`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from app.db.database import Database
from app.errors import Forbidden, NotFound
from app.schemas.settings import Settings
from app.vocabulary import Role, ScopeKind

_RANKS = {Role.VIEWER: 0, Role.EDITOR: 1, Role.ADMIN: 2}

_GRANTS = """
WITH held AS (
    SELECT s.id, s.kind, s.parent_id, s.root_id, m.role
    FROM members m JOIN scopes s ON s.id = m.scope_id WHERE m.user_id = {user_id}
), reached AS (
    SELECT * FROM held
    UNION ALL  -- An organization's admin is admin of its projects.
    SELECT s.id, s.kind, s.parent_id, s.root_id, held.role
    FROM held JOIN scopes s ON s.parent_id = held.id AND s.kind = 'project'
    WHERE held.kind = 'organization' AND held.role = 'admin'
    UNION ALL  -- A project's member reads its organization.
    SELECT s.id, s.kind, s.parent_id, s.root_id, 'viewer'
    FROM held JOIN scopes s ON s.id = held.parent_id WHERE s.kind = 'organization'
)
SELECT * FROM reached
"""
_TOPIC_GRANTS = """
UNION ALL  -- A project's role holds in its topics.
SELECT s.id, s.kind, s.parent_id, s.root_id, project.role
FROM (SELECT DISTINCT id, role FROM reached WHERE kind = 'project') project
JOIN scopes s ON s.parent_id = project.id
"""
_NAMED_TOPICS = """
SELECT id, parent_id FROM scopes WHERE kind = 'topic'
AND id = ANY($1::uuid || ARRAY(SELECT scope_id FROM memories WHERE id = ANY($2)))
"""


@dataclass(frozen=True, slots=True)
class Grant:
    """A scope that the user may read, and their role in it."""

    id: UUID
    kind: ScopeKind
    parent_id: UUID | None
    root_id: UUID
    role: Role

    def allows(self, role: Role) -> bool:
        return _RANKS[self.role] >= _RANKS[role]

    @property
    def writable(self) -> bool:
        return self.allows(Role.EDITOR)


class Access:
    def __init__(self, grants: Iterable[Grant]) -> None:
        strongest_last = sorted(grants, key=lambda grant: _RANKS[grant.role])
        self.grants = {grant.id: grant for grant in strongest_last}
        self.personal = next((g for g in strongest_last if g.kind is ScopeKind.PERSONAL), None)

    @classmethod
    def of_rows(cls, rows: Iterable[Sequence[Any]]) -> "Access":
        return cls(
            Grant(scope_id, ScopeKind(kind), parent_id, root_id, Role(role))
            for scope_id, kind, parent_id, root_id, role in rows
        )

    @property
    def readable_ids(self) -> list[UUID]:
        """Topics last: they are many and small, and a search may treat the first few apart."""
        return sorted(
            self.grants, key=lambda scope_id: self.grants[scope_id].kind is ScopeKind.TOPIC
        )

    @property
    def personal_id(self) -> UUID:
        if self.personal is None:
            raise Forbidden(
                "This service token does not reach personal memory.", reason="no_personal_access"
            )
        return self.personal.id

    def require(self, scope_id: UUID | None, role: Role = Role.VIEWER) -> Grant:
        """The named scope, or else the personal one."""
        grant = self.grants.get(scope_id or self.personal_id)
        if grant is None:
            raise NotFound("There is no such scope.", reason="no_scope")
        if not grant.allows(role):
            raise Forbidden(
                f"This needs the {role} role in the scope; yours is {grant.role}.",
                reason="role_too_low",
                params={"needed": role, "held": grant.role},
            )
        return grant

    def selected_ids(self, scope_id: UUID | None) -> list[UUID]:
        """What a list reads: the named scope, or else all."""
        return [self.require(scope_id).id] if scope_id else self.readable_ids

    def may_write(self, scope_id: UUID | None) -> bool:
        return scope_id in self.grants and self.grants[scope_id].writable

    def lineage_ids(self, scope_id: UUID) -> list[UUID]:
        """The scope, then its ancestors. Whoever reads a scope reads those."""
        line = [self.require(scope_id).id]
        while parent_id := self.grants[line[-1]].parent_id:
            line.append(parent_id)
        return line

    def is_private(self, grant: Grant) -> bool:
        return self.grants[grant.root_id].kind is ScopeKind.PERSONAL

    def within(self, root_ids: Collection[UUID]) -> "Access":
        return Access(grant for grant in self.grants.values() if grant.root_id in root_ids)

    def read_only(self) -> "Access":
        return Access(replace(grant, role=Role.VIEWER) for grant in self.grants.values())


@dataclass(frozen=True)
class Caller:
    user_id: UUID
    access: Access
    settings: Settings
    is_admin: bool = False
    read_only: bool = False
    token_id: UUID | None = None
    service_token_id: UUID | None = None

    def require_admin(self) -> None:
        if not self.is_admin:
            raise Forbidden("Only a server admin may do this.", reason="server_admin_only")


def grants_of(user_id: str, *, topics: bool = True) -> str:
    """SQL that gives the rows of an `Access` as one array, for a user id in SQL."""
    rows = _GRANTS.format(user_id=user_id) + (_TOPIC_GRANTS if topics else "")
    return f"ARRAY(SELECT one FROM ({rows}) one)"


async def load_access(db: Database, user_id: UUID, *, topics: bool = True) -> Access:
    return Access.of_rows(
        (await db.fetch(f"SELECT {grants_of('$1', topics=topics)}", user_id))[0][0]
    )


async def with_named_topics(
    db: Database, caller: Caller, scope_id: UUID | None, memory_ids: Sequence[UUID] = ()
) -> Caller:
    """For a caller loaded without topics: adds this one, and those that hold these memories."""
    grants = caller.access.grants
    if not memory_ids and (scope_id is None or scope_id in grants):
        return caller
    topics = [
        replace(grants[project_id], id=topic_id, kind=ScopeKind.TOPIC, parent_id=project_id)
        for topic_id, project_id in await db.fetch(_NAMED_TOPICS, scope_id, memory_ids)
        if project_id in grants
    ]
    return replace(caller, access=Access([*grants.values(), *topics]))
