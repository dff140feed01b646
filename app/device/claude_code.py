"""Claude Code's hooks: its events, and our entries in its settings file."""

import json
import math
import os
import shlex
import shutil
import sysconfig
from pathlib import Path
from typing import Any

from app.device import hooks
from app.device.errors import DeviceError
from app.device.files import read_object, write_object
from app.locations import config_dir

AGENT = "claude-code"

_PROMPT, _STOP, _END = "UserPromptSubmit", "Stop", "SessionEnd"
_MARK = f" hooks run {AGENT}"
_START_SECONDS = 5


def handle(raw_event: bytes, seconds: float) -> str | None:
    """The block to attach, if any."""
    event = json.loads(raw_event)
    name, session_id = event["hook_event_name"], event["session_id"]
    if name == _PROMPT and _is_from_user(event):
        # The agent's `cwd` wanders as it works.
        folder = Path(os.environ.get("CLAUDE_PROJECT_DIR") or event["cwd"])
        return hooks.on_prompt(session_id, folder, event["prompt"], seconds)
    if name in (_STOP, _END):
        hooks.on_stop(session_id, event.get("last_assistant_message") or "")
    return None


def as_context(block: str) -> dict[str, Any]:
    return {"hookSpecificOutput": {"hookEventName": _PROMPT, "additionalContext": block}}


def settings_file(project: bool) -> Path:
    if project:
        # Not the shared one: the command holds this computer's paths.
        return Path.cwd() / ".claude" / "settings.local.json"
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude") / "settings.json"


def install(file: Path, seconds: float) -> None:
    settings = _without_ours(file)
    for name, waits in {
        _PROMPT: seconds,
        _STOP: hooks.SEND_SECONDS,
        _END: hooks.SEND_SECONDS,
    }.items():
        patience = math.ceil(waits + hooks.GRACE_SECONDS + _START_SECONDS)
        hook = {"type": "command", "command": _command(seconds), "timeout": patience}
        settings.setdefault("hooks", {}).setdefault(name, []).append({"hooks": [hook]})
    _write(file, settings)


def uninstall(file: Path) -> bool:
    """Whether there was anything to remove."""
    settings = _without_ours(file)
    if found := settings != _read(file):
        _write(file, settings)
    return found


def _is_from_user(event: dict[str, Any]) -> bool:
    """Timers and reports of background work arrive as prompts too. Not all name their source."""
    is_report = event["prompt"].lstrip().startswith("<task-notification>")
    return event.get("source", "user") in ("user", "sdk") and not is_report


def _command(seconds: float) -> str:
    beside_python = Path(sysconfig.get_path("scripts")) / "banz"
    banz = str(beside_python) if beside_python.exists() else shutil.which("banz") or "banz"
    # The agent's PYTHONPATH is that of the user's project, which may have an `app` of its own.
    variables = "PYTHONPATH="
    if os.environ.get("BANZ_CONFIG_DIR"):
        variables += f" BANZ_CONFIG_DIR={shlex.quote(str(config_dir().absolute()))}"
    # Exit code 2 would block the prompt, and any other is shown, also once banz is uninstalled.
    return f"{variables} {shlex.quote(banz)}{_MARK} --timeout {seconds:g} || true"


def _read(file: Path) -> dict[str, Any]:
    return read_object(file) if file.exists() and file.read_bytes().strip() else {}


def _without_ours(file: Path) -> dict[str, Any]:
    """Lists and groups go only if it was our hook that filled them."""
    settings = _read(file)
    try:
        events = settings.get("hooks", {})
        for name, groups in list(events.items()):
            for group in groups[:]:
                if ours := [h for h in group.get("hooks", []) if _MARK in h.get("command", "")]:
                    group["hooks"] = [hook for hook in group["hooks"] if hook not in ours]
                    if not group["hooks"]:
                        groups.remove(group)
                    if not groups:
                        del events[name]
                    if not events:
                        del settings["hooks"]
    except (AttributeError, TypeError, KeyError):
        raise DeviceError(
            f"`hooks` in {file} is not as Claude Code writes it. Repair it."
        ) from None
    return settings


def _write(file: Path, settings: dict[str, Any]) -> None:
    """Through a link, as from a dotfiles folder, and with the mode that it had."""
    target = file.resolve()
    mode = target.stat().st_mode if target.exists() else None
    write_object(target, settings)
    if mode:
        target.chmod(mode)
