import json
import os
import socket
import subprocess

import pytest

from tests.cli.computer import Computer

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
def run(home):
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
    assert real.read_text().count("hooks run") == 3
    assert installed(real, "UserPromptSubmit")["timeout"] > 30
    run("hooks uninstall")
    assert json.loads(real.read_bytes()) == THEIRS
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o644)
    assert "no banz hooks" in run("hooks uninstall").stdout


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
