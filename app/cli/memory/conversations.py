"""Conversations: those that the server holds, and turns on their way to it."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import uuid4

import click

from app import limits
from app.cli.memory.jobs import finding_line
from app.cli.shared import names, options, output
from app.cli.shared.command import Group, command
from app.cli.shared.output import counted, local_time
from app.device import conversations, settings, spool, turns
from app.device.client import Client, Json
from app.device.errors import DeviceError, Refused
from app.device.files import last_error, record_error
from app.device.recall import is_absence
from app.text.normalize import clean

_SWITCHED_OFF = (
    "This computer hands nothing over. Change that with `banz settings set hand_over on`."
)


@click.group(cls=Group)
def sessions() -> None:
    """List, read and erase the conversations that were handed over."""


@sessions.command("list")
@options.paged
def list_sessions(limit: int | None) -> None:
    """List them, latest first."""
    with Client() as client:
        page = client.page("/v1/sessions", limit)
    rows = (
        [s["id"], s["turns"], s["turns_waiting"], local_time(s["last_turn_at"]), s.get("preview")]
        for s in page["items"]
    )
    headings = ["SESSION", "TURNS", "WAITING", "LAST TURN", "OPENING"]
    output.listing(page, headings, rows, "No conversations yet.")


@sessions.command()
@click.argument("session")
@options.paged
def show(session: str, limit: int | None) -> None:
    """Show what was said in one, and what was learned from it."""
    with Client() as client:
        page = client.page(f"{names.session_path(names.session_id(client, session))}/turns", limit)
    output.answer(page, (line for each in page["items"] for line in _turn_lines(each)))
    output.hint_at_more(page)


@sessions.command()
@click.argument("session")
@click.option("--memories", is_flag=True, help="Also forget what was learned only from it.")
@options.yes
def erase(session: str, memories: bool, yes: bool) -> None:
    """Remove one for good. SESSION is its whole id."""
    session = clean(session)
    if not session.strip():
        raise click.UsageError("Give the conversation's id.")
    too = ", and forget what was learned only from it" if memories else ""
    options.confirm(f"Erase the conversation {session} for good{too}?", yes)
    # Or its unsent turns would bring it back.
    unsent = conversations.discard(session)
    with Client() as client:
        try:
            client.call("DELETE", names.session_path(session), params={"memories": memories})
        except Refused as error:
            if not (unsent and error.status == 404):
                raise
    output.answer({"id": session}, f"Erased {session}.")


def _turn_lines(turn: Json) -> Iterator[str]:
    yield f"{local_time(turn['ended_at'])}  {output.one_line(turn['turn_id'])}  {turn['status']}"
    said = [f"{message['role']}: {message['text']}" for message in turn["messages"] or []]
    for text in said or ["(Its text is no longer kept.)"]:
        yield textwrap.indent(text, "    ")
    yield from (f"  → {finding_line(finding)}" for finding in turn["facts"])


@command()
@click.option("--session", required=True, metavar="ID", help="The conversation.")
@click.option("--turn", "turn_id", metavar="ID", help="The same one twice is learned from once.")
@options.words("--user", required=True, help="What the user said.")
@options.words("--assistant", help="The reply.")
@options.scope("Where it was said.  [default: this folder's, or personal]")
@options.time("--ended-at", "When it was said.  [default: now]")
@options.metadata("It goes to what is learned from it.")
def turn(
    session: str,
    turn_id: str | None,
    user: str,
    assistant: str | None,
    scope: str | None,
    **more: Any,
) -> None:
    """Hand over a finished turn to learn from."""
    if not all(0 < len(each.strip()) <= limits.NAME_CHARS for each in (session, turn_id or "-")):
        raise DeviceError(f"An id has 1 to {limits.NAME_CHARS} characters.")
    if not settings.hands_over():
        raise DeviceError(_SWITCHED_OFF)
    if not scope and settings.is_off(Path.cwd()):
        raise DeviceError("Memory is off in this folder. See `banz folders`, or give --scope.")
    with Client() as client:
        scope_id = names.Scopes(client).optional_id(scope) or settings.scope_of(Path.cwd())
    messages = [{"role": "user", "text": user}, {"role": "assistant", "text": assistant or ""}]
    if not turns.keep_turn(session, turn_id or uuid4().hex, messages, scope_id, **more):
        raise DeviceError("The user said nothing to learn from.")
    try:
        _report(turns.send_waiting())
    except DeviceError as error:
        if not is_absence(error):
            raise
        record_error(error.detail)
        _report(spool.Delivery())
        output.hint(error.detail)


@command()
@click.option("--retry", is_flag=True, help="Also try those that were set aside.")
@click.option("--discard", is_flag=True, help="Delete them all instead, unsent.")
@options.yes
def sync(retry: bool, discard: bool, yes: bool) -> None:
    """Send the turns that wait on this computer."""
    if discard:
        kept = spool.waiting() + spool.set_aside()
        options.confirm(f"Delete {counted(len(kept), 'unsent turn')}?", yes or not kept)
        spool.discard(kept)
        output.answer({"discarded": len(kept)}, f"Discarded {counted(len(kept), 'turn')}.")
        return
    if not settings.hands_over():
        raise DeviceError(_SWITCHED_OFF)
    if retry:
        spool.retry_set_aside()
    with output.progress("Sending"):
        delivery = turns.send_waiting()
    _report(delivery)


def _report(delivery: spool.Delivery) -> None:
    waiting, aside = len(spool.waiting()), len(spool.set_aside())
    lines = [f"Sent {counted(delivery.sent, 'turn')}."]
    if delivery.sent > len(delivery.job_ids):
        lines.append("The server kept none: learn_from_turns is off.")
    if waiting:
        lines.append(f"Waiting on this computer: {waiting:,}.")
    if aside:
        lines.append(f"Set aside: {aside:,}. See `banz memory sync --help`.")
    output.answer(vars(delivery) | {"turns_spooled": waiting, "turns_set_aside": aside}, lines)
    if delivery.refused:
        output.hint(last_error()[0] or "")
        click.get_current_context().exit(1)
