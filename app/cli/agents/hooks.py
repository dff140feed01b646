"""`banz hooks`: installing an agent's hooks, and what they run."""

import json
import sys
from pathlib import Path

import click

from app.cli.shared import output
from app.cli.shared.command import Group
from app.credentials import read_login
from app.device import claude_code, hooks

_agent = click.argument("agent", type=click.Choice([claude_code.AGENT]), default=claude_code.AGENT)
_project = click.option("--project", is_flag=True, help="For this folder only.")
_settings = click.option(
    "--settings",
    type=click.Path(path_type=Path, dir_okay=False),
    help="The agent's settings file, if it is not in its usual place.",
)
_timeout = click.option(
    "--timeout",
    type=click.FloatRange(0.1, 86_400),
    default=hooks.RECALL_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="How long a first message may wait for memory.",
)
_session = click.option("--session", required=True, metavar="ID", help="The conversation.")


@click.group("hooks", cls=Group, default=None)
def hooks_group() -> None:
    """Wire memory into Claude Code or another agent."""


@hooks_group.command()
@_agent
@_project
@_settings
@_timeout
def install(agent: str, project: bool, settings: Path | None, timeout: float) -> None:
    """Add the hooks to the agent's settings."""
    file = settings or claude_code.settings_file(project)
    claude_code.install(file, timeout)
    said = f"Installed the hooks in {file}. New conversations use memory."
    output.answer({"agent": agent, "settings": str(file), "installed": True}, said)
    if read_login() is None:
        output.hint(
            "No login is stored yet. Run `banz serve` or `banz login URL` before you start."
        )


@hooks_group.command()
@_agent
@_project
@_settings
def uninstall(agent: str, project: bool, settings: Path | None) -> None:
    """Take them out again, and nothing else."""
    file = settings or claude_code.settings_file(project)
    said = "Removed the hooks from" if claude_code.uninstall(file) else "There are no banz hooks in"
    output.answer({"agent": agent, "settings": str(file), "installed": False}, f"{said} {file}.")


@hooks_group.command(cls=click.Command)
@_agent
@_timeout
def run(agent: str, timeout: float) -> None:
    """What the installed hooks run: an event on standard input."""
    event = sys.stdin.buffer.read()
    if context := hooks.fail_safe(lambda: claude_code.handle(event, timeout), timeout):
        click.echo(json.dumps(claude_code.as_context(context)))


@hooks_group.command()
@_session
@_timeout
def prompt(session: str, timeout: float) -> None:
    """For any agent: the user's message in, the block out."""
    said = _said()
    block = hooks.fail_safe(lambda: hooks.on_prompt(session, Path.cwd(), said, timeout), timeout)
    output.answer({"prompt": block}, block)


@hooks_group.command()
@_session
def stop(session: str) -> None:
    """For any agent: its reply in, which ends the turn."""
    said = _said()
    hooks.fail_safe(lambda: hooks.on_stop(session, said), hooks.SEND_SECONDS)
    output.answer({}, "")


def _said() -> str:
    return "" if sys.stdin.isatty() else sys.stdin.buffer.read().decode("utf-8-sig", "replace")
