"""`banz memory device`: the notes that never leave this computer."""

from collections.abc import Sequence

import click

from app.cli.shared import names, options, output
from app.cli.shared.command import Group
from app.device import notes
from app.device.notes import search_notes

_note = click.argument("note")


@click.group(cls=Group)
def device() -> None:
    """Notes that stay on this computer."""


@device.command("list")
def list_notes() -> None:
    """List them, latest first."""
    _list(notes.list_notes(), "No device notes yet. Add one with `banz memory device add`.")


@device.command()
@options.loose_words
@options.words("--query")
def search(loose: tuple[str, ...], query: str | None) -> None:
    """Search them by their words, without the server."""
    hits = search_notes(options.text_of("--query", query, loose))
    _list([hit.note for hit in hits], "Nothing was found.")


@device.command()
@_note
def show(note: str) -> None:
    """Show one, by its id or title."""
    found = notes.read_note(names.note_id(note))
    facts = output.fields({"Title": found.title, "File": found.path})
    output.answer(found.as_json(), [*facts, "", found.text])


@device.command()
@options.loose_words
@options.words("--text", help="`-` reads standard input.")
@options.words("--title")
def add(loose: tuple[str, ...], text: str | None, title: str | None) -> None:
    """Write a new one."""
    saved = notes.add_note(options.text_of("--text", text, loose), title)
    output.answer(saved.as_json(), f"Saved {saved.path}")


@device.command()
@_note
@options.words("--text")
@options.words("--title")
def edit(note: str, text: str | None, title: str | None) -> None:
    """Change one. With no change given, it opens in your editor."""
    note_id = names.note_id(note)
    if text is not None or title is not None:
        saved = notes.update_note(note_id, text, title)
    elif options.on_terminal():
        click.edit(filename=str(notes.path_of(note_id)))
        saved = notes.read_note(note_id)
    else:
        raise click.UsageError("Say what to change, with --text or --title.")
    output.answer(saved.as_json(), f"Saved {saved.path}")


@device.command()
@_note
@options.yes
def delete(note: str, yes: bool) -> None:
    """Delete its file."""
    note_id = names.note_id(note)
    options.confirm(f"Delete {notes.path_of(note_id)}?", yes)
    notes.delete_note(note_id)
    output.answer({"id": note_id}, f"Deleted {note_id}")


@device.command()
def path() -> None:
    """Print their folder. Any Markdown file in it is a note."""
    notes.notes_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    output.answer({"path": str(notes.notes_dir())}, str(notes.notes_dir()))


def _list(found: Sequence[notes.Note], empty: str) -> None:
    items = [note.as_json() for note in found]
    rows = ([item["id"], output.local_time(item["updated_at"]), item["text"]] for item in items)
    faults = notes.faults()
    page = {"items": items, "next_cursor": None, "total": len(items), "unreadable": faults}
    output.listing(page, ["ID", "UPDATED", "NOTE"], rows, empty)
    for fault in faults:
        output.hint(fault)
