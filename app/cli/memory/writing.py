"""Saving a memory and changing what it says."""

from typing import Any

import click

from app.cli.memory import new_memory
from app.cli.memory.shown import if_match, report, report_all
from app.cli.shared import names, options, output
from app.cli.shared.command import command
from app.device.client import Client


@command()
@new_memory.described
def add(**given: Any) -> None:
    """Save a memory, word for word."""
    with Client() as client:
        saved = client.post("/v1/memories", **new_memory.fields(client, given))
    output.answer(saved, report("Saved" if saved["version"] == 1 else "Restored", saved))


@command()
@click.argument("memory", metavar="ID")
@options.words("--text")
@options.words("--title")
@options.tags(help="Instead of its tags. An empty value removes them.")
@options.words("--reason", help="Kept in its history.")
@options.if_version
def correct(
    memory: str,
    text: str | None,
    title: str | None,
    tags: list[str] | None,
    reason: str | None,
    if_version: int | None,
) -> None:
    """Change a memory; the old one stays in its history.

    With no change given, it opens in your editor.
    """
    with Client() as client:
        path = f"/v1/memories/{names.memory_id(client, memory)}"
        if text is None and title is None and tags is None:
            current = client.get(path)
            with options.editing(current["text"]) as text:
                change = {"text": text, "reason": reason}
                held = if_match(if_version or current["version"])
                changed = client.call("PATCH", path, change, headers=held)
        else:
            changes = {"text": text, "title": title, "tags": tags, "reason": reason}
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
