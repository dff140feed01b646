"""`banz index`."""

import time

import click

from app.cli.shared import output
from app.cli.shared.command import Group
from app.device.client import Client, Json

_POLL_SECONDS = 0.5
_wait = click.option("--wait", is_flag=True, help="Stay until it is ready, or has failed.")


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
