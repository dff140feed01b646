"""`banz hooks`: installing an agent's hooks, and what they run."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from app.cli.shared import options, output
from app.cli.shared.command import Group
from app.credentials import read_login
from app.device import hooks, installation
from app.device.agents import AGENTS, CLAUDE_CODE, Agent, handle
from app.device.errors import DeviceError

_AGENT = click.Choice(list(AGENTS))
_agents = click.argument("agents", type=_AGENT, nargs=-1)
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
    help="How long a message may wait for memory.",
)
_session = click.option("--session", required=True, metavar="ID", help="The conversation.")


@click.group("hooks", cls=Group, default=None)
def hooks_group() -> None:
    """Wire memory into Claude Code, Codex, Gemini CLI, Qwen Code, OpenCode or another agent."""


@hooks_group.command()
@_agents
@_project
@_settings
@_timeout
@click.option(
    "--mcp/--no-mcp", default=None, help="Also register the MCP tools.  [default: ask, or no]"
)
def install(
    agents: tuple[str, ...], project: bool, settings: Path | None, timeout: float, mcp: bool | None
) -> None:
    """Add the hooks to the agents named, or to all that are installed."""
    chosen = _chosen(agents, settings)
    offer = mcp is None
    if offer and options.on_terminal() and not output.wants_json():
        titles = ", ".join(agent.title for agent in chosen)
        question = f"Also register the MCP tools with {titles}, to search and save on request?"
        mcp, offer = click.confirm(question, default=True, err=True), False

    def install_one(agent: Agent, file: Path) -> str:
        installation.install(agent, file, timeout)
        if mcp:
            installation.register_mcp(agent, file, project)
        if agent.advice:
            output.hint(agent.advice)
        if project and ".local." not in file.name:
            output.hint(f"{file.name} now holds this computer's paths. Keep them out of commits.")
        tools = ", and the MCP tools" if mcp else ""
        return f"Installed the hooks in {file}{tools}. New conversations use memory."

    _for_each(chosen, project, settings, install_one, installed=True)
    if offer:
        output.hint("Add --mcp to register the MCP tools too.")
    if read_login() is None:
        output.hint(
            "No login is stored yet. Run `banz serve` or `banz login URL` before you start."
        )


@hooks_group.command()
@_agents
@_project
@_settings
@click.option("--mcp", is_flag=True, help="Also unregister the MCP tools.")
def uninstall(agents: tuple[str, ...], project: bool, settings: Path | None, mcp: bool) -> None:
    """Take them out again, and nothing else."""

    def uninstall_one(agent: Agent, file: Path) -> str:
        found = installation.uninstall(agent, file)
        if mcp and not installation.unregister_mcp(agent, project):
            output.hint(f"{agent.title} did not remove an MCP server named banz.")
        return f"{'Removed the hooks from' if found else 'There are no banz hooks in'} {file}."

    _for_each(_chosen(agents, settings), project, settings, uninstall_one, installed=False)


@hooks_group.command(cls=click.Command)
@click.argument("agent", type=_AGENT, default=CLAUDE_CODE.name)
@_timeout
def run(agent: str, timeout: float) -> None:
    """What the installed hooks run: an event on standard input."""
    event = sys.stdin.buffer.read()
    if printed := hooks.fail_safe(lambda: handle(AGENTS[agent], event, timeout), timeout):
        click.echo(printed)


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


@hooks_group.command()
@_session
@_timeout
def compacted(session: str, timeout: float) -> None:
    """For any agent: after it compacted its context, the block to put back."""
    block = hooks.fail_safe(lambda: hooks.on_compacted(session, Path.cwd(), timeout), timeout)
    output.answer({"prompt": block}, block)


def _chosen(names: tuple[str, ...], settings: Path | None) -> list[Agent]:
    if settings and len(names) > 1:
        raise click.UsageError("--settings is one agent's file. Name only that agent.")
    if names or settings:
        return [AGENTS[name] for name in dict.fromkeys(names)] or [CLAUDE_CODE]
    if found := [agent for agent in AGENTS.values() if agent.is_installed()]:
        return found
    output.hint(f"Found no agent, so this is for {CLAUDE_CODE.title}. --help lists the others.")
    return [CLAUDE_CODE]


def _for_each(
    agents: list[Agent],
    project: bool,
    settings: Path | None,
    change: Callable[[Agent, Path], str],
    installed: bool,
) -> None:
    """One agent's broken settings do not hold up the others."""
    done, lines, faults = [], [], []
    for agent in agents:
        file = settings or agent.settings_file(project)
        try:
            lines.append(f"{agent.title}: {change(agent, file)}")
            done.append({"agent": agent.name, "settings": str(file), "installed": installed})
        except DeviceError as error:
            faults.append(f"{agent.title}: {error.detail}")
    if done:
        output.answer(done[0] | {"items": done}, lines)
    if faults:
        raise DeviceError("\n".join(faults))


def _said() -> str:
    return "" if sys.stdin.isatty() else sys.stdin.buffer.read().decode("utf-8-sig", "replace")
