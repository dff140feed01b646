"""What each kind of file gives, however it was saved."""

import codecs
import json
from datetime import UTC, datetime

import pytest

from tests.transfer.files import (
    JSON_SAMPLES,
    SAMPLES,
    folder,
    noticed,
    read,
    refusal,
    survey,
    tagged,
    texts,
    zipped,
)

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank-lines-around": lambda text: f"\n \n{text}\n\n \t\n",
    "no-final-newline": str.rstrip,
    "trailing-spaces": lambda text: text.replace("\n", " \n"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_reads_the_same_however_it_was_saved(name, saved):
    assert read(SAVED[saved](SAMPLES[name])) == read(SAMPLES[name]) != []


def test_mem0_keeps_categories_and_times():
    first, second = read(SAMPLES["mem0.json"])
    assert (first.content.text, first.content.tags) == (
        "Cycles to the office",
        ["commute", "health"],
    )
    assert first.created_at == datetime(2026, 1, 20, 12, 30, 0, 250_000, UTC)
    assert second.updated_at == datetime(2026, 3, 18, 4, tzinfo=UTC)


def test_mem0_as_a_bare_array_or_one_a_line():
    results = json.loads(SAMPLES["mem0.json"])["results"]
    assert read(results) == read("\n".join(map(json.dumps, results))) == read(SAMPLES["mem0.json"])


def test_mem0_categories_that_powershell_joined():
    assert tagged([{"memory": "a", "categories": "work health"}]) == [("a", "work", "health")]


def test_mem0_graph_relations_come_too():
    relation = {"source": "lin", "relationship": "works_at", "target": "acme"}
    assert texts({"results": [{"memory": "a"}], "relations": [relation]}) == [
        "a",
        "lin works at acme",
    ]


def test_a_graph_gives_observations_and_relations():
    assert tagged(SAMPLES["graph.jsonl"]) == [
        ("Billing worker: Retries three times", "service"),
        ("Billing worker: Runs at night", "service"),
        ("林岚: 负责发票", "person"),
        ("林岚 looks after Billing worker",),
    ]


def test_a_graph_as_an_array_or_as_read_graph_answers():
    records = [json.loads(line) for line in SAMPLES["graph.jsonl"].splitlines()]
    assert read(records) == read(SAMPLES["graph.jsonl"])
    for record in records:
        del record["type"]
    assert read({"entities": records[:2], "relations": records[2:]}) == read(SAMPLES["graph.jsonl"])


def test_a_note_is_one_memory_and_its_description_is_kept():
    (note,) = read(SAMPLES["note.md"])
    assert note.content.title == "Cache keys"
    assert (
        note.content.text == "Every cache key ends with the locale.\n\n- Prices differ by region."
    )
    assert note.content.tags == ["caching", "前端", "reference"]
    assert note.created_at == datetime(2026, 2, 14, tzinfo=UTC)
    assert note.history[0].reason == "Why cache keys carry the locale"


def test_front_matter_as_agents_write_it():
    (note,) = read(
        "---\nName: Bug #12: retries\ndescription: [a] no: really\nTags: no, 1.10\n---\n"
    )
    assert (note.content.title, note.content.text, note.content.tags) == (
        "Bug #12: retries",
        "[a] no: really",
        ["no", "1.10"],
    )


def test_a_folder_reads_each_file_as_it_would_alone():
    files = {
        "a/cache.md": SAMPLES["note.md"].encode("utf-16"),
        "empty.md": "",
        "MEMORY.md": "# Index\n- [Cache keys](a/cache.md) — why\n- Uses pnpm\n",
        "list.md": SAMPLES["list.md"],
    }
    alone = [*tagged(SAMPLES["note.md"]), ("Uses pnpm", "Index"), *tagged(SAMPLES["list.md"])]
    assert tagged(folder(files)) == alone


@pytest.mark.parametrize(
    ("content", "reason", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n", "unreadable", "not text"),
        ("- a\n- 中文".encode("gbk"), "unreadable", "save it as UTF-8"),
        ("---\nname: a\n", "unreadable", "no closing line"),
        ("---\ndate: 01/02/2026\n---\nb", "unreadable", "may mean"),
        ("---\ntags: [a\nx: y\n---\nb", "unreadable", "not YAML"),
        ("---\ncreated: {{date}} {{time}}\n---\n# {{title}}\nText", "template", "template"),
        ("---\nday: <% tp.date.now() %>\n---\nText", "template", "template"),
        ("---\n<%* let a = 1 %>\n---\nText", "template", "template"),
        ("---\ntags: [book]\nrating: 4\n---\n", "empty", "only properties"),
        ("# A title\n", "empty", "only headings"),
    ],
)
def test_a_folder_skips_what_is_no_memory_and_says_why(content, reason, cause):
    file = folder({"good.md": "fine", "sub/bad.md": content, "z.md": "also fine"})
    assert texts(file) == ["fine", "also fine"]
    (skipped,) = survey(file).reading.skipped.listed
    assert (skipped.place.split(":")[0], skipped.reason) == ("sub/bad.md", reason)
    assert cause in skipped.message


def test_a_long_note_is_split_at_its_headings():
    setup, oil, chain = ("Step. " * 900).strip(), ("油。" * 3_000), ("Link. " * 900).strip()
    care = f"# Care\n## Oil\n{oil}\n```\n# no heading\n```\n## Chain\n{chain}"
    body = f"Intro\n\n# Setup\n{setup}\n{care}"
    file = folder({"bike.md": f"---\ntags: [bike]\n---\n{body}"})
    assert [(one.content.title, one.content.text, one.content.tags) for one in read(file)] == [
        ("bike", "Intro", ["bike"]),
        ("bike › Setup", f"# Setup\n{setup}", ["bike"]),
        ("bike › Care › Oil", f"## Oil\n{oil}\n```\n# no heading\n```", ["bike"]),
        ("bike › Care › Chain", f"## Chain\n{chain}", ["bike"]),
    ]
    assert noticed(survey(file).reading.split) == [("bike.md", "too_long")]


@pytest.mark.parametrize("start", ["", "---\nname: a\n---\n"])
def test_a_long_text_without_headings_is_split_between_sentences(start):
    whole = "".join(f"第{n}句话。" for n in range(3_000))
    parts = texts(folder({"long.md": start + whole}))
    assert "".join(parts) == whole
    assert [part[-1] for part in parts] == ["。"] * 3


@pytest.mark.parametrize("packed", [folder, zipped])
def test_a_format_that_is_named_is_that_of_a_folders_files(packed):
    file = packed({"a.md": "- a\n- b"})
    assert texts(file, format="note") == ["- a\n- b"]
    assert texts(file, format="banz-notes") == ["a", "b"]


def test_a_zip_of_notes_is_a_folder():
    files = {"a/cache.md": SAMPLES["note.md"], "list.txt": SAMPLES["list.md"]}
    clutter = {"__MACOSX/._list.txt": b"\0\5", ".trash/old.md": "old", "cat.png": b"\x89PNG"}
    assert read(zipped(clutter | files)) == read(folder(files))


def test_a_folder_with_damaged_content():
    files = [{"name": "a.md", "content_base64": "*"}]
    assert refusal({"files": files}) == "a.md: content_base64 is not Base64."


@pytest.mark.parametrize("name", JSON_SAMPLES)
@pytest.mark.parametrize(
    "dressed",
    ["```json\n{}```\n", "// saved on Monday\n{}", "My memories\n\n{}", "# 记忆\n```\n{}```"],
)
def test_json_under_a_title_comment_or_fence(name, dressed):
    assert read(dressed.format(SAMPLES[name])) == read(SAMPLES[name])


@pytest.mark.parametrize("name", JSON_SAMPLES)
@pytest.mark.parametrize("spell", [str.upper, lambda key: key.title().replace("_", "")])
def test_keys_in_another_case_and_order(name, spell):
    def respelled(text):
        return json.loads(text, object_pairs_hook=lambda ps: {spell(k): v for k, v in ps[::-1]})

    parts = SAMPLES[name].splitlines() if name.endswith("jsonl") else [SAMPLES[name]]
    assert read("\n".join(json.dumps(respelled(part)) for part in parts)) == read(SAMPLES[name])


def test_json_as_windows_powershell_writes_it():
    when = r'"\/Date(1772442900000)\/"'
    entry = (
        f'{{"Text": "a \\u003c b", "Tags": "x", "Status": "Forgotten", "Versions": "",'
        f' "CreatedAt": {when}, "UpdatedAt": {{"value": {when}, "DisplayHint": 2}}}}'
    )
    moment = "2026-03-02T09:15:00Z"
    plain = {"text": "a < b", "tags": ["x"], "status": "forgotten"}
    expected = read([plain | {"created_at": moment, "updated_at": moment}])
    assert read(f'{{"Memories": {entry}}}') == expected
    assert read(f'{{"Memories": {{"value": [{entry}], "Count": 1}}}}') == expected


def test_entries_that_straddle_the_reading_window():
    wanted = [f'{n} 😀"\\ {"长" * (n * 37 % 900)}' for n in range(600)]
    entries = [{"n": -12345.678e9, "text": text, "seen": False} for text in wanted]
    assert texts({"memories": entries}) == wanted
