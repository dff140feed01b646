import json
import os
import subprocess
import sys
from datetime import datetime

import pytest

from app.device import hooks, notes, settings, spool
from app.device.files import digest, state_dir, write_object
from tests.cli.computer import disk_text, wire_text


@pytest.fixture
def hook(cli, home):
    """Gives what the agent would attach."""

    def send(name, *flags, agent="claude-code", session="s1", cwd=home, **fields):
        event = {"hook_event_name": name, "session_id": session, "cwd": str(cwd), **fields}
        ran = cli.run("hooks run", agent, *flags, stdin=json.dumps(event))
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


def test_each_message_adds_only_what_the_conversation_lacks(cli, hook, sent):
    release = cli.add("Releases go out on Fridays")
    cli.add("Invoices are numbered by year")
    notes.add_note("Staging is behind jump-07")
    assert hook("UserPromptSubmit", prompt="hi") == ""
    assert "Fridays" in hook("UserPromptSubmit", prompt="plan the release")
    assert "jump-07" in hook("UserPromptSubmit", prompt="reach staging")
    block = hook("UserPromptSubmit", prompt="release the invoices to staging")
    assert ("Invoices" in block, "Fridays" in block, "jump-07" in block) == (True, False, False)

    asked = json.loads(sent[-1].content)
    assert (asked["session_id"], asked["exclude_ids"]) == ("s1", [release])
    offset = datetime.now().astimezone().utcoffset()
    assert datetime.fromisoformat(asked["asked_at"]).utcoffset() == offset
    assert "Fridays" in hook("UserPromptSubmit", session="s2", prompt="plan the release")


@pytest.mark.parametrize("recall_on", ["every_message", "first_message"])
def test_what_compaction_dropped_is_attached_again(cli, hook, recall_on):
    cli.run(f"settings set recall_on {recall_on}")
    cli.add("Answer in French", "--pinned")
    cli.add("Releases go out on Fridays")
    gone = cli.add("Releases need a changelog")
    notes.add_note("Releases are signed on jump-07")
    assert "changelog" in hook("UserPromptSubmit", prompt="releases")
    assert hook("SessionStart", source="resume") == ""
    cli.run(f"memory forget {gone}")

    for _ in range(2):
        block = hook("SessionStart", source="compact")
        assert all(word in block for word in ("French", "Fridays", "jump-07"))
        assert "changelog" not in block
        assert hook("UserPromptSubmit", prompt="releases") == ""


def test_a_computer_can_choose_the_first_message_only(cli, hook, sent):
    cli.add("Releases go out on Fridays")
    assert "first_message" in cli.fails("settings set recall_on never", exits=2)
    cli.run("settings set recall_on first-message")
    hook("UserPromptSubmit", prompt="hi")
    sent.clear()
    assert hook("UserPromptSubmit", prompt="plan the release") == ""
    assert sent == []


def test_a_subagent_gets_the_pinned_rules_and_ends_no_turn(cli, hook, sent):
    cli.add("Answer in French", "--pinned")
    cli.add("Releases go out on Fridays")
    hook("UserPromptSubmit", prompt="plan the release")
    block = hook("SubagentStart", agent_id="a1")
    assert ("French" in block, "Fridays" in block) == (True, False)
    hook("UserPromptSubmit", agent_id="a1", prompt="Find the release scripts")
    hook("Stop", agent_id="a1", last_assistant_message="Found them.")
    hook("Stop", last_assistant_message="Friday, then.")
    assert handed_over(sent) == [["plan the release", "Friday, then."]]


def test_each_agents_own_events_and_fields_are_understood(cli, hook, sent):
    cli.add("Releases go out on Fridays")
    codex = {"agent": "codex", "session": "c"}
    assert "Fridays" in hook("UserPromptSubmit", prompt="release one", **codex)
    hook("Stop", last_assistant_message=None, **codex)

    gemini = {"agent": "gemini-cli", "session": "g"}
    assert "Fridays" in hook("BeforeAgent", prompt="release two", **gemini)
    hook("AfterAgent", prompt="release two", prompt_response="Two.", **gemini)

    qwen = {"agent": "qwen-code", "session": "q"}
    assert "Fridays" in hook("UserPromptSubmit", prompt="…", submitted_prompt="release 3", **qwen)
    hook("UserPromptSubmit", prompt="Remember this tool output", **qwen)
    hook("Stop", last_assistant_message="Three.", **qwen)
    assert "Fridays" in hook("SessionStart", source="compact", **qwen)
    assert hook("SessionStart", source="resume", **qwen) == ""
    assert "Fridays" in hook("UserPromptSubmit", prompt="…", submitted_prompt="go on", **qwen)
    assert handed_over(sent) == [["release one"], ["release two", "Two."], ["release 3", "Three."]]


