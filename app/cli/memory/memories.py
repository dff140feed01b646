"""Listing, showing, saving and correcting memories."""

import textwrap
from collections.abc import Iterator
from typing import Any

import click

from app.cli.memory import fields
from app.cli.memory.fields import if_match, report, report_all, summary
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
@click.option("--pinned/--no-pinned", default=None, help="Only those that are, or are not.")
@click.option("--expired/--no-expired", default=None, help="Only those that are, or are not.")
@fields.filters
@options.paged
def list_memories(
    scope: str | None,
    status: str,
    query: str | None,
    sort: str | None,
    limit: int | None,
    **filters: Any,
) -> None:
    """List memories, newest first."""
    with Client() as client:
        scopes = names.Scopes(client)
        asked: Json = {"status": status, "q": query, "sort": sort, **filters}
        page = client.page("/v1/memories", limit, scope_id=scopes.optional_id(scope), **asked)
        rows = (
            [short(m["id"]), scopes.path(m["scope_id"]), local_time(m["updated_at"]), summary(m)]
            for m in page["items"]
        )
        empty = "No memories match."
        narrowed = any(each is not None for each in (scope, query, *filters.values()))
        if status == MemoryStatus.ACTIVE and not narrowed:
            empty = "No memories yet. Save one with `banz memory add --text …`."
        output.listing(page, ["ID", "SCOPE", "UPDATED", "MEMORY"], rows, empty)


@command()
@click.argument("memory", metavar="ID")
def show(memory: str) -> None:
    """Show one memory in full."""
    with Client() as client:
        found = client.get(f"/v1/memories/{names.memory_id(client, memory)}")
        facts = fields.details(found, names.Scopes(client))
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


@command()
@fields.of_a_new_memory
def add(**given: Any) -> None:
    """Save a memory, word for word."""
    with Client() as client:
        saved = client.post("/v1/memories", **fields.new_memory(client, **given))
    output.answer(saved, report("Saved" if saved["version"] == 1 else "Restored", saved))


@command()
@click.argument("memory", metavar="ID")
@fields.editable
@options.words("--reason", help="Kept in its history.")
@options.if_version
def correct(memory: str, reason: str | None, if_version: int | None, **changes: Any) -> None:
    """Change a memory; the old one stays in its history.

    With no change given, it opens in your editor.
    """
    with Client() as client:
        path = f"/v1/memories/{names.memory_id(client, memory)}"
        if all(value is None for value in changes.values()):
            current = client.get(path)
            with options.editing(current["text"]) as text:
                change = {"text": text, "reason": reason}
                held = if_match(if_version or current["version"])
                changed = client.call("PATCH", path, change, headers=held)
        else:
            changes["reason"] = reason
            changed = client.call("PATCH", path, changes, headers=if_match(if_version))
    output.answer(changed, report("Corrected", changed))


@command()
@click.argument("memories", metavar="ID...", nargs=-1, required=True)
@options.tags("--add", "added")
@options.tags("--remove", "removed")
def tag(memories: tuple[str, ...], added: list[str] | None, removed: list[str] | None) -> None:
    """Add tags to memories, or remove them."""
    if bool(added) == bool(removed):
        raise click.UsageError("Give either --add or --remove.")
    with Client() as client:
        ids = [names.memory_id(client, memory) for memory in memories]
        action = "add_tags" if added else "remove_tags"
        changed = client.post("/v1/memories/batch", action=action, ids=ids, tags=added or removed)
    report_all("Tagged" if added else "Untagged", changed["items"])


@command()
@click.argument("memory", metavar="ID")
@click.argument("version", type=click.IntRange(min=1))
@options.if_version
def revert(memory: str, version: int, if_version: int | None) -> None:
    """Go back to an earlier version, as a new one."""
    with Client() as client:
        path = f"/v1/memories/{names.memory_id(client, memory)}/versions/{version}/revert"
        reverted = client.call("POST", path, headers=if_match(if_version))
    output.answer(reverted, report("Reverted", reverted))
