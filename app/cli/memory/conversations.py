"""Conversations: those that the server holds, and turns on their way to it."""

from pathlib import Path
from typing import Any
from uuid import uuid4

import click

from app import limits
from app.cli.shared import names, options, output
from app.cli.shared.command import command
from app.cli.shared.output import counted, local_time
from app.device import settings, spool, turns
from app.device.client import Client
from app.device.errors import DeviceError
from app.device.files import last_error, record_error
from app.device.recall import is_absence

_SWITCHED_OFF = (
    "This computer hands nothing over. Change that with `banz settings set hand_over on`."
)


@command()
@options.paged
def sessions(limit: int | None) -> None:
    """List the conversations that were handed over."""
    with Client() as client:
        page = client.page("/v1/sessions", limit)
    rows = (
        [each["id"], each["turns"], each["turns_waiting"], local_time(each["last_turn_at"])]
        for each in page["items"]
    )
    output.listing(
        page, ["SESSION", "TURNS", "WAITING", "LAST TURN"], rows, "No conversations yet."
    )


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