def test_an_agent_that_cannot_attach_at_compaction_gets_it_with_the_next_message(cli, hook):
    cli.add("Releases go out on Fridays")
    gemini = {"agent": "gemini-cli"}
    hook("BeforeAgent", prompt="plan the release", **gemini)
    hook("PreCompress", trigger="auto", **gemini)
    assert hook("BeforeAgent", prompt="go on", **gemini) == ""
    assert hook("PreCompress", trigger="manual", **gemini) == ""
    assert "Fridays" in hook("BeforeAgent", prompt="go on", **gemini)


def test_a_block_counts_as_lost_where_compaction_goes_unreported(cli, home):
    cli.add("Answer in French", "--pinned")
    blocks = [hooks.on_prompt("s1", home, "go on", 60, keeps_messages=2) for _ in range(4)]
    assert ["French" in block for block in blocks] == [True, False, True, False]


def test_a_conversation_that_the_first_release_began_goes_on(cli, hook, sent):
    cli.add("Releases go out on Fridays")
    turn = {"id": "t", "said": ["one"], "scope_id": None, "at": "2026-03-10T00:30:00+08:00"}
    record = state_dir() / "conversations" / f"{digest('s1')}.json"
    write_object(record, {"session_id": "s1", "turn": turn})
    hook("Stop", last_assistant_message="Done.")
    assert handed_over(sent) == [["one", "Done."]]
    assert "Fridays" in hook("UserPromptSubmit", prompt="plan the release")


def test_a_folder_that_is_off_neither_recalls_nor_keeps(cli, hook, sent, home):
    inside = home / "client" / "src"
    inside.mkdir(parents=True)
    cli.add("Answer in French", "--pinned")
    hook("UserPromptSubmit", prompt="confidential, so switch memory off", cwd=inside)
    cli.run("folders off client")
    assert "(off)" in cli.out("folders")
    sent.clear()
    hook("Stop", last_assistant_message="Done.", cwd=inside)
    assert hook("UserPromptSubmit", session="s2", prompt="confidential", cwd=inside) == ""
    assert hook("SessionStart", session="s2", source="compact", cwd=inside) == ""
    assert hook("SubagentStart", session="s2", cwd=inside) == ""
    hook("Stop", session="s2", last_assistant_message="confidential", cwd=inside)
    assert sent == []
    assert "confidential" not in disk_text(home / "config")

    assert "is off because" in cli.fails("folders on client/src", exits=2)
    cli.run("folders bind personal client/src")
    assert "French" in hook("UserPromptSubmit", session="s3", prompt="hello", cwd=inside)
    cli.run("folders on client")
    assert "French" in hook("UserPromptSubmit", session="s4", prompt="hi", cwd=home / "client")


@pytest.mark.parametrize("place", ["elsewhere/fix", "shop/.worktrees/fix"])
def test_a_git_worktree_belongs_to_its_repository(home, place):
    shop, worktree = home / "shop", home / place
    (shop / "web").mkdir(parents=True)
    git = ["git", "-C", shop, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for step in (["init"], ["commit", "--allow-empty", "-m", "a"], ["worktree", "add", worktree]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    settings.bind(home, "everything")
    settings.bind(shop, "shop")
    settings.bind(shop / "web", "web")
    assert [settings.scope_of(worktree / part) for part in ("", "web/src")] == ["shop", "web"]

    (home / "unpacked").mkdir()
    (home / "unpacked" / ".git").write_bytes((worktree / ".git").read_bytes())
    assert settings.scope_of(home / "unpacked") == "everything"

    settings.switch_folder(shop, on=False)
    assert settings.is_off(worktree)
    settings.bind(worktree, "own")
    assert (settings.is_off(worktree), settings.scope_of(worktree)) == (False, "own")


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


def test_a_hook_loads_nothing_heavy_even_with_device_notes(cli):
    notes.add_note("Staging is behind jump-07")
    script = (
        "import sys; from app.cli.main import main;"
        "main(['hooks', 'prompt', '--session', 'a'], standalone_mode=False); print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], input="staging", text=True)
    assert "jump-07" in printed
    assert {"pydantic", "numpy", "rjieba", "rich", "dateutil"}.isdisjoint(printed.split())


def test_any_agent_can_use_the_plain_text_hooks(cli, sent):
    cli.add("Releases go out on Fridays")
    assert "Fridays" in cli.out("hooks prompt --session a", stdin="the release\n")
    assert cli.out("hooks stop --session a", stdin="Friday.\n") == ""
    assert handed_over(sent) == [["the release\n", "Friday.\n"]]
    assert "Fridays" in cli.out("hooks compacted --session a")
