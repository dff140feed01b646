"""`banz memory import-chats`, on files in the shapes that each tool writes."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import zstandard

from app.device import conversations, settings, turns
from app.device.chats import files
from app.device.client import Client
from app.text.block import OPENING
from tests.cli.computer import wire_text
from tests.transfer.files import zipped

MARCH = datetime(2026, 3, 2, 9, tzinfo=UTC)


def at(minutes, start=MARCH):
    return (start + timedelta(minutes=minutes)).isoformat().replace("+00:00", "Z")


def text(words, kind="text"):
    return {"type": kind, "text": words}


def write_lines(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def claude_code(home, said, session="s-1", folder="/work/shop", start=MARCH):
    """`said` holds (type, content) or (type, content, more fields)."""
    records = [
        {"type": kind, "uuid": f"{folder}-{n}", "sessionId": session, "cwd": str(folder)}
        | {"timestamp": at(n, start), "message": {"role": kind, "content": content}}
        | dict(*more)
        for n, (kind, content, *more) in enumerate(said)
    ]
    return write_lines(home / ".claude" / "projects" / "shop" / f"{session}.jsonl", records)


def exchange(*questions):
    return [one for asked in questions for one in (("user", asked), ("assistant", [text("OK")]))]


def read(path):
    return [(turn.asked, *turn.replies) for chat in files.read_chats(path) for turn in chat.turns]


def stored(session="s-1"):
    with Client() as client:
        return client.page(f"/v1/sessions/{session}/turns")["items"]


def asked(session="s-1"):
    return [turn["messages"][0]["text"] for turn in stored(session)]


def test_claude_code_gives_only_what_the_two_said(home):
    queued = {"attachment": {"type": "queued_command", "prompt": "And in Chinese"}}
    path = claude_code(
        home,
        [
            ("user", "Caveat: local commands follow", {"isMeta": True}),
            (
                "user",
                [text("<system-reminder>Be brief</system-reminder>"), text("Why is it slow?")],
            ),
            ("assistant", [{"type": "thinking", "thinking": "Hm"}, text("Let me look.")]),
            ("user", [{"type": "tool_result", "content": "I am a log"}]),
            ("user", "Search the code", {"isSidechain": True}),
            ("assistant", [text("A subagent's report")], {"isSidechain": True}),
            ("assistant", [text("An index is missing.")]),
            ("attachment", None, queued),
            ("assistant", [text("API Error: 529")], {"isApiErrorMessage": True}),
            ("user", [text("[Request interrupted by user]")]),
            ("user", "A summary of the above", {"isCompactSummary": True}),
            ("user", "<command-name>/init</command-name>\n<command-args></command-args>"),
            ("assistant", [text("I wrote the file.")]),
            ("user", "The build ended", {"origin": {"kind": "task-notification"}}),
        ],
    )
    with path.open("a") as file:
        file.write('[]\n{"type": "user", "mess')
    assert read(path) == [
        ("Why is it slow?", "Let me look.", "An index is missing."),
        ("And in Chinese",),
    ]


def codex_records(source="cli"):
    def event(minute, **payload):
        return {"timestamp": at(minute), "type": "event_msg", "payload": payload}

    def item(minute, kind, *content, **more):
        return event(minute, type="item_completed", item={"type": kind, "content": content, **more})

    injected = {"type": "message", "role": "user", "content": [text("<env/>", "input_text")]}
    return [
        {"type": "session_meta", "payload": {"id": "c-1", "cwd": "/work/shop", "source": source}},
        {"timestamp": at(0), "type": "response_item", "payload": injected},
        event(1, type="user_message", message="Open: a.py\n## My request for Codex:\nUse uv"),
        item(1, "UserMessage", text("Use uv"), id="u1"),
        event(2, type="agent_message", message="Will do."),
        item(3, "UserMessage", text("A typo"), id="u2"),
        event(4, type="thread_rolled_back", num_turns=1),
        item(5, "UserMessage", text("周五不发布"), {"type": "image"}, id="u3"),
        item(6, "AgentMessage", text("Checking…", "Text"), phase="commentary"),
        item(7, "AgentMessage", text("好的", "Text")),
    ]


def test_codex_in_both_spellings_and_compressed(home):
    path = write_lines(home / "rollout-1.jsonl", codex_records())
    packed = home / "rollout-1.jsonl.zst"
    packed.write_bytes(b"".join(map(zstandard.compress, path.read_bytes().splitlines(True))))
    assert read(path) == read(packed) == [("Use uv", "Will do."), ("周五不发布", "好的")]


def chatgpt(**more):
    def node(parent, role, *parts, kind="text", **more):
        message = {"author": {"role": role}, "create_time": MARCH.timestamp(), **more}
        return {
            "parent": parent,
            "message": message | {"content": {"content_type": kind, "parts": parts}},
        }

    hidden = {"is_visually_hidden_from_conversation": True}
    mapping = {
        "root": {"parent": None, "message": None},
        "a": node("root", "user", "Custom instructions", metadata=hidden),
        "edited": node("a", "user", "I keep wasps"),
        "b": node("a", "user", {"asset_pointer": "file-1"}, "I keep bees", kind="multimodal_text"),
        "c": node("b", "assistant", "Pondering", kind="thoughts"),
        "d": node("c", "assistant", "search('bees')", recipient="web"),
        "e": node("d", "tool", "A web page"),
        "f": node("e", "assistant", "Feed them.\ue200cite\ue202turn0\ue201"),
    }
    return [{"conversation_id": "g-1", "current_node": "f", "mapping": mapping, **more}]


def test_chatgpt_follows_the_branch_that_was_shown(home):
    path = home / "export.zip"
    path.write_bytes(
        zipped({"conversations-000.json": chatgpt(), "shared_conversations.json": "{"})
    )
    assert read(path) == [("I keep bees", "Feed them.")]


def claude_ai(with_parents=True):
    def message(minute, parent, sender, *content):
        said = {
            "uuid": f"m{minute}",
            "sender": sender,
            "created_at": at(minute),
            "content": content,
        }
        return said | ({"parent_message_uuid": parent} if with_parents else {})

    messages = [
        message(0, "root", "human", text("I row")),
        message(1, "m0", "assistant", text("First try")),
        message(2, "m0", "assistant", {"type": "thinking", "thinking": "Hm"}, text("Second try")),
    ]
    return [{"uuid": "a-1", "chat_messages": messages}, {"uuid": "a-2", "chat_messages": []}]


@pytest.mark.parametrize(
    ("with_parents", "replies"), [(True, ["Second try"]), (False, ["First try", "Second try"])]
)
def test_claude_ai_follows_the_latest_branch(home, with_parents, replies):
    path = home / "conversations.json"
    path.write_text(json.dumps(claude_ai(with_parents)), "utf-16")
    assert read(path) == [("I row", *replies)]


def test_it_previews_imports_with_times_and_then_finds_nothing_new(cli, home, sent):
    claude_code(home, exchange("Remember that I am allergic to peanuts", "Thanks"))
    write_lines(home / ".codex" / "sessions" / "2026" / "rollout-1.jsonl", codex_records())
    assert "Add --yes" in cli.run("memory import-chats").stderr
    assert cli.json("memory import-chats --preview")["new"] == 4
    assert cli.json("memory sessions")["total"] == 0

    assert cli.json("memory import-chats --yes")["imported"] == 4
    bodies = [json.loads(one.content) for one in sent if one.url.path == "/v1/turns"]
    times = [datetime.fromisoformat(body["ended_at"]) for body in bodies if body["bulk"]]
    assert times == [MARCH + timedelta(minutes=n) for n in (1, 2, 3, 7)]
    cli.learned()
    (memory,) = [m for m in cli.json("memory list")["items"] if "peanuts" in m["text"]]
    assert datetime.fromisoformat(memory["said_at"]) == times[0]

    again = cli.json("memory import-chats --yes")
    assert (again["imported"], again["left_out"]) == (0, {"known": 4})


def test_a_resumed_conversation_and_one_that_grew_add_only_their_new_turns(cli, home):
    first = claude_code(home, exchange("one"))
    cli.run("memory import-chats --yes")
    claude_code(home, exchange("one", "two"), session="s-2")
    assert cli.json("memory import-chats --yes")["imported"] == 1
    first.unlink()
    assert cli.json("memory import-chats --yes")["imported"] == 0
    assert (asked("s-1"), asked("s-2")) == (["one"], ["two"])


def test_what_the_hooks_handed_over_or_will_is_not_doubled(cli, home):
    start = datetime.now(UTC) - timedelta(minutes=7)
    claude_code(home, exchange("go on", "interrupted", "go on", "still running"), start=start)
    both = [{"role": "user", "text": words} for words in ("interrupted", "go on")]
    turns.keep_turn("s-1", "from-a-hook", both, ended_at=at(4, start))
    conversations.open_turn("s-1", home, "still running")
    done = cli.json("memory import-chats --yes")
    assert (done["imported"], done["left_out"]) == (1, {"known": 2, "still_running": 1})
    assert datetime.fromisoformat(stored()[0]["ended_at"]) == start + timedelta(minutes=1)


def test_an_erased_conversation_comes_back_only_when_asked(cli, home):
    claude_code(home, exchange("one"))
    cli.run("memory import-chats --yes")
    with Client() as client:
        client.call("DELETE", "/v1/sessions/s-1")
    assert cli.json("memory import-chats --yes")["left_out"] == {"erased": 1}
    assert cli.json("memory import-chats --yes --again")["imported"] == 1


def test_folders_keep_their_bindings_and_switches(cli, home, sent):
    with Client() as client:
        personal = client.page("/v1/scopes")["items"][0]["id"]
        shop = client.post("/v1/scopes", kind="project", name="Shop", parent_id=personal)["id"]
    settings.bind(home / "shop", shop)
    settings.bind(home / "gone", "00000000-0000-4000-8000-000000000000")
    settings.switch_folder(home / "diary", on=False)
    for name in ("shop/api", "gone", "diary"):
        claude_code(home, exchange(f"said in {name}"), Path(name).name, home / name)
    assert "personal/Shop" in cli.out("memory import-chats --preview")
    assert "scope is gone" in cli.fails("memory import-chats --yes", exits=2)
    assert [turn["scope_id"] for turn in stored("api")] == [shop]
    assert cli.json("memory sessions")["total"] == 1
    assert "said in diary" not in wire_text(sent)


def test_secrets_blocks_and_what_was_not_to_be_remembered_stay_here(cli, home, sent):
    secret = "ghp_" + "a1B2" * 9
    block = f"{OPENING}\n- recalled words\n</banz-memory>"
    claude_code(home, exchange(f"{block}\nMy token is {secret}", block))
    write_lines(home / "rollout-2.jsonl", codex_records({"subagent": "review"}))
    (home / "conversations.json").write_text(json.dumps(chatgpt(is_do_not_remember=True)))
    shown = cli.out("memory import-chats . --yes")
    assert "Imported 1 turn." in shown
    assert not any(words in wire_text(sent) + shown for words in (secret, "recalled words", "bees"))


def test_since_and_the_switches(cli, home):
    claude_code(home, exchange("one"))
    assert cli.json("memory import-chats --preview --since 2026-04-01")["left_out"] == {
        "too_old": 1
    }
    cli.run("settings set learn_from_turns false")
    assert "learn_from_turns" in cli.fails("memory import-chats --yes", exits=2)
    settings.set_hand_over(False)
    assert "hand_over" in cli.fails("memory import-chats --yes", exits=2)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("new.jsonl", b'{"kind": "utterance", "words": "Hello"}\n'),
        ("conversations.json", b'[{"mapping": {"a": {"parent": "a", "message": 7}}}, 7]'),
        ("conversations.json", b'[{"mapping"'),
        ("conversations.zip", b"PK\3\4"),
        ("rollout.jsonl.zst", b"not compressed"),
    ],
)
def test_a_file_without_messages_is_never_passed_over_in_silence(cli, home, name, content):
    assert "no conversations" in cli.fails("memory import-chats", exits=2)
    (home / name).write_bytes(content)
    assert f"{name} gives no messages" in cli.fails(f"memory import-chats {name}", exits=2)
    assert "No messages in 1 of 1" in cli.fails("memory import-chats .", exits=2)
    claude_code(home, exchange("one"))
    assert name in cli.run("memory import-chats . --preview").stderr
