"""Hand-picking memories for the next task."""

import click

from app import limits
from app.cli.memory.fields import summary
from app.cli.shared import names, options, output
from app.cli.shared.command import command
from app.device import picks
from app.device.client import Client, Json
from app.device.errors import DeviceError
from app.device.notes import read_note
from app.device.recall import search
from app.vocabulary import MemoryStatus


@command()
@click.argument("memories", metavar="[ID]...", nargs=-1)
@click.option("--note", "notes", metavar="NOTE", multiple=True, help="A device note.")
@options.words("--query", help="Choose from what a search finds.")
@click.option("--clear", is_flag=True, help="Drop what was picked before.")
def pick(memories: tuple[str, ...], notes: tuple[str, ...], query: str | None, clear: bool) -> None:
    """Hand-pick memories for the next task.

    They come first, even with `inject` off. With no arguments, show what is picked.
    """
    chosen = [picks.Picks(_active_ids(memories), [names.note_id(note) for note in notes])]
    if query is not None:
        chosen.append(_chosen_from_search(query))
    if clear:
        picks.clear_picks()
    for each in filter(None, chosen):
        picks.add_picks(each)
    picked = picks.read_picks()
    rows = [[output.short(each), _memory_title(each)] for each in picked.memory_ids]
    rows += [[each, _note_title(each)] for each in picked.note_ids]
    lines = output.table(["ID", "PICKED FOR THE NEXT TASK"], rows)
    output.answer(vars(picked), lines if picked else "Nothing is picked.")


def _active_ids(given: tuple[str, ...]) -> list[str]:
    if not given:
        return []
    if len(given) + len(picks.read_picks().memory_ids) > limits.BATCH_IDS:
        raise DeviceError(f"At most {limits.BATCH_IDS:,} memories can be picked.")
    with Client() as client:
        found = [client.get(f"/v1/memories/{names.memory_id(client, each)}") for each in given]
    for memory in found:
        if memory["status"] != MemoryStatus.ACTIVE:
            raise DeviceError(f"{output.short(memory['id'])} is forgotten. Restore it first.")
    return [memory["id"] for memory in found]


def _chosen_from_search(query: str) -> picks.Picks:
    if not options.on_terminal():
        raise click.UsageError("--query asks on a terminal. Give ids from `banz memory search`.")
    if not (found := search(query, limit=20)["items"]):
        raise click.ClickException("Nothing was found.")
    rows = [[number, summary(item)] for number, item in enumerate(found, start=1)]
    click.echo("\n".join(output.table(["", "MEMORY"], rows)), err=True)

    def numbered(answer: str) -> list[Json]:
        within = click.IntRange(1, len(found))
        return [
            found[within(word) - 1] for word in answer.replace("，", ",").replace(",", " ").split()
        ]

    chosen = click.prompt("Pick by number, such as 1,3", value_proc=numbered, err=True)
    return picks.Picks(
        [item["id"] for item in chosen if item["scope_id"]],
        [item["id"] for item in chosen if not item["scope_id"]],
    )


def _memory_title(memory_id: str) -> str:
    try:
        with Client() as client:
            return str(client.get(f"/v1/memories/{memory_id}")["title"])
    except DeviceError as error:
        return f"({error.detail})"


def _note_title(note_id: str) -> str:
    try:
        return read_note(note_id).title
    except DeviceError as error:
        return f"({error.detail})"
