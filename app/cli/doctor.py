"""`banz doctor`: this computer's login, and what a server started here would depend on."""

from typing import TYPE_CHECKING

import click

from app.cli.server import run_server

if TYPE_CHECKING:
    from app.config import Config
    from app.server.doctor import Finding

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}


@click.command()
@click.option("--data-dir", type=click.Path(file_okay=False), help="Of the embedded stores.")
def doctor(data_dir: str | None) -> None:
    """Check everything that banz depends on, and say how to mend it."""
    # The findings say it all.
    run_server(_report, data_dir=data_dir, log_level="error")


async def _report(config: "Config") -> None:
    import asyncio

    from app.errors import StartupError
    from app.server.doctor import Level
    from app.server.stores import has_database

    login, remote = await asyncio.to_thread(_check_login)
    findings = [_printed(login)]
    # A computer that only uses a server elsewhere needs no database and no model.
    if not remote or has_database(config):
        from app.server.doctor import examine

        findings += [_printed(finding) async for finding in examine(config)]
    if failed := [finding.subject for finding in findings if finding.level is Level.FAIL]:
        raise StartupError(f"To mend: {', '.join(dict.fromkeys(failed))}.")


def _check_login() -> tuple["Finding", bool]:
    """And whether the login is for a server that was not started here."""
    from app.device.client import Client, current_login
    from app.device.errors import DeviceError
    from app.server.doctor import Finding, Level

    remote = False
    try:
        login = current_login()
        remote = not login.from_serve
        with Client(login) as client:
            name = client.call("GET", "/v1/me", timeout=15)["name"]
    except DeviceError as error:
        # A server may well be examined before its first start, or while it is stopped.
        level = Level.FAIL if remote else Level.WARN
        return Finding(level, "server", str(error)), remote
    return Finding(Level.OK, "server", f"{login.url}, logged in as {name}"), remote


def _printed(finding: "Finding") -> "Finding":
    level = click.style(f"{finding.level:<4}", fg=_COLOURS[finding.level])
    click.echo(f"{level}  {finding.subject:<15}  {finding.text}")
    return finding
