"""`banz users`."""

import click

from app.cli.shared import names, options, output
from app.cli.shared.command import Group
from app.device.client import Client
from app.device.errors import Refused


@click.group(cls=Group)
def users() -> None:
    """List, add and delete users (server admins)."""


@users.command("list")
@options.words("--name", help="The exact name. Anyone may ask for one.")
@click.option("--external-id")
@options.paged
def list_users(name: str | None, external_id: str | None, limit: int | None) -> None:
    """List them by name."""
    with Client() as client:
        page = client.page("/v1/users", limit, name=name, external_id=external_id)
    rows = (
        [output.short(u["id"]), u["name"], u["is_admin"], u["external_id"]] for u in page["items"]
    )
    output.listing(page, ["ID", "NAME", "ADMIN", "EXTERNAL ID"], rows, "No users match.")


@users.command()
@click.argument("name")
@click.option("--admin", is_flag=True, help="A server admin manages users and the index.")
@click.option("--external-id", help="Your own id for them. Giving it again adds nobody.")
def add(name: str, admin: bool, external_id: str | None) -> None:
    """Add a user, with a personal scope."""
    with Client() as client:
        user = client.post("/v1/users", name=name, is_admin=admin, external_id=external_id)
    output.answer(user, f"Added {user['name']} ({output.short(user['id'])}).")
    output.hint(f"Give them a token: banz tokens create laptop --user {output.short(user['id'])}")


@users.command()
@click.argument("user")
@click.option("--successor", metavar="USER", help="Admin of the organizations that need one.")
@click.option(
    "--with-organizations",
    is_flag=True,
    help="Also erase those with no other member that others once wrote in.",
)
@options.yes
def delete(user: str, successor: str | None, with_organizations: bool, yes: bool) -> None:
    """Erase a user with their personal memories."""
    with Client() as client:
        user_id = names.user_id(client, user)
        options.confirm(f"Erase {user} with their personal memories, turns and tokens?", yes)
        successor_id = names.user_id(client, successor) if successor else None
        params = {"confirm": with_organizations, "successor_id": successor_id}
        try:
            client.call("DELETE", f"/v1/users/{user_id}", params=params)
        except Refused as error:
            if "organizations" not in error.problem.get("params", {}):
                raise
            flags = "confirm is --with-organizations, and successor_id is --successor USER"
            raise Refused(error.problem | {"detail": f"{error.detail} Here, {flags}."}) from None
    output.answer({"id": user_id}, f"Deleted {user}.")


@users.command("erase-end-user")
@click.argument("end_user", metavar="ID")
@options.yes
def erase_end_user(end_user: str, yes: bool) -> None:
    """Erase one of an application's end users. BANZ_TOKEN is the application's token."""
    options.confirm(f"Erase {end_user} with their memories and conversations?", yes)
    with Client() as client:
        client.call("DELETE", "/v1/me", headers={"Banz-Act-As": end_user.encode()})
    output.answer({"external_id": end_user}, f"Erased {end_user}.")
