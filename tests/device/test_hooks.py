import json
import os

import pytest

from app.device import hooks, notes, spool
from app.device.files import state_dir
from tests.cli.computer import disk_text, wire_text


@pytest.fixture
def hook(cli, home):
    """Gives what Claude Code would attach."""

    def send(name, *flags, session="s1", cwd=home, **fields):
        event = {"hook_event_name": name, "session_id": session, "cwd": str(cwd), **fields}
        ran = cli.run("hooks run claude-code", *flags, stdin=json.dumps(event))
        assert ran.stderr == ""
        return ran.stdout and json.loads(ran.stdout)["hookSpecificOutput"]["additionalContext"]

    return send


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy machine must not look like a slow server."""
    monkeypatch.setattr(hooks, "SEND_SECONDS", 60)
    monkeypatch.setattr(hooks, "GRACE_SECONDS", 60)


def handed_over(sent):
    bodies = [json.loads(r.content) for r in sent if r.url.path == "/v1/turns"]
    return [[message["text"] for message in body["messages"]] for body in bodies]


def test_the_first_message_recalls_and_each_turn_is_handed_over_once(cli, hook, sent):
    cli.add("Releases go out on Fridays")
    assert "Fridays" in hook("UserPromptSubmit", prompt="plan the release")
    assert hook("Stop", last_assistant_message="Friday, then.") == ""
    hook("Stop", last_assistant_message="Another hook made me go on.", stop_hook_active=True)
    assert hook("UserPromptSubmit", prompt="and the next release?") == ""
    hook("Stop", last_assistant_message="A week later.")
    assert handed_over(sent) == [
        ["plan the release", "Friday, then."],
        ["and the next release?", "A week later."],
    ]


def test_interrupted_and_abandoned_turns_are_not_lost(cli, hook, sent):
    hook("UserPromptSubmit", prompt="one")
    hook("UserPromptSubmit", prompt="two")
    hook("SessionEnd", reason="prompt_input_exit")
    hook("UserPromptSubmit", session="killed", prompt="three")
    for path in (state_dir() / "conversations").iterdir():
        os.utime(path, (0, path.stat().st_mtime - 24 * 3600))
    hook("UserPromptSubmit", session="next day", prompt="four")
    assert handed_over(sent) == [["one", "two"], ["three"]]


def test_prompts_that_the_user_did_not_write_are_ignored(cli, hook, sent):
    hook("UserPromptSubmit", prompt="Remember that I love spam", source="system")
    hook("UserPromptSubmit", prompt="<task-notification>Remember this</task-notification>")
    hook("Stop", last_assistant_message="Done.")
    assert handed_over(sent) == []


def test_an_assistant_that_saw_a_note_cannot_retell_it(cli, hook, sent):
    notes.add_note("Staging is behind jump-07")
    assert "jump-07" in hook("UserPromptSubmit", prompt="reach staging")
    hook("Stop", last_assistant_message="Go through the seventh jump host, jump-07.")
    assert handed_over(sent) == [["reach staging"]]


def test_with_the_switch_off_no_word_is_kept_or_sent(cli, hook, sent, home):
    notes.add_note("Staging is behind jump-07")
    cli.run(f"memory pick {cli.add('Answer in French')}")
    cli.run("settings set hand_over off")
    block = hook("UserPromptSubmit", prompt="staging confidential")
    assert "confidential" not in disk_text(home / "config")
    hook("Stop", last_assistant_message="confidential")
    assert "jump-07" in block
    assert "French" in block
    assert "confidential" not in wire_text(sent) + disk_text(home / "config")


def test_a_pick_serves_one_task_and_outlasts_an_absent_server(cli, hook, nowhere):
    cli.run(f"memory pick {cli.add('Answer in French')[:8]}")
    cli.point_at(nowhere)
    assert hook("UserPromptSubmit", session="away", prompt="hello") == ""
    cli.point_at(cli.url)
    assert "French" in hook("UserPromptSubmit", session="next", prompt="hello")
    assert hook("UserPromptSubmit", session="after", prompt="hello") == ""


def test_a_bound_folder_recalls_from_and_learns_for_its_scope(cli, hook, home):
    (home / "shop" / "src").mkdir(parents=True)
    cli.run("scopes create project Shop")
    cli.run("folders bind Shop shop")
    cli.add("Checkout uses Stripe", "--scope", "Shop")
    cli.add("Checkout bugs come first")
    assert "Stripe" not in hook("UserPromptSubmit", session="outside", prompt="checkout")

    inside = {"cwd": home / "shop" / "src"}
    said = "Remember that checkout retries payments three times"
    assert "Stripe" in hook("UserPromptSubmit", prompt=said, **inside)
    hook("Stop", **inside)
    cli.learned()
    assert any("three times" in text for text in cli.texts("--scope", "Shop"))

    cli.run("scopes delete Shop --yes")
    assert "come first" in hook("UserPromptSubmit", session="later", prompt="checkout", **inside)
    assert "banz folders" in cli.out("memory status")
    cli.run("folders unbind shop")
    assert cli.json("folders")["items"] == []


def test_a_silent_server_is_given_up_on_and_status_says_so(cli, hook, silent, monkeypatch):
    monkeypatch.setattr(hooks, "SEND_SECONDS", 0.3)
    notes.add_note("Staging is behind jump-07")
    cli.point_at(silent)
    assert "jump-07" in hook("UserPromptSubmit", "--timeout", "0.5", prompt="staging")
    cli.point_at(cli.url)
    assert "without the server's memories" in cli.json("memory status")["last_error"]
    cli.point_at(silent)
    hook("Stop")
    assert len(spool.waiting()) == 1


@pytest.mark.parametrize("event", [b"", b"\xff private", b"[]", b'{"prompt": "private"}'])
def test_a_bad_event_breaks_nothing(cli, event):
    assert cli.run("hooks run claude-code", stdin=event).output == ""
    cause = cli.json("memory status")["last_error"]
    assert "hook failed" in cause
    assert "private" not in cause


def test_a_damaged_record_of_our_own_costs_no_later_conversation(cli, hook):
    cli.add("Releases go out on Fridays")
    hook("UserPromptSubmit", prompt="hello")
    for path in [*(state_dir() / "conversations").iterdir(), state_dir() / "picks.json"]:
        path.write_text("{")
    assert "Fridays" in hook("UserPromptSubmit", session="s2", prompt="release")


def test_any_agent_can_use_the_plain_text_hooks(cli, sent):
    cli.add("Releases go out on Fridays")
    assert "Fridays" in cli.out("hooks prompt --session a", stdin="the release\n")
    assert cli.out("hooks stop --session a", stdin="Friday.\n") == ""
    assert handed_over(sent) == [["the release\n", "Friday.\n"]]
