"""Putting banz's hooks and MCP tools into an agent's settings, and taking them out."""

import json
import math
import os
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from app.credentials import write_private
from app.device import hooks
from app.device.agents import Agent, Event, Moment
from app.device.errors import DeviceError
from app.device.files import read_object, write_object
from app.locations import config_dir

_PLUGIN = Path(__file__).with_name("opencode_plugin.js")
_NO_MCP = "const MCP_COMMAND = null;"
_START_SECONDS = 5
_REGISTER_SECONDS = 120
_ATTACHING = (Moment.PROMPT, Moment.COMPACTED, Moment.SUBAGENT)


def install(agent: Agent, file: Path, seconds: float) -> None:
    """Hooks of ours that are there already are replaced."""
    command = _hook_command(agent, seconds)
    if _takes_plugin(agent):
        with_mcp = _has_plugin(agent, file) and _NO_MCP not in file.read_text(encoding="utf-8")
        source = _PLUGIN.read_text(encoding="utf-8").replace('"HOOK_COMMAND"', json.dumps(command))
        write_private(file, source.encode())
        if with_mcp:
            _add_mcp_to_plugin(file)
        return
    settings = _without_ours(agent, file)
    for event in agent.events:
        group: dict[str, Any] = {"matcher": event.when[1]} if event.when else {}
        group["hooks"] = [{"type": "command", "command": command} | _limits(agent, event, seconds)]
        settings.setdefault("hooks", {}).setdefault(event.name, []).append(group)
    _write(file, settings)


def uninstall(agent: Agent, file: Path) -> bool:
    """Whether there was anything to remove."""
    if _takes_plugin(agent):
        if found := _has_plugin(agent, file):
            file.unlink()
        return found
    settings = _without_ours(agent, file)
    if found := settings != _read(file):
        _write(file, settings)
    return found


def register_mcp(agent: Agent, file: Path, project: bool) -> None:
    """By the agent's own command, since it alone knows where it keeps its servers."""
    if _takes_plugin(agent):
        _add_mcp_to_plugin(file)
        return
    command = [*_agent_command(agent, agent.mcp_add, project), *_mcp_command()]
    # Some refuse a name that they have already.
    unregister_mcp(agent, project)
    if failure := _run(command):
        raise DeviceError(
            f"The hooks are installed, but not the MCP tools ({failure})."
            f" Run this yourself: {shlex.join(command)}"
        )


def unregister_mcp(agent: Agent, project: bool) -> bool:
    """Whether the agent did so."""
    return _takes_plugin(agent) or not _run(_agent_command(agent, agent.mcp_remove, project))


def _limits(agent: Agent, event: Event, seconds: float) -> dict[str, Any]:
    attaches = event.moment in _ATTACHING
    waits = seconds if attaches else hooks.SEND_SECONDS
    patience = event.longest_seconds or math.ceil(waits + hooks.GRACE_SECONDS + _START_SECONDS)
    options = agent.context_options if attaches else {}
    return {"timeout": patience * agent.ticks_per_second, **options}


def _banz() -> list[str]:
    """Variables and the program, for an agent whose environment knows nothing of banz."""
    beside_python = Path(sysconfig.get_path("scripts")) / "banz"
    program = str(beside_python) if beside_python.exists() else shutil.which("banz") or "banz"
    # The agent's PYTHONPATH is that of the user's project, which may have an `app` of its own.
    variables = ["PYTHONPATH="]
    if os.environ.get("BANZ_CONFIG_DIR"):
        variables.append(f"BANZ_CONFIG_DIR={config_dir().absolute()}")
    return ["env", *variables, program]


def _mark(agent: Agent) -> str:
    return f" hooks run {agent.name}"


def _hook_command(agent: Agent, seconds: float) -> str:
    # Exit code 2 would block the prompt, and any other is shown, also once banz is uninstalled.
    return f"{shlex.join(_banz())}{_mark(agent)} --timeout {seconds:g} || true"


def _mcp_command() -> list[str]:
    return [*_banz(), "mcp"]


def _agent_command(agent: Agent, arguments: str, project: bool) -> list[str]:
    return [agent.program, *arguments.format(scope=agent.mcp_scopes[project]).split()]


def _run(command: list[str]) -> str | None:
    """Why it failed, if it did."""
    try:
        ran = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_REGISTER_SECONDS,
            check=False,
        )
    except FileNotFoundError:
        return f"{command[0]} is not on the PATH"
    except subprocess.TimeoutExpired:
        return f"{command[0]} did not finish"
    said = (ran.stderr or ran.stdout).strip().rpartition("\n")[2]
    return (said or f"exit code {ran.returncode}") if ran.returncode else None


def _takes_plugin(agent: Agent) -> bool:
    return agent.file.endswith(".js")


def _has_plugin(agent: Agent, file: Path) -> bool:
    if file.exists() and _mark(agent).encode() not in file.read_bytes():
        raise DeviceError(f"{file} is not banz's plugin, and was left alone. Name another file.")
    return file.exists()


def _add_mcp_to_plugin(file: Path) -> None:
    registered = _NO_MCP.replace("null", json.dumps(_mcp_command()))
    write_private(file, file.read_text(encoding="utf-8").replace(_NO_MCP, registered).encode())


def _read(file: Path) -> dict[str, Any]:
    try:
        return read_object(file) if file.exists() and file.read_bytes().strip() else {}
    except DeviceError as error:
        raise DeviceError(f"{error.detail} Comments would be lost, so they count too.") from None


def _without_ours(agent: Agent, file: Path) -> dict[str, Any]:
    """Lists and groups go only if it was our hook that filled them."""
    settings, mark = _read(file), _mark(agent)
    try:
        events = settings.get("hooks", {})
        for name, groups in list(events.items()):
            # Gemini CLI and Qwen Code have kept switches and lists of names among the events.
            if name[:1].islower():
                continue
            for group in groups[:]:
                if ours := [h for h in group.get("hooks", []) if mark in h.get("command", "")]:
                    group["hooks"] = [hook for hook in group["hooks"] if hook not in ours]
                    if not group["hooks"]:
                        groups.remove(group)
                    if not groups:
                        del events[name]
                    if not events:
                        del settings["hooks"]
    except (AttributeError, TypeError, KeyError):
        raise DeviceError(
            f"`hooks` in {file} is not as {agent.title} writes it. Repair it."
        ) from None
    return settings


def _write(file: Path, settings: dict[str, Any]) -> None:
    """Through a link, as from a dotfiles folder, and with the mode that it had."""
    target = file.resolve()
    mode = target.stat().st_mode if target.exists() else None
    write_object(target, settings)
    if mode:
        target.chmod(mode)
