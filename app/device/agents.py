"""The coding agents that banz can hook into: a row for each, and what its events mean."""

import json
import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any

from app.device import hooks


class Moment(Enum):
    PROMPT = auto()
    REPLY = auto()
    """The turn or the whole session is over."""
    COMPACTED = auto()
    """Earlier blocks have left the context, and the hook's output reaches the model."""
    CONTEXT_LOST = auto()
    """The same, but nothing can be attached before the next message."""
    SUBAGENT = auto()


@dataclass(frozen=True)
class Event:
    name: str
    moment: Moment
    when: tuple[str, str] | None = None
    """A field and its value, without which the event is not this moment. It is the matcher too."""
    longest_seconds: int | None = None
    """The agent refuses a longer timeout."""

    def matches(self, sent: Mapping[str, Any]) -> bool:
        field_name, value = self.when or ("hook_event_name", self.name)
        return bool(sent["hook_event_name"] == self.name and sent.get(field_name) == value)


@dataclass(frozen=True)
class Agent:
    name: str
    title: str
    program: str
    folder: str
    """Where it keeps its settings, below the home folder."""
    folder_variable: tuple[str, str]
    """A variable that moves that folder, and the folder's place below the variable's value."""
    file: str
    project_file: str
    events: tuple[Event, ...]
    mcp_add: str = ""
    """Its program's arguments, before the server's command. Empty where the plugin registers."""
    mcp_remove: str = ""
    mcp_scopes: tuple[str, str] = ("", "")
    """More arguments: for the user, and for one project."""
    prompt_field: str = "prompt"
    reply_field: str = "last_assistant_message"
    project_variable: str = ""
    """It names the conversation's folder, where `cwd` wanders as the agent works."""
    ticks_per_second: int = 1
    """The unit of its timeouts."""
    context_options: Mapping[str, Any] = field(default_factory=dict)
    """More settings for each hook that attaches a block."""
    keeps_messages: int | None = None
    """For one that compacts without telling: a block counts as lost after so many messages."""
    advice: str = ""

    @property
    def home(self) -> Path:
        variable, below = self.folder_variable
        moved = os.environ.get(variable)
        return Path(moved, below) if moved else Path.home() / self.folder

    def settings_file(self, project: bool) -> Path:
        return Path.cwd() / self.project_file if project else self.home / self.file

    def is_installed(self) -> bool:
        return bool(shutil.which(self.program)) or self.home.is_dir()


_PROMPT = Event("UserPromptSubmit", Moment.PROMPT)
_STOP = Event("Stop", Moment.REPLY)
_END = Event("SessionEnd", Moment.REPLY)
_COMPACTED = Event("SessionStart", Moment.COMPACTED, when=("source", "compact"))
_RESUMED = Event("SessionStart", Moment.CONTEXT_LOST, when=("source", "resume"))
_SUBAGENT = Event("SubagentStart", Moment.SUBAGENT)

