"""`banz scopes` and `banz members`."""

from typing import Any

import click

from app.cli.shared import names, options, output
from app.cli.shared.command import Group
from app.device.client import Client
from app.vocabulary import Role, ScopeKind

_scope = click.argument("scope")
_user = click.argument("user")


@click.group(cls=Group)
def scopes() -> None:
    """Manage organizations, projects and topics."""


@scopes.command("list")
def list_scopes() -> None:
    """List those that you can read."""
    with Client() as client:
        known = names.Scopes(client)
        items = [scope | {"path": known.path(scope["id"])} for scope in known.by_id.values()]
    items.sort(key=lambda scope: (scope["path"].split("/")[0] != "personal", scope["path"]))
    rows = (
        [output.short(s["id"]), s["kind"], s["role"], s["active_count"], s["path"]] for s in items
    )
    page = {"items": items, "next_cursor": None, "total": len(items)}
    output.listing(page, ["ID", "KIND", "ROLE", "MEMORIES", "SCOPE"], rows, "No scopes.")


@scopes.command()
@_scope
def show(scope: str) -> None:
    """Show one."""
    with Client() as client:
        known = names.Scopes(client)
        found = client.get(f"/v1/scopes/{known.id(scope)}")
        facts = {
            "Scope": known.path(found["id"]),
            "ID": found["id"],
            "External ID": found["external_id"],
            "Kind": found["kind"],
            "Your role": found["role"],
            "Memories": f"{found['active_count']:,} active, {found['forgotten_count']:,} forgotten",
        }
    output.answer(found, output.fields(facts))


@scopes.command()
@click.argument("kind", type=click.Choice([k.value for k in ScopeKind if k != ScopeKind.PERSONAL]))
@click.argument("name")
@click.option("--parent", metavar="SCOPE", help="A project without one is a personal project.")
@click.option("--external-id", help="Your own id for it. Giving it again adds nothing.")
def create(kind: str, name: str, parent: str | None, external_id: str | None) -> None:
    """Create one, with you as its admin."""
    with Client() as client:
        parent_id = names.Scopes(client).optional_id(parent)
        new = client.post(
            "/v1/scopes", kind=kind, name=name, parent_id=parent_id, external_id=external_id
        )
        path = names.Scopes(client).path(new["id"])
    output.answer(new, f"Created {kind} {path} ({output.short(new['id'])}).")


@scopes.command()
@_scope
@click.argument("name")
def rename(scope: str, name: str) -> None:
    """Give one another name."""
    with Client() as client:
        path = f"/v1/scopes/{names.Scopes(client).id(scope)}"
        renamed = client.call("PATCH", path, {"name": name})
    output.answer(renamed, f"Renamed {scope} to {renamed['name']}.")


@scopes.command()
@_scope
@click.option("--yes", is_flag=True, help="Also when it holds memories, which are then erased.")
def delete(scope: str, yes: bool) -> None:
    """Delete one, with all that is beneath it."""
    with Client() as client:
        known = names.Scopes(client)
        scope_id = known.id(scope)
        path = known.path(scope_id)
        if options.on_terminal():
            options.confirm(f"Delete {path}, all beneath it, and their memories for good?", yes)
            yes = True
        client.call("DELETE", f"/v1/scopes/{scope_id}", params={"confirm": yes})
    output.answer({"id": scope_id}, f"Deleted {path}.")


@click.group(cls=Group, default=None)
def members() -> None:
    """Manage who is in an organization or project."""


@members.command("list")
@_scope
@click.option("--inherited", is_flag=True, help="Also those whose access comes from elsewhere.")
@options.paged
def list_members(scope: str, inherited: bool, limit: int | None) -> None:
    """List them with their roles."""
    with Client() as client:
        page = client.page(_members_path(client, scope), limit, inherited=inherited)
    rows = ([output.short(m["user_id"]), _role_of(m), m["name"]] for m in page["items"])
    output.listing(page, ["ID", "ROLE", "NAME"], rows, "No members.")


def _role_of(member: dict[str, Any]) -> str:
    if member.get("via") in (None, "own"):
        return str(member["role"])
    return f"{member['effective_role']} (through the {member['via']})"


@members.command("set")
@_scope
@_user
@click.argument("role", type=options.choice(Role))
def set_member(scope: str, user: str, role: str) -> None:
    """Add a member, or change their role."""
    with Client() as client:
        path = f"{_members_path(client, scope)}/{names.user_id(client, user)}"
        member = client.call("PUT", path, {"role": role})
    output.answer(member, f"{member['name']} is now {_role_of(member)} of {scope}.")


@members.command()
@_scope
@_user
def remove(scope: str, user: str) -> None:
    """End a member's role."""
    with Client() as client:
        user_id = names.user_id(client, user)
        client.call("DELETE", f"{_members_path(client, scope)}/{user_id}")
    output.answer({"user_id": user_id}, f"Removed {user} from {scope}.")


def _members_path(client: Client, scope: str) -> str:
    return f"/v1/scopes/{names.Scopes(client).id(scope)}/members"
