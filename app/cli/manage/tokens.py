"""`banz tokens`."""

from datetime import UTC, datetime, timedelta

import click

from app.cli.shared import names, options, output
from app.cli.shared.command import Group
from app.cli.shared.output import local_time, short
from app.device.client import Client, Json

_user = click.option("--user", metavar="NAME", help="Another user's, for server admins.")
_read_only = click.option("--read-only", is_flag=True)
_days = click.option("--days", type=click.IntRange(1, 36_500), help="Until it expires.")


@click.group(cls=Group)
def tokens() -> None:
    """List, create and revoke tokens."""


@tokens.command("list")
@_user
@options.paged
def list_tokens(user: str | None, limit: int | None) -> None:
    """List them, without their secrets."""
    with Client() as client:
        page = client.page(f"/v1/users/{names.user_id(client, user)}/tokens", limit)
    rows = (
        [short(t["id"]), t["name"], _kind(t), local_time(t["expires_at"]) or "never"]
        for t in page["items"]
    )
    output.listing(page, ["ID", "NAME", "KIND", "EXPIRES"], rows, "No tokens.")


@tokens.command()
@click.argument("name")
@_user
@_read_only
@_days
def create(name: str, user: str | None, read_only: bool, days: int | None) -> None:
    """Create a token and print it."""
    with Client() as client:
        path = f"/v1/users/{names.user_id(client, user)}/tokens"
        _print(client.post(path, name=name, read_only=read_only, expires_at=_after(days)))


@tokens.command("create-service")
@click.argument("name")
@click.option(
    "--organization",
    "organizations",
    metavar="NAME",
    multiple=True,
    help="It acts only for these organizations' people. May be repeated.",
)
@options.tags("--operations", help="The operation ids that it may call, such as recall_memories.")
@click.option("--personal", is_flag=True, help="It may also reach those people's personal memory.")
@click.option("--end-users", is_flag=True, help="It makes and serves an application's own users.")
@click.option(
    "--setting",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help="An account setting that new end users start with. May be repeated.",
)
@_read_only
@_days
def create_service(
    name: str,
    organizations: tuple[str, ...],
    operations: list[str] | None,
    personal: bool,
    end_users: bool,
    settings: tuple[str, ...],
    read_only: bool,
    days: int | None,
) -> None:
    """Create a token with which a service acts for users."""
    if not operations and not end_users:
        raise click.UsageError("Missing option '--operations'.")
    with Client() as client:
        ids = list(map(names.Scopes(client).id, organizations))
        grant = {
            "organization_ids": ids,
            "operations": operations or ["*"],
            "personal": personal,
            "end_users": end_users,
            "settings": dict(map(_setting, settings)) or None,
        }
        limits = {"read_only": read_only, "expires_at": _after(days)}
        _print(client.post("/v1/service-tokens", name=name, service=grant, **limits))


@tokens.command()
@click.argument("token", metavar="NAME_OR_ID")
@_user
def revoke(token: str, user: str | None) -> None:
    """End a token at once."""
    with Client() as client:
        user_id = names.user_id(client, user)
        token_id = names.token_id(client, user_id, token)
        client.call("DELETE", f"/v1/users/{user_id}/tokens/{token_id}")
    output.answer({"id": token_id}, f"Revoked {short(token_id)}.")


def _setting(given: str) -> tuple[str, str]:
    name, equals, value = given.partition("=")
    if not equals:
        raise click.UsageError("Give --setting as NAME=VALUE, such as conflict_mode=newest.")
    return name.replace("-", "_"), value


def _after(days: int | None) -> str | None:
    return (datetime.now(UTC) + timedelta(days=days)).isoformat() if days else None


def _kind(token: Json) -> str:
    kind = "service" if token["service"] else "user"
    if token["service"] and token["service"].get("end_users"):
        kind = "service, end users"
    return f"{kind}, read-only" if token["read_only"] else kind


def _print(issued: Json) -> None:
    output.answer(issued, issued["token"])
    output.hint("It is shown only this once.")
