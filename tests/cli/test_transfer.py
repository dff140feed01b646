import json
import re

import httpx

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
