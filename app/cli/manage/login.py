"""Logging this computer in and out."""

import os
import sys

import click

from app.cli.shared import options, output
from app.cli.shared.command import command
from app.credentials import Login, read_login, remove_login, write_login
from app.device import picks, spool
from app.device.client import Client, server_url
from app.device.settings import keep_account_settings
from app.text.loopback import is_loopback


@command()
@click.argument("url", required=False)
@click.option("--token", help="`-` reads standard input.  [default: BANZ_TOKEN, or ask]")
@click.option("--code", help="A one-time code from `banz link`, instead of a token.")
def login(url: str | None, token: str | None, code: str | None) -> None:
    """Log this computer in to a server.

    URL may also be the whole link that `banz link` printed on another computer.
    """
    before = read_login()
    url, code = server_url(url), code or (url or "").partition("#code=")[2]
    if url.startswith("http:") and not is_loopback(url):
        output.hint(
            "This address is not encrypted: the token and your memories travel in the open."
        )
    if code:
        with Client(Login(url, "")) as client:
            token = client.post("/v1/sign-in", code=code)["token"]
    secret = _secret(token)
    with Client(Login(url, secret)) as client:
        me, settings = client.get("/v1/me"), client.get("/v1/settings")
    if before is None or (before.token != secret and before.user_id != me["id"]):
        picks.clear_picks()
    # `banz serve` goes on updating its own login, as when its port changes.
    from_serve = before is not None and before.from_serve and before.token == secret
    write_login(Login(url, secret, from_serve, me["id"]))
    keep_account_settings(settings)
    output.answer(me | {"url": url}, f"Logged in to {url} as {me['name']}.")


@command()
def logout() -> None:
    """Remove this computer's stored login."""
    before = read_login()
    remove_login()
    said = f"Logged out of {before.url}." if before else "This computer was not logged in."
    output.answer({"url": before and before.url}, said)
    if waiting := spool.waiting():
        output.hint(f"{output.counted(len(waiting), 'unsent turn')} will wait for the same login.")
    if os.environ.get("BANZ_TOKEN"):
        output.hint("BANZ_TOKEN is set, and still logs you in.")


@command()
def whoami() -> None:
    """Show who is logged in, and where."""
    with Client() as client:
        me = client.get("/v1/me") | {"url": client.login.url}
    facts = {
        "User": me["name"],
        "ID": me["id"],
        "Server": me["url"],
        "Server admin": me["is_admin"],
        "Read-only": me["read_only"],
    }
    output.answer(me, output.fields(facts))


@command()
def link() -> None:
    """Print a one-time link to the memory page."""
    with Client() as client:
        code = client.post("/v1/sign-in/codes")["code"]
        url = f"{client.login.url}/#code={code}"
    output.answer({"url": url, "code": code}, url)
    output.hint("It works once, within an hour: in a browser, or with `banz login LINK`.")


def _secret(token: str | None) -> str:
    token = token or os.environ.get("BANZ_TOKEN")
    if not token and sys.stdin.isatty():
        token = click.prompt("Token", hide_input=True, err=True)
    elif not token or token == "-":
        token = options.read_input()
    if not (token and token.strip()):
        raise click.UsageError("Give a token: with --token, in BANZ_TOKEN, or on standard input.")
    return token.strip()
