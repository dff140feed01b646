"""How the server stands: its events, its metrics, its index, and whether it is up."""

import time

import click

from app.cli.shared import names, options, output
from app.cli.shared.command import Group, command
from app.cli.shared.output import local_time, short
from app.credentials import Login
from app.device.client import Client, Json, server_url

_LONG_POLL_SECONDS = 25
_POLL_SECONDS = 0.5
_wait = click.option("--wait", is_flag=True, help="Stay until it is ready, or has failed.")


@command()
@click.option("--after", type=click.IntRange(min=0), default=0, help="The last id you have seen.")
@options.scope("Only this scope.")
@click.option("--follow", is_flag=True, help="Keep printing. With --json, an object a line.")
@options.paged
def events(after: int, scope: str | None, follow: bool, limit: int | None) -> None:
    """List changes in order: the audit log."""
    with Client() as client:
        scopes = names.Scopes(client)
        asked = {"scope_id": scopes.optional_id(scope), "after": after}
        while follow:
            for event in client.get("/v1/events", wait_seconds=_LONG_POLL_SECONDS, **asked)[
                "items"
            ]:
                line = "  ".join(map(output.one_line, _event_row(event, scopes)))
                output.answer(event, line, indent=None)
                asked["after"] = event["id"]
        page = client.page("/v1/events", limit, cursor_name="after", **asked)
        rows = (_event_row(event, scopes) for event in page["items"])
        headings = ["ID", "TIME", "TYPE", "SUBJECT", "BY", "SCOPE"]
        output.listing(page, headings, rows, "No events.")


@command()
@click.argument("url", required=False)
def ping(url: str | None) -> None:
    """Check that a server is up and ready. It needs no login."""
    with Client(Login(server_url(url), "")) as client:
        client.get("/healthz")
        ready = client.get("/readyz") | {"url": client.login.url}
    output.answer(ready, f"{ready['url']} is ready.")


@command()
def metrics() -> None:
    """Print the server's Prometheus metrics."""
    with Client() as client, client.stream("GET", "/metrics") as response:
        text = response.read().decode()
    output.answer({"text": text}, text.rstrip())


def _event_row(event: Json, scopes: names.Scopes) -> list[str]:
    by = short(event["actor_id"])
    if event["service_token_id"]:
        by += f" via {short(event['service_token_id'])}"
    when, subject = local_time(event["created_at"]), short(event["subject_id"])
    return [str(event["id"]), when, event["type"], subject, by, scopes.path(event["scope_id"])]


@click.group(cls=Group, default="show")
def index() -> None:
    """Show or rebuild the index that finds by meaning."""


@index.command()
@_wait
def show(wait: bool) -> None:
    """Show its state, model and progress."""
    with Client() as client:
        _follow(client, client.get("/v1/index"), wait)


@index.command()
@_wait
def rebuild(wait: bool) -> None:
    """Build it anew while recall goes on (server admins)."""
    with Client() as client:
        _follow(client, client.post("/v1/index/rebuild"), wait)


def _follow(client: Client, found: Json, wait: bool) -> None:
    if wait:
        with output.progress("Indexing", total=1) as reached:
            while found["state"] in ("loading", "building"):
                reached(found["progress"])
                time.sleep(_POLL_SECONDS)
                found = client.get("/v1/index")
    facts = {"State": "not configured (recall is literal)"}
    if found["state"] != "not_configured":
        facts = {
            "State": found["state"],
            "Model": found["model"],
            "Progress": f"{found['progress']:.0%}",
            "Memories": f"{found['total']:,}",
            "Pending": f"{found['pending']:,}",
            "Error": found["error"],
        }
    output.answer(found, output.fields(facts))
    if wait and found["state"] == "failed":
        click.get_current_context().exit(1)
