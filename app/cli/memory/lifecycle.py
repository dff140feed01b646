"""Forgetting, restoring, promoting and erasing."""

import click

from app.cli.memory.fields import if_match, report, report_all
from app.cli.shared import names, options, output
from app.cli.shared.command import command
from app.device.client import Client, Json

_memories = click.argument("memories", metavar="ID...", nargs=-1, required=True)


@command()
@_memories
@options.if_version
def forget(memories: tuple[str, ...], if_version: int | None) -> None:
    """Stop recalling memories, and learning them again."""
    with Client() as client:
        report_all("Forgot", _apply(client, "forget", memories, if_version))


@command()
@_memories
@options.if_version
def restore(memories: tuple[str, ...], if_version: int | None) -> None:
    """Make forgotten memories active again."""
    with Client() as client:
        report_all("Restored", _apply(client, "restore", memories, if_version))


@command()
@_memories
@options.if_version
def promote(memories: tuple[str, ...], if_version: int | None) -> None:
    """Move memories one level up."""
    with Client() as client:
        moved = _apply(client, "promote", memories, if_version)
        if review_id := moved[0].get("review_id"):
            waits = f"You cannot write above, so it waits as review {output.short(review_id)}."
            output.answer(moved[0], waits)
        else:
            report_all("Promoted", moved)


@command()
@click.argument("memory", metavar="ID")
@options.yes
@options.if_version
def erase(memory: str, yes: bool, if_version: int | None) -> None:
    """Remove a memory and its history for good."""
    with Client() as client:
        path = f"/v1/memories/{names.memory_id(client, memory)}"
        found = client.get(path)
        options.confirm(f"Erase “{found['title']}” for good?", yes)
        client.call("DELETE", path, headers=if_match(if_version or found["version"]))
    output.answer({"id": found["id"]}, report("Erased", found))


def _apply(client: Client, action: str, given: tuple[str, ...], version: int | None) -> list[Json]:
    """To all of them or to none."""
    if version and len(given) > 1:
        raise click.UsageError("--if-version is for one memory.")
    ids = [names.memory_id(client, memory) for memory in given]
    if len(ids) > 1:
        return list(client.post("/v1/memories/batch", action=action, ids=ids)["items"])
    return [client.call("POST", f"/v1/memories/{ids[0]}/{action}", headers=if_match(version))]
