import json
import os
import re
import socket
import subprocess

import pytest

from app.cli.shared import options
from tests.cli.computer import Computer, disk_text

THEIRS = {
    "model": "opus",
    "env": {"名字": "值"},
    "hooks": {
        "Stop": [{"hooks": [{"type": "command", "command": "say done"}]}],
        "PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "prompt", "prompt": "Safe?"}]}],
        "Notification": [],
    },
}


@pytest.fixture
def run(home, monkeypatch):
    """The only agents are those that the test puts into `bin`."""
    (home / "bin").mkdir()
    monkeypatch.setenv("PATH", str(home / "bin"))
    return Computer("").run


def installed(file, event):
    return json.loads(file.read_bytes())["hooks"][event][-1]["hooks"][0]


def test_installing_twice_and_removing_leaves_the_users_settings(run, home):
    real, link = home / "dotfiles.json", home / ".claude" / "settings.json"
    real.write_bytes(json.dumps(THEIRS, indent=4).replace("\n", "\r\n").encode("utf-8-sig"))
    real.chmod(0o644)
    link.parent.mkdir()
    link.symlink_to(real)

    run("hooks install")
    run("hooks install claude-code --timeout 30")
    assert real.read_text().count("hooks run") == 5
    assert installed(real, "UserPromptSubmit")["timeout"] > 30
    run("hooks uninstall")
    assert json.loads(real.read_bytes()) == THEIRS
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o644)
    assert "no banz hooks" in run("hooks uninstall").stdout


def put_program(home, name, exit_code=0):
    """It records its arguments."""
    program = home / "bin" / name
    program.write_text(f'#!/bin/sh\necho "$@" >> "$HOME/{name}.calls"\nexit {exit_code}\n')
    program.chmod(0o755)
    return home / f"{name}.calls"


def test_every_agent_that_is_installed_is_found_and_one_fault_stops_no_other(run, home):
    put_program(home, "codex")
    put_program(home, "opencode")
    (home / ".gemini").mkdir()
    (home / ".gemini" / "settings.json").write_text('{"hooks": {} // mine\n}')
    (home / ".qwen").mkdir()
    (home / ".qwen" / "settings.json").write_text('{"hooks": {"disabled": ["lint"]}}')

    ran = run("hooks install", exits=2)
    assert "Gemini CLI" in ran.stderr
    assert "Comments" in ran.stderr
    assert "trust" in ran.stderr
    assert not (home / ".claude").exists()
    assert installed(home / ".codex" / "hooks.json", "SessionEnd")["timeout"] == 3
    assert installed(home / ".qwen" / "settings.json", "UserPromptSubmit")["timeout"] == 25_000
    plugin = home / ".config" / "opencode" / "plugins" / "banz-memory.js"
    assert "hooks run opencode" in plugin.read_text()

    run("hooks uninstall codex qwen-code opencode")
    assert "hooks run" not in disk_text(home)
    assert "lint" in (home / ".qwen" / "settings.json").read_text()


def test_hooks_that_the_first_release_installed_are_replaced_not_doubled(run, home):
    hook = {"type": "command", "command": "PYTHONPATH= /old/banz hooks run claude-code || true"}
    (home / "s.json").write_text(json.dumps({"hooks": {"Stop": [{"hooks": [hook]}]}}))
    answer = json.loads(run("hooks install --settings s.json --json").stdout)
    assert (answer["agent"], answer["settings"]) == ("claude-code", "s.json")
    assert "/old/" not in (home / "s.json").read_text()


def test_mcp_is_registered_only_when_asked_and_by_the_agents_own_command(run, home, monkeypatch):
    calls = put_program(home, "claude")
    assert "--mcp" in run("hooks install").stderr
    assert not calls.exists()

    monkeypatch.setattr(options, "on_terminal", lambda: True)
    run("hooks install", stdin="y\n")
    assert re.search("mcp add --scope user banz -- env .*banz mcp\n", calls.read_text())
    calls.unlink()
    run("hooks uninstall --mcp --project")
    assert calls.read_text() == "mcp remove --scope local banz\n"

    put_program(home, "codex", exit_code=1)
    assert "codex mcp add banz --" in run("hooks install codex --mcp", exits=2).stderr
    assert "not on the PATH" in run("hooks install gemini-cli --mcp", exits=2).stderr


def test_the_plugin_keeps_its_mcp_tools_and_replaces_no_other_file(run, home):
    run("hooks install opencode --mcp --settings p.js")
    run("hooks install opencode --timeout 5 --settings p.js")
    assert '"mcp"]' in (home / "p.js").read_text()
    (home / "p.js").write_text("// mine")
    run("hooks install opencode --settings p.js", exits=2)
    run("hooks uninstall opencode --settings p.js", exits=2)
    assert (home / "p.js").read_text() == "// mine"


def test_a_project_gets_them_in_its_private_settings(run, home):
    run("hooks install --project")
    assert [path.name for path in (home / ".claude").iterdir()] == ["settings.local.json"]
    run("hooks uninstall --project")
    assert json.loads((home / ".claude" / "settings.local.json").read_bytes()) == {}


@pytest.mark.parametrize(
    "content", ['{"model": "opus",}', "[]", '{"hooks": []}', '{"hooks": {"Stop": "x"}}']
)
def test_settings_that_are_not_understood_stay_untouched(run, home, content):
    (home / "s.json").write_text(content)
    assert "Repair" in run("hooks install --settings s.json", exits=2).stderr
    assert (home / "s.json").read_text() == content


def test_a_fact_said_while_the_server_was_down_reaches_the_next_conversation(banz, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        settings = {"BANZ_PORT": str(probe.getsockname()[1]), "BANZ_EMBEDDING_MODEL": ""}
    file = tmp_path / "agent settings.json"

    def agent(event, session, **fields):
        """As Claude Code runs a hook: in a shell that knows nothing of banz."""
        sent = {"hook_event_name": event, "session_id": session, "cwd": str(tmp_path), **fields}
        ran = subprocess.run(
            installed(file, event)["command"],
            shell=True,
            input=json.dumps(sent),
            env={"PATH": os.defpath, "HOME": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        assert (ran.returncode, ran.stderr) == (0, "")
        return ran.stdout

    banz.serve(**settings).stop()
    assert banz.run("hooks", "install", "--settings", str(file), "--timeout", "600").returncode == 0
    assert agent("UserPromptSubmit", "monday", prompt="我对花生过敏，帮我看看这份菜单。") == ""
    assert agent("Stop", "monday", last_assistant_message="好的，我避开了含花生的菜。") == ""
    assert json.loads(banz.run("memory", "status", "--json").stdout)["turns_waiting"] == 1

    banz.serve(**settings)
    attached = json.loads(agent("UserPromptSubmit", "tuesday", prompt="我能吃花生酱吗？"))
    assert attached["hookSpecificOutput"]["hookEventName"] == "UserPromptSubmit"
    assert "花生过敏" in attached["hookSpecificOutput"]["additionalContext"]
    status = json.loads(banz.run("memory", "status", "--json").stdout)
    assert (status["turns_waiting"], status["turns_ready"]) == (0, 1)
