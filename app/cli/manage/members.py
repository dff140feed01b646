"""`banz members`."""

import click

from app.cli.shared import names, options, output
from app.cli.shared.command import Group
from app.device.client import Client
from app.vocabulary import Role

_scope = click.argument("scope")
_user = click.argument("user")


@click.group(cls=Group, default=None)
def members() -> None:
    """Manage who is in an organization or project."""


@members.command("list")
@_scope
@options.paged
def list_members(scope: str, limit: int | None) -> None:
    """List them with their roles."""
    with Client() as client:
        page = client.page(_path(client, scope), limit)
    rows = ([output.short(m["user_id"]), m["role"], m["name"]] for m in page["items"])
    output.listing(page, ["ID", "ROLE", "NAME"], rows, "No members.")


@members.command("set")
@_scope
@_user
@click.argument("role", type=options.choice(Role))
def set_member(scope: str, user: str, role: str) -> None:
    """Add a member, or change their role."""
    with Client() as client:
        path = f"{_path(client, scope)}/{names.user_id(client, user)}"
        member = client.call("PUT", path, {"role": role})
    output.answer(member, f"{member['name']} is now {member['role']} of {scope}.")


@members.command()
@_scope
@_user
def remove(scope: str, user: str) -> None:
    """End a member's role."""
    with Client() as client:
        user_id = names.user_id(client, user)
        client.call("DELETE", f"{_path(client, scope)}/{user_id}")
    output.answer({"user_id": user_id}, f"Removed {user} from {scope}.")


def _path(client: Client, scope: str) -> str:
    return f"/v1/scopes/{names.Scopes(client).id(scope)}/members"
