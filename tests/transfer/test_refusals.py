"""Bad files get a message that names the place, and nothing else ever happens."""

import gzip
import json
import random
import tracemalloc
import zipfile

import pytest
from pydantic_core import to_json

from app import limits
from app.errors import Invalid
from tests.transfer.files import (
    JSON_SAMPLES,
    SAMPLES,
    as_bytes,
    folder,
    read,
    refusal,
    texts,
    zipped,
)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ('{"memories": [\n{"text": "a"}\n{"text": "b"}]}', "Line 3: the JSON is broken"),
        ('{"memories": [\n{"text": "a",}]}', "Line 2: the JSON is broken"),
        ("{'results': [{'memory': 'a'}]}", "Line 1: the JSON is broken"),
        ('Title\n\n[{"text": "a"}]\nand more', "Line 4: the JSON is broken"),
        ('{"text": "a"}\n\n{"text": "b"\n', "Line 4: the JSON is broken"),
        ('"memories": [\n{"text": "a"}]}', "Line 1: this is JSON"),
        ('- a\n- b\n{"text": "c"}', "Line 3: this is JSON"),
        ("[" * 100_000, "Line 1: the JSON is broken"),
        ('[{"text": "a"},\n{"title": "b"}]', 'Entry 2 (line 2): it has no "text"'),
        ([{"memory": "a"}, {"memory": None}], "Entry 2 (line 1): text: "),
        ([{"text": "a", "status": "gone"}], "Entry 1 (line 1): status: "),
        ([{"text": "a", "versions": [{"text": " "}]}], "Entry 1 (line 1): versions.1.text: "),
        ([{"text": "a", "tags": list(range(33))}], "at most 32"),
        ([1, 2], "Entry 1 (line 1): an entry is an object"),
        ([{"type": "relation", "from": "a", "relationType": "b"}], '"to" is missing'),
        ({"memories": ["@{text=a; tags=}"]}, "ConvertTo-Json -Depth"),
        ([{"text": "a", "tags": "b c", "versions": ""}], "ConvertTo-Json -Depth"),
        ({"format": "banz-memory", "version": 1}, 'no list named "memories"'),
        ({"memories": [{"text": "a"}], "version": 2}, "upgrade"),
        ("---\nname: a\ntags: [b\nx: y\n---\nc", "Line 4: the front matter is not YAML"),
        ("---\nname: a\n\nbody", "no closing line"),
        ("- a\n- " + "长" * 9_001, "Line 2: text: "),
        ("- a\n- 中文".encode("gbk"), "Line 2: this is not text in UTF-8"),
        ("", "empty"),
        ("# Only a heading\n", "empty"),
    ],
    ids=lambda value: str(value)[:30].encode("ascii", "replace").decode(),
)
def test_the_message_names_the_fault(file, message):
    assert message in refusal(file)


@pytest.mark.parametrize(
    "file",
    [
        gzip.compress(b"- a list"),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"notes.md" + bytes(500) + b"- in a tar file",
        b"%PDF-1.4\n1 0 obj\n",
        b"<!DOCTYPE html>\n<title>Sign in</title>",
        bytes(64),
    ],
    ids=["gzip", "png", "tar", "pdf", "html", "zeros"],
)
def test_what_is_not_text_is_refused(file):
    assert "is not" in refusal(file)


@pytest.mark.parametrize("name", ["export.json", "mem0.json"])
def test_json_cut_off_anywhere_is_refused(name):
    whole = SAMPLES[name].rstrip()
    for length in range(1, len(whole)):
        assert refusal(whole[:length]).startswith("Line ")


@pytest.mark.parametrize("name", JSON_SAMPLES)
def test_json_that_lost_its_start_is_not_a_list(name):
    for lost in range(1, 30):
        assert refusal(SAMPLES[name][lost:]).startswith(("Line ", "Entry "))


def test_nul_and_half_an_emoji_are_dropped():
    assert texts(b'[{"text": "a\\u0000b\\ud83d", "tags": ["\\ud83d"]}]') == ["ab"]
    assert texts(b"- one\0\n- two \xed\xa0\xbd\n") == ["one", "two"]
    assert texts("---\nname: a\0\n---\nb\0c") == ["bc"]


