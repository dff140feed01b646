"""`banz memory status`."""

import click

from app.cli.shared import output
from app.cli.shared.command import EXIT_CODES, command
from app.cli.shared.output import local_time
from app.device.client import Json
from app.device.status import full_status


@command()
def status() -> None:
    """Show how this computer and the server stand."""
    found = full_status()
    server, trouble = found["server"] or {}, found["server_error"]
    spooled, aside = found["turns_spooled"], found["turns_set_aside"]
    facts = {
        "Logged in": _login(found),
        "Server": trouble and trouble["detail"],
        "Handing over": _handing_over(found),
        "Turns waiting": f"{found['turns_waiting']:,}"
        + (f" ({spooled:,} on this computer)" if spooled else ""),
        "Waiting for": server.get("waiting_reason"),
        "Turns ready": found["turns_ready"],
        "Turns set aside": f"{aside:,} (see `banz memory sync --help`)" if aside else None,
        "Jobs failed": server.get("jobs_failed") or None,
        "Reviews pending": server.get("reviews_pending"),
        "Learner": server.get("learner"),
        "Index": server["index"]["state"].replace("_", " ") if server else None,
        "Device notes": found["notes"],
        "Picked": found["picked"] or None,
        "Last error": f"{local_time(found['last_error_at'])} {found['last_error'] or 'none'}",
    }
    output.answer(found, output.fields(facts))
    if trouble:
        click.get_current_context().exit(EXIT_CODES.get(trouble["status"], 1))


def _login(found: Json) -> str:
    if not found["logged_in"]:
        return "no"
    return f"as {found['user']} at {found['url']}" if found["user"] else f"at {found['url']}"


def _handing_over(found: Json) -> str:
    if not found["hand_over"]:
        return "no (hand_over is off on this computer)"
    if found["server"] and not found["server"]["learn_from_turns"]:
        return "first messages only (learn_from_turns is off for your account)"
    return "yes" if found["url"] else "no"
