import json
import re

import httpx

from app import limits
from app.cli.shared import options
from app.credentials import write_login


def test_export_preview_and_import_by_fingerprint(cli, home):
    cli.add("首屏加载要在 2 秒内")
    cli.run("memory export memories.json")
    assert (home / "memories.json").stat().st_mode & 0o077 == 0
    write_login(cli.new_user()[1])

    preview = cli.out("memory import memories.json --preview")
    fingerprint = re.search(r"Fingerprint +(\S+)", preview)[1]
    assert re.search("New +1\n", preview)
    assert fingerprint in cli.run("memory import memories.json").stderr
    assert "--preview" in cli.fails("memory import memories.json --fingerprint 0000", exits=4)
    assert cli.texts() == []
    cli.run(f"memory import memories.json --fingerprint {fingerprint}")
    assert cli.texts() == ["首屏加载要在 2 秒内"]


def test_export_names_its_file_or_writes_to_a_pipe(cli):
    cli.add("one")
    assert re.fullmatch(r"memories-\d{4}-\d\d-\d\d\.json", cli.json("memory export")["path"])
    piped = cli.out("memory export -")
    assert [memory["text"] for memory in json.loads(piped)["memories"]] == ["one"]
    assert cli.json("memory import - --yes", stdin=piped) == {"total": 1, "new": 0, "duplicate": 1}
    assert "Cannot write" in cli.fails("memory export no/such/folder.json", exits=2)


def test_a_broken_export_leaves_the_earlier_file(cli, home, monkeypatch):
    def cut_off(response):
        yield b'{"format": "banz-memory", "memor'
        raise httpx.RemoteProtocolError("incomplete chunked read")

    (home / "memories.json").write_text("earlier")
    monkeypatch.setattr(httpx.Response, "iter_bytes", cut_off)
    cli.fails("memory export memories.json", exits=6)
    assert (home / "memories.json").read_text() == "earlier"
    assert sorted(path.name for path in home.iterdir()) == ["config", "memories.json"]


def test_import_asks_on_a_terminal(cli, home, monkeypatch):
    monkeypatch.setattr(options, "on_terminal", lambda: True)
    (home / "list.md").write_text("- first fact\n- second fact\n")
    cli.run("memory import list.md --preview")
    cli.run("memory import list.md", stdin="n\n", exits=1)
    assert cli.texts() == []
    cli.run("memory import list.md", stdin="y\n")
    assert cli.texts() == ["first fact", "second fact"]


def test_a_folder_of_notes_is_one_import(cli, home):
    files = {
        "部署.md": "\ufeff---\r\ntitle: 部署\r\n---\r\n周五不发布\r\n",
        "team/lin.md": "Lin owns the billing service.\n",
        ".trash/old.md": "Thrown away.\n",
        "photo.png": "not a note",
    }
    for name, content in files.items():
        (home / "notes" / name).parent.mkdir(exist_ok=True)
        (home / "notes" / name).write_bytes(content.encode())
    fingerprint = cli.json("memory import notes --preview")["fingerprint"]
    cli.run(f"memory import notes --fingerprint {fingerprint}")
    assert cli.texts() == ["Lin owns the billing service.", "周五不发布"]


def test_bad_sources_are_refused(cli, home):
    (home / "empty").mkdir()
    (home / "bad.json").write_text('{"memories": [{"text": "fine"}, {"title": "no text"}]}')
    assert "holds no notes" in cli.fails("memory import empty", exits=2)
    assert "Entry 2" in cli.fails("memory import bad.json --yes", exits=2)
    assert "does not exist" in cli.fails("memory import missing.json", exits=2)
    assert cli.texts() == []


def test_the_preview_says_what_is_split_skipped_forgotten_and_beyond_the_sample(cli, home):
    cli.run(f"memory forget {cli.add('fact 1')}")
    (home / "notes").mkdir()
    (home / "notes" / "a.md").write_text("".join(f"- fact {n}\n" for n in range(12)))
    (home / "notes" / "long.md").write_text("Words. " * 2_000)
    (home / "notes" / "daily.md").write_text("---\ndate: {{date}}\n---\nToday")
    shown = cli.out("memory import notes --preview")
    for words in (
        "stays forgotten",
        "and 4 more",
        "long.md: Line 1: Longer",
        "daily.md: This is a",
    ):
        assert words in shown


def test_the_format_and_the_user_can_be_named(cli, home):
    (home / "list.json").write_text("Likes tea\n")
    assert "not JSON" in cli.fails("memory import list.json", exits=2)
    assert "--format list --fingerprint" in cli.run("memory import list.json --format list").stderr
    memories = [{"memory": f"of {name}", "user_id": name} for name in ("lin", "kai")]
    (home / "mem0.json").write_text(json.dumps(memories))
    assert "(lin, kai)" in cli.fails("memory import mem0.json --yes", exits=2)
    cli.run("memory import mem0.json --user kai --yes")
    assert cli.texts() == ["of kai"]


def test_a_large_file_goes_as_a_job(cli, home, sent):
    (home / "large.json").write_text('["Likes tea"]' + " " * 300_000)
    assert "--preview" in cli.fails("memory import large.json --fingerprint 0000", exits=4)
    assert cli.json("memory import large.json --yes") == {"total": 1, "new": 1, "duplicate": 0}
    assert "/v1/import" not in [request.url.path for request in sent]


def test_everything_is_offered_and_an_export_past_the_limits_goes_in_parts(cli, monkeypatch):
    cli.run("scopes create project Blog")
    for n in range(5):
        cli.add(f"own {n}")
        cli.add(f"blog {n}", "--scope", "Blog")
    cli.run("memory turn --session s --user Hello")
    assert "1 personal project and 1 conversation" in cli.run("memory export a.json").stderr
    cli.run("memory export all.json --everything")
    before = cli.texts()

    write_login(cli.new_user()[1])
    monkeypatch.setattr(limits, "IMPORT_ENTRIES", 8)
    assert "in parts" in cli.fails("memory import all.json", exits=2)
    done = cli.json("memory import all.json --yes")
    assert (done["new"], done["new_projects"], done["new_turns"]) == (10, 1, 1)
    assert cli.texts() == before
    assert len(cli.texts("--scope", "Blog")) == 5
