import pytest

from app.device import notes
from app.device.errors import DeviceError, Duplicate, NotFound
from app.device.notes import search_notes

pytestmark = pytest.mark.usefixtures("home")


def by_hand(name, content):
    notes.notes_dir().mkdir(parents=True, exist_ok=True)
    (notes.notes_dir() / name).write_bytes(content)


def test_a_note_is_a_markdown_file():
    note = notes.add_note("跳板机是 jump-07", "内网 入口")
    assert note.path.read_text() == "# 内网 入口\n\n跳板机是 jump-07\n"
    assert note.path.stat().st_mode & 0o077 == 0
    changed = notes.update_note(note.id, text="跳板机是 jump-08")
    assert (changed.id, changed.title) == ("内网-入口", "内网 入口")
    notes.delete_note(note.id)
    assert notes.list_notes() == []


@pytest.mark.parametrize(
    "content",
    ["# VPN\n\n一行\n二行\n", "\ufeff# VPN\r\n\r\n一行\r\n二行\r\n", "\n#  VPN \n一行\n二行"],
)
def test_it_reads_the_same_however_it_was_saved(content):
    by_hand("My Note.MD", content.encode())
    note = notes.read_note("My Note")
    assert (note.title, note.text) == ("VPN", "一行\n二行")


def test_an_unreadable_file_is_named_and_hides_no_other():
    by_hand("old.md", "旧的笔记".encode("gbk"))
    notes.add_note("a good one")
    assert [note.text for note in notes.list_notes()] == ["a good one"]
    assert "old.md is not UTF-8" in notes.faults()[0]


def test_no_note_overwrites_another_or_leaves_the_folder():
    saved = [notes.add_note(f"text {n}", t) for n, t in enumerate(["A", "a", "../../x", "?"])]
    assert [note.id for note in saved] == ["a", "a-2", "x", "note"]
    with pytest.raises(Duplicate):
        notes.add_note("Text 0.")
    (notes.notes_dir().parent / "outside.md").write_text("not a note")
    with pytest.raises(NotFound):
        notes.delete_note("../outside")


@pytest.mark.parametrize("text", [" ", "长" * 9_001])
def test_a_bad_edit_loses_nothing(text):
    note = notes.add_note("as it was")
    with pytest.raises(DeviceError):
        notes.update_note(note.id, text)
    assert notes.read_note(note.id).text == "as it was"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("匯率", ["汇率"]),
        ("ＲＥＤＩＳ", ["汇率"]),
        ("how do I add the printers here", ["Printer"]),
        ("trace " + " ".join(f"line{n}" for n in range(300)) + " ERR_4012", ["Proxy"]),
        ("Write a short poem about a tired office cat for my newsletter", []),
        ("你好", []),
    ],
)
def test_only_notes_that_bear_on_a_message_are_relevant(query, expected):
    notes.add_note("结算页用Redis缓存汇率，十分钟过期", "汇率")
    notes.add_note("The office printer needs the PCL driver", "Printer")
    notes.add_note("ERR_4012 means the local tunnel is down", "Proxy")
    assert [hit.note.title for hit in search_notes(query) if hit.relevant] == expected