CLAUDE_CODE = Agent(
    name="claude-code",
    title="Claude Code",
    program="claude",
    folder=".claude",
    folder_variable=("CLAUDE_CONFIG_DIR", ""),
    file="settings.json",
    # Not the shared one: the command holds this computer's paths.
    project_file=".claude/settings.local.json",
    events=(_PROMPT, _STOP, _END, _COMPACTED, _SUBAGENT),
    mcp_add="mcp add {scope} banz --",
    mcp_remove="mcp remove {scope} banz",
    mcp_scopes=("--scope user", "--scope local"),
    project_variable="CLAUDE_PROJECT_DIR",
)
_OTHERS = (
    Agent(
        name="codex",
        title="Codex",
        program="codex",
        folder=".codex",
        folder_variable=("CODEX_HOME", ""),
        file="hooks.json",
        project_file=".codex/hooks.json",
        events=(
            _PROMPT,
            _STOP,
            Event("SessionEnd", Moment.REPLY, longest_seconds=3),
            _COMPACTED,
            _SUBAGENT,
        ),
        mcp_add="mcp add banz --",
        mcp_remove="mcp remove banz",
        # In tokens. Its default would cut a full block of Chinese.
        context_options={"additionalContextLimit": 10_000},
        advice="Codex skips hooks until you trust them: start it, and review them under /hooks.",
    ),
    Agent(
        name="gemini-cli",
        title="Gemini CLI",
        program="gemini",
        folder=".gemini",
        folder_variable=("GEMINI_CLI_HOME", ".gemini"),
        file="settings.json",
        project_file=".gemini/settings.json",
        events=(
            Event("BeforeAgent", Moment.PROMPT),
            Event("AfterAgent", Moment.REPLY),
            _END,
            # With `auto` it fires before every request, whether or not anything is compacted.
            Event("PreCompress", Moment.CONTEXT_LOST, when=("trigger", "manual")),
        ),
        mcp_add="mcp add {scope} banz",
        mcp_remove="mcp remove {scope} banz",
        mcp_scopes=("--scope user", "--scope project"),
        reply_field="prompt_response",
        project_variable="GEMINI_PROJECT_DIR",
        ticks_per_second=1_000,
        keeps_messages=20,
    ),
    Agent(
        name="qwen-code",
        title="Qwen Code",
        program="qwen",
        folder=".qwen",
        folder_variable=("QWEN_HOME", ""),
        file="settings.json",
        project_file=".qwen/settings.json",
        # What is attached at compaction is not saved with the session.
        events=(_PROMPT, _STOP, _END, _COMPACTED, _SUBAGENT, _RESUMED),
        mcp_add="mcp add {scope} banz",
        mcp_remove="mcp remove {scope} banz",
        mcp_scopes=("--scope user", "--scope project"),
        # `prompt` may be a tool's result.
        prompt_field="submitted_prompt",
        project_variable="QWEN_PROJECT_DIR",
        # Newer releases count seconds, but read 1,000 and more as milliseconds.
        ticks_per_second=1_000,
    ),
    Agent(
        name="opencode",
        title="OpenCode",
        program="opencode",
        folder=".config/opencode",
        folder_variable=("XDG_CONFIG_HOME", "opencode"),
        file="plugins/banz-memory.js",
        project_file=".opencode/plugins/banz-memory.js",
        # Our plugin sends these.
        events=(_PROMPT, _STOP, Event("PostCompact", Moment.CONTEXT_LOST), _SUBAGENT),
    ),
)
AGENTS = {agent.name: agent for agent in (CLAUDE_CODE, *_OTHERS)}


def handle(agent: Agent, raw_event: bytes, seconds: float) -> str:
    """What to print for the agent: a block as its hooks' JSON, or nothing."""
    sent = json.loads(raw_event)
    name, session_id = sent["hook_event_name"], sent["session_id"]
    if not (event := next((each for each in agent.events if each.matches(sent)), None)):
        return ""
    # A subagent shares its parent's session id, but neither its context nor its user.
    if sent.get("agent_id") and event.moment is not Moment.SUBAGENT:
        return ""
    folder = Path(os.environ.get(agent.project_variable) or sent.get("cwd") or ".")
    block = ""
    match event.moment:
        case Moment.PROMPT if _is_from_user(said := sent.get(agent.prompt_field), sent):
            block = hooks.on_prompt(session_id, folder, said, seconds, agent.keeps_messages)
        case Moment.REPLY:
            hooks.on_stop(session_id, sent.get(agent.reply_field) or "")
        case Moment.COMPACTED:
            block = hooks.on_compacted(session_id, folder, seconds)
        case Moment.CONTEXT_LOST:
            hooks.on_context_lost(session_id)
        case Moment.SUBAGENT:
            block = hooks.on_subagent(folder, seconds)
    output = {"hookEventName": name, "additionalContext": block}
    return json.dumps({"hookSpecificOutput": output}) if block else ""


def _is_from_user(said: str | None, sent: dict[str, Any]) -> bool:
    """Timers and reports of background work arrive as prompts too. Not all name their source."""
    if said is None or said.lstrip().startswith("<task-notification>"):
        return False
    return sent.get("source", "user") in ("user", "sdk")
