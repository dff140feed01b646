"""Files of mem0, OpenMemory and spreadsheets."""

import json
from datetime import UTC, datetime

import pytest

from tests.transfer.files import SAMPLES, noticed, read, refusal, survey, tagged, texts, zipped

TWO_USERS = [{"memory": "a", "user_id": "lin"}, {"memory": "b", "user_id": "kai"}, {"memory": "c"}]


def test_whose_memories_can_be_chosen():
    assert survey(TWO_USERS).needs_a_user
    assert texts(TWO_USERS, user="kai") == ["b", "c"]
    assert texts(TWO_USERS, user="*") == ["a", "b", "c"]
    assert "(lin, kai)" in refusal(TWO_USERS, user="kay")


@pytest.mark.parametrize(
    ("count", "beside", "reasons"),
    [
        (3, {"count": 9, "next": "https://example.com/?page=2"}, ["next_page"]),
        (20, {}, ["default_cap"]),
        (20, {"count": 20, "next": None}, []),
        (21, {}, []),
    ],
)
def test_a_file_that_may_be_partial_gets_a_warning(count, beside, reasons):
    file = {"results": [{"memory": f"fact {n}"} for n in range(count)], **beside}
    assert [warning.reason for warning in survey(file).reading.warnings.listed] == reasons


def test_flat_metadata_is_kept_and_the_rest_is_warned_of():
    file = [{"memory": "a", "metadata": {"app": "crm", "seen": 2, "place": {"city": "Graz"}}}] * 2
    assert read(file)[0].content.metadata == {"app": "crm", "seen": 2}
    assert noticed(survey(file).reading.warnings) == [("Entry 1 (line 1)", "metadata_dropped")]


@pytest.mark.parametrize("in_zip", [False, True])
def test_openmemory_without_what_was_deleted(in_zip):
    file = SAMPLES["openmemory.json"]
    file = zipped({"memories.json": file, "memories.jsonl.gz": b"\x1f\x8b"}) if in_zip else file
    assert tagged(file) == [("Eats no pork", "food"), ("Flies on Fridays", "travel")]
    assert [draft.status for draft in read(file)] == ["active", "forgotten"]
    assert noticed(survey(file).reading.skipped) == [("Entry 2 (line 5)", "deleted")]


def test_a_table_is_read_by_its_columns():
    first, second = read(SAMPLES["table.csv"])
    assert (first.content.text, first.content.tags) == (
        "Parks on level 2, by the lift",
        ["commute"],
    )
    assert (first.created_at, first.content.metadata) == (
        datetime(2026, 3, 2, tzinfo=UTC),
        {"source": "chat"},
    )
    assert second.content.tags == ["work", "周报"]


@pytest.mark.parametrize(
    "file",
    [
        'Tags;Memory\nx;"a, b"\n;\ny;"c\nd"\n',
        'My memories\n\n内容\t标签\na, b\tx\n"c\nd"\ty\n',
        'Report,\n,\ntext,tags\n"a, b",x\n"c\nd",y\n',
        '```csv\ntext,tags\n"a, b",x\n"c\nd",y\n```\n',
        'sep=,\nid,Content,Category\n1,"a, b",x\n2,"c\nd",y',
    ],
)
def test_tables_as_spreadsheets_save_them(file):
    assert tagged(file) == [("a, b", "x"), ("c\nd", "y")]


def test_a_table_without_a_column_of_text_gives_its_rows():
    assert texts("person,diet\nLin,vegan\nKai,\n") == ["person: Lin; diet: vegan", "person: Kai"]


def test_lines_with_commas_are_no_table():
    lines = ["Likes tea, not coffee", "Lives in Graz, Austria", "Has a cat, Udon"]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        ("Likes tea\nOwns a cat", {"name": "memories.JSON"}, "this is not JSON"),
        ("Likes tea", {"format": "mem0"}, "this is not JSON"),
        ("Likes tea.\nOwns a cat.", {"name": "a.csv"}, "there is no header"),
        ("text,tags\nLikes tea, a lot,x", {}, "Line 2: this row has more cells"),
        ('text,tags\n"Likes tea,x', {}, "the CSV is broken"),
        (json.dumps([{"uuid": "1", "chat_messages": []}]), {}, "import-chats"),
        (zipped({"conversations-000.json": "[]", "a.md": "b"}), {}, "import-chats"),
        (zipped({"word/document.xml": "<w/>"}), {}, "holds no notes"),
    ],
    ids=range(8),
)
def test_a_file_that_is_not_what_it_should_be(file, options, message):
    assert message in refusal(file, **options)