@pytest.mark.parametrize(
    "make",
    [
        lambda n: "a\n" * n,
        lambda n: '{"text":"a"}\n' * n,
        lambda n: json.dumps({"memories": [{"text": "a"}] * n}),
        lambda n: json.dumps([{"name": "a", "observations": ["b"] * 100}] * (n // 100)),
    ],
    ids=["list", "lines", "export", "graph"],
)
def test_too_many_entries_are_refused_without_being_held(make, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_ENTRIES", 1_000)
    assert len(read(make(1_000))) == 1_000
    data = make(300_000).encode()
    tracemalloc.start()
    try:
        assert "at most 1000 entries" in refusal(data)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("start", ["", "---\nname: a\n---\n", '[{"text": "'])
def test_one_endless_text_is_refused(start):
    assert "at most" in refusal(start + "a" * 17_000_000)


def one_entry(**fields):
    return as_bytes({"memories": [{"text": "a", **fields}]})


def packed_tightly(size, method=zipfile.ZIP_DEFLATED):
    return zipped({"memories.json": b" " * size}, method)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: one_entry(versions=[{"text": "a"}] * 60_000), "at most 50000 versions"),
        (lambda: one_entry(junk=[{}] * 3_000_000), "at most 1000000 values"),
        (lambda: as_bytes({f"k{n}": [{}] * 9_000 for n in range(400)}), "at most 1000000 values"),
        (lambda: one_entry(**{f"k{n}": 1 for n in range(2_000)}), "at most 1000 names"),
        (lambda: b"\n" * 2_000_000, "at most 1000000 lines"),
        (lambda: b"PK\3\4" + b"PK\1\2" * 60_000, "at most 50000 files"),
        (lambda: packed_tightly(limits.IMPORT_BYTES + 1), "Unpacked, an import may have at most"),
        (lambda: packed_tightly(1_000, zipfile.ZIP_BZIP2), "Unpack it"),
    ],
    ids=["versions", "values", "values-of-many", "names", "lines", "files", "bomb", "bzip2"],
)
def test_each_limit_is_named_and_takes_little_memory(make, message):
    data = make()
    tracemalloc.start()
    try:
        assert message in refusal(data)
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()


def test_yaml_aliases_are_never_spelled_out():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
    note = f"---\nname: a\na0: &a0 [x]\n{levels}title:\n  *a12\ntags: *a12\n---\n{'x ' * 9_000}"
    assert "tags.1: " in refusal(note)


def test_the_lines_of_all_files_count_together(monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_LINES", 100)
    assert "at most 100 lines" in refusal(zipped(dict.fromkeys(["a.md", "b.md"], "\n" * 60)))


def test_a_zip_that_understates_its_size_is_not_unpacked():
    data = packed_tightly(5_000_000).replace((5_000_000).to_bytes(4, "little"), b"d\0\0\0")
    assert "damaged" in refusal(data)


@pytest.mark.parametrize("name", [*SAMPLES, "folder", "zip"])
def test_damaged_files_are_read_or_refused(name):
    chance = random.Random(name)
    notes = {"a.md": SAMPLES["note.md"], "b.md": "- c"}
    whole = as_bytes((SAMPLES | {"folder": folder(notes), "zip": zipped(notes)})[name])
    scraps = [*(bytes([c]) for c in b'{}[]",:\n\r\0\\-#`&*!| 9\xff'), b"null", b"\\ud83d", b"---\n"]
    outcomes = set()
    for _ in range(400):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            data[at : at + chance.choice([0, 0, 1, 8])] = chance.choice(scraps)
        try:
            said = "".join(to_json(draft).decode() for draft in read(bytes(data)))
            outcomes.add("read")
        except Invalid as error:
            said = error.detail
            outcomes.add("refused")
        assert b"\\u0000" not in said.encode()
    assert outcomes == {"read", "refused"}


def test_a_value_of_any_type_in_any_field_is_read_or_refused():
    odd = [None, True, 7, 1.5, "", "\ud83d", [], [None], [[1]], [{}], {}, {"value": {}}]
    version = {"text": "old", "action": "created", "reason": "r", "created_at": None, "tags": []}
    version |= {"said_at": None, "expires_at": None, "pinned": False, "metadata": {}}
    records = [
        version | {"title": "t", "status": "active", "versions": [version]},
        {"memory": "a", "categories": [], "updated_at": None},
        {"content": "a", "state": "active", "category_ids": [], "user_id": "u", "metadata": {}},
        {"type": "entity", "name": "a", "entityType": "b", "observations": ["c"]},
        {"type": "relation", "from": "a", "to": "b", "relationType": "c"},
        {"name": "a.md", "content_base64": "YQ=="},
    ]
    for record, key, value in ((r, key, value) for r in records for key in r for value in odd):
        try:
            assert all(draft.content.text.encode() for draft in read([record | {key: value}]))
        except Invalid as error:
            said = error.detail.encode()
        else:
            continue
        assert said.startswith((b"Entry 1", b"a.md"))
