"""Looking at memories."""

import textwrap
from collections.abc import Iterator

import click

from app.cli.memory.shown import summary
from app.cli.shared import names, options, output
from app.cli.shared.command import command
from app.cli.shared.output import local_time, short
from app.device.client import Client, Json
from app.vocabulary import MemoryStatus


@command("list")
@options.scope("Only this scope.  [default: all that you can read]")
@click.option("--status", type=options.choice(MemoryStatus), default="active", show_default=True)
@options.words("--query", help="Only those whose title, text or a tag holds this.")
@options.words("--tag", help="Only those with this tag.")
@click.option(
    "--sort", type=click.Choice(["created", "updated", "title"]), help="[default: created]"
)
@options.paged
def list_memories(
    scope: str | None,
    status: str,
    query: str | None,
    tag: str | None,
    sort: str | None,
    limit: int | None,
) -> None:
    """List memories, newest first."""
    with Client() as client:
        scopes = names.Scopes(client)
        asked: Json = {"status": status, "q": query, "tag": tag, "sort": sort}
        page = client.page("/v1/memories", limit, scope_id=scopes.optional_id(scope), **asked)
        rows = (
            [short(m["id"]), scopes.path(m["scope_id"]), local_time(m["updated_at"]), summary(m)]
            for m in page["items"]
        )
        empty = "No memories match."
        if status == MemoryStatus.ACTIVE and not (scope or query or tag):
            empty = "No memories yet. Save one with `banz memory add --text …`."
        output.listing(page, ["ID", "SCOPE", "UPDATED", "MEMORY"], rows, empty)


@command()
@click.argument("memory", metavar="ID")
def show(memory: str) -> None:
    """Show one memory in full."""
    with Client() as client:
        found = client.get(f"/v1/memories/{names.memory_id(client, memory)}")
        editors = found["editable_by"].replace("_", " ")
        facts = {
            "Title": found["title"],
            "ID": found["id"],
            "Scope": names.Scopes(client).path(found["scope_id"]),
            "Status": found["status"],
            "Tags": found["tags"],
            "Editable by": editors if found["writable"] else f"{editors} (read-only for you)",
            "Origin": found["origin"],
            "Version": found["version"],
            "Created": local_time(found["created_at"]),
            "Updated": local_time(found["updated_at"]),
        }
    output.answer(found, [*output.fields(facts), "", found["text"]])


@command()
@click.argument("memory", metavar="ID")
@options.paged
def versions(memory: str, limit: int | None) -> None:
    """Show a memory's history."""
    with Client() as client:
        page = client.page(f"/v1/memories/{names.memory_id(client, memory)}/versions", limit)
    output.answer(page, (line for version in page["items"] for line in _version(version)))
    output.hint_at_more(page)


@command()
@click.argument("memory", metavar="ID")
@options.paged
def sources(memory: str, limit: int | None) -> None:
    """Show the turns that a memory was learned from."""
    with Client() as client:
        page = client.page(f"/v1/memories/{names.memory_id(client, memory)}/sources", limit)
    lines = [line for source in page["items"] for line in _source(source)]
    output.answer(page, lines or "It was not learned from a turn.")
    output.hint_at_more(page)


def _version(version: Json) -> Iterator[str]:
    by = f" by {version['actor_name']}" if version["actor_name"] else ""
    why = f": {version['reason']}" if version["reason"] else ""
    what = output.one_line(f"{version['action']}{by}{why}")
    yield f"v{version['version']}  {local_time(version['created_at'])}  {what}"
    yield textwrap.indent(summary(version), "    ")


def _source(source: Json) -> Iterator[str]:
    where = f" in {source['session_id']}" if source["session_id"] else ""
    yield f"{local_time(source['ended_at'])}  {output.one_line(source['user_name'] + where)}"
    for message in source["messages"] or []:
        yield textwrap.indent(f"{message['role']}: {message['text']}", "    ")
