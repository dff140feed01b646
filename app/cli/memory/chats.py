"""`banz memory import-chats`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

import click

from app.cli.shared import options, output
from app.cli.shared.command import command
from app.cli.shared.names import Scopes
from app.device import times, turns
from app.device.chats import files, importing
from app.device.chats.formats import Chat
from app.device.chats.importing import LeftOut, NewTurn, Plan
from app.device.client import Client, Json
from app.device.errors import DeviceError

_FILES_NAMED = 10
_SAMPLE_SIZE = 5
_SAMPLE_CHARS = 100
_WHY = {
    LeftOut.KNOWN: "already in memory",
    LeftOut.ERASED: "erased since, or held back when they were said (--again sends them)",
    LeftOut.FOLDER_OFF: "in folders that are switched off",
    LeftOut.STILL_RUNNING: "still going on",
    LeftOut.TOO_OLD: "before --since",
}


@command("import-chats")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, exists=True))
@click.option("--preview", is_flag=True, help="Only say what it would do.")
@click.option("--since", metavar="WHEN", help="Only what was said since then.")
@click.option("--again", is_flag=True, help="Also conversations that you have erased since.")
@options.yes
def import_chats(
    paths: Sequence[Path], preview: bool, since: str | None, again: bool, yes: bool
) -> None:
    """Learn from past conversations with other assistants.

    PATHS are transcripts of Claude Code or Codex, exports of ChatGPT or Claude.ai (the zip, or
    conversations.json), or folders of these. Without any, it reads this computer's transcripts.
    It previews, and asks on a terminal. Running it again doubles nothing.
    """
    if preview and yes:
        raise click.UsageError("--preview imports nothing, so it goes without --yes.")
    earliest = datetime.fromisoformat(times.moment(since)) if since else None
    chats, unreadable = _read(paths)
    with Client() as client:
        if not preview:
            # What the hooks still hold must be on the server to be recognised.
            turns.send_waiting()
        with output.progress("Comparing with memory"):
            plan = importing.plan(client, chats, earliest, again=again)
        seen = _summary(client, plan) | {"unreadable": unreadable}
        asks = options.on_terminal() and not (preview or output.wants_json())
        if not (yes and output.wants_json()):
            output.answer(seen, _preview(seen))
        if not (yes or plan.new):
            output.hint("There is nothing new to import.")
            return
        if not (yes or asks):
            output.hint("Nothing was imported yet. Add --yes to import it.")
            return
        options.confirm(f"Import {output.counted(len(plan.new), 'turn')}?", yes)
        with output.progress("Handing over", total=len(plan.new)) as done:
            refusals = importing.send(client, plan.new, done)
    sent = len(plan.new) - refusals.total()
    output.answer(
        seen | {"imported": sent, "refused": refusals}, f"Imported {output.counted(sent, 'turn')}."
    )
    if sent:
        output.hint("They are learned from in the background: see `banz memory status`.")
    if refusals:
        causes = (f"{output.counted(n, 'turn')} refused: {why}" for why, n in refusals.items())
        raise DeviceError("\n".join(causes))


def _read(paths: Sequence[Path]) -> tuple[list[Chat], dict[str, str]]:
    places = paths or files.usual_places()
    if not (found := files.find_files(places)):
        raise DeviceError(f"There are no conversations in {', '.join(map(str, places))}.")
    chats: list[Chat] = []
    unreadable: dict[str, str] = {}
    with output.progress("Reading", total=len(found)) as done:
        for number, path in enumerate(found, start=1):
            try:
                chats += files.read_chats(path)
            except files.Unreadable as cause:
                if path in paths:
                    raise DeviceError(f"{path} gives no messages: {cause}.") from None
                unreadable[str(path)] = str(cause)
            done(number)
    lines = [f"  {path}: {cause}." for path, cause in unreadable.items()][:_FILES_NAMED]
    warning = "\n".join([f"No messages in {len(unreadable):,} of {len(found):,} files:", *lines])
    if not chats:
        raise DeviceError(warning)
    if unreadable:
        output.hint(warning)
    return chats, unreadable


def _summary(client: Client, plan: Plan) -> Json:
    groups: dict[tuple[str, str | None], list[NewTurn]] = defaultdict(list)
    for new in plan.new:
        groups[new.chat.tool, new.scope_id].append(new)
    scopes = Scopes(client)
    latest = plan.new[: -_SAMPLE_SIZE - 1 : -1]
    return {
        "new": len(plan.new),
        "groups": [
            {
                "tool": tool,
                "scope_id": scope_id,
                "scope": scopes.path(scope_id) if scope_id else "personal",
                "conversations": len({new.chat.session_id for new in group}),
                "turns": len(group),
                "first_at": group[0].turn.ended_at.isoformat(),
                "last_at": group[-1].turn.ended_at.isoformat(),
            }
            for (tool, scope_id), group in groups.items()
        ],
        "sample": [new.messages[0]["text"][:_SAMPLE_CHARS] for new in latest],
        "left_out": plan.left_out,
    }


def _preview(seen: Json) -> Iterator[str]:
    if seen["groups"]:
        rows = (
            [
                g["tool"],
                f"{g['conversations']:,}",
                f"{g['turns']:,}",
                _day(g["first_at"]),
                _day(g["last_at"]),
                g["scope"],
            ]
            for g in seen["groups"]
        )
        yield from output.table(["TOOL", "CONVERSATIONS", "NEW TURNS", "FROM", "TO", "SCOPE"], rows)
        yield ""
        yield from output.table(["LATEST"], ([text] for text in seen["sample"]))
    for reason, count in seen["left_out"].items():
        yield f"Left out: {output.counted(count, 'turn')} {_WHY[reason]}."


def _day(moment: str) -> str:
    return output.local_time(moment).split()[0]
