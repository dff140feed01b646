"""Markdown gives memories that mean alone what they meant in their place."""

import random
from datetime import UTC, datetime

import pytest

from app.services.transfer.readers import markdown
from app.services.transfer.readers.entry import BadFile
from tests.transfer.files import SAMPLES, folder, noticed, read, survey, tagged, texts


def test_a_file_of_rules():
    assert tagged(SAMPLES["rules.md"]) == [
        (
            "The booking service is written in Go and talks to the ledger over a queue, so"
            " nothing in it may assume that a payment has already settled.",
            "Harbour",
        ),
        ("Do NOT: Skip the hooks.", "Harbour", "Do NOT"),
        ("Do NOT: Commit keys.", "Harbour", "Do NOT"),
        ("Commands:\n```sh\n# from the root\nmake test\n```", "Harbour", "Commands"),
        ("People: Ledger: Mirela: reviews on Mondays", "Harbour", "People"),
        ("People: Service: api; Port: 8080", "Harbour", "People"),
    ]


@pytest.mark.parametrize(
    ("above", "kept"),
    [
        ("### Never", "Never: "),
        ("## Don'ts", "Don'ts: "),
        ("## Things to avoid\n### Git", "Things to avoid: Git: "),
        ("Never", "Never: "),
        ("**2021**: the old way", "2021: the old way: "),
        ("## Anti-patterns", "Anti-patterns: "),
        ("## ❌", "❌: "),
        ("## What gets a change sent back", "What gets a change sent back: "),
        ("## When the build is red", "When the build is red: "),
        ("**Forbidden:**", "Forbidden: "),
        ("Do NOT\n---", "Do NOT: "),
        ("- Keep commits small\nNever:", "Never: "),
        ("# Git\nYou will be sorry if you:\n", "You will be sorry if you: "),
        ("## 禁止事项", "禁止事项："),
        ("一、不要做的事", "不要做的事："),
        ("以下操作需要主管批准：", "以下操作需要主管批准："),
    ],
)
def test_what_governs_an_item_stays_with_it(above, kept):
    found = texts(f"{above}\n- force push\n- rebase\n\n# Tools\n- pnpm\n")
    assert found[-3:] == [f"{kept}force push", f"{kept}rebase", "pnpm"]


def test_an_introduction_holds_for_its_list_only():
    file = "Never do these:\n- a\n\nWe release weekly.\n\n- b"
    assert texts(file) == ["Never do these: a", "We release weekly.", "b"]


@pytest.mark.parametrize("indent", ["  ", "    ", "\t", "　"])
def test_nested_items_keep_those_above(indent):
    file = f"- Pets\n{indent}- Udon\n{indent * 2}- age 9\n{indent}- Miso\n- Tea"
    assert texts(file) == ["Pets: Udon: age 9", "Pets: Miso", "Tea"]


@pytest.mark.parametrize(
    ("file", "memory"),
    [
        ("We deploy on Tuesdays,\nunless it snows", "We deploy on Tuesdays, unless it snows"),
        (
            "We follow\n[the guide](https://example.com/style/python).",
            "We follow [the guide](https://example.com/style/python).",
        ),
        ("Run the linter\nbefore you push.", "Run the linter before you push."),
        (
            "发布之前一定要先在预发环境里把数据库迁移\n完整地跑一遍。",
            "发布之前一定要先在预发环境里把数据库迁移完整地跑一遍。",
        ),
        (
            "- Releases are cut from the main branch\nevery week",
            "Releases are cut from the main branch every week",
        ),
    ],
)
def test_a_wrapped_paragraph_is_one_memory(file, memory):
    assert texts(file) == [memory]


@pytest.mark.parametrize(
    "lines",
    [
        ["Likes tea.", "Owns a cat.", "Lives in Graz."],
        ["likes tea", "owns a cat"],
        ["Likes tea", "pnpm over npm", "iPhone user"],
        ["Prefers window seats on every train journey longer than an hour", "Uses metric units"],
        ["不吃香菜", "咖啡只喝美式。"],
    ],
)
def test_typed_lines_stay_apart(lines):
    assert texts("\n".join(lines)) == lines


def test_the_format_can_be_named():
    file = "# Diet\nLikes tea.\nAnd cake,\nsometimes.\n"
    assert texts(file, format="markdown") == ["Diet: Likes tea. And cake, sometimes."]
    assert texts(file, format="lines") == ["Likes tea.", "And cake,", "sometimes."]
    assert texts(file, format="note") == [file.strip()]
    assert texts('{"a": 1} is the default', format="list") == ['{"a": 1} is the default']


def test_code_stays_with_its_words_and_gives_no_tag():
    file = "Test with:\n\n~~~\n# all\n- 1\n~~~\n\n- Lint too\n"
    assert tagged(file) == [("Test with:\n~~~\n# all\n- 1\n~~~",), ("Lint too",)]


@pytest.mark.parametrize("sample", ['{"port": 80}', '{"text": "hi"}\n```\n\nSend it.\n```'])
def test_a_json_sample_does_not_make_a_note_json(sample):
    note = f"# Webhook\n```json\n{sample}\n```\n"
    assert texts(note) == texts(folder({"a.md": note}))
    assert texts(note)[0].startswith("Webhook:\n```json\n{")


def test_what_is_not_shown_is_no_memory():
    file = (
        "<!-- generated\nfile -->\n[![CI](ci.svg)](ci)\n\n<important>\n- Use pnpm\n</important>\n\n"
        "[docs]: https://example.com\n"
    )
    assert texts(file) == ["Use pnpm"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_made_up_tag_governs_what_it_holds(gap):
    file = gap.join(["<never_do>", "- force push", "</never_do>", "- Use pnpm"])
    assert texts(file) == ["never do: force push", "Use pnpm"]


def test_a_rule_in_bold_is_not_lost_as_a_heading():
    assert texts("**Never push to main**\n\n## Tools\n- pnpm") == ["Never push to main", "pnpm"]


@pytest.mark.parametrize("fenced", [True, False])
def test_dated_lines(fenced):
    file = SAMPLES["dated.txt"] if fenced else SAMPLES["dated.txt"].split("```")[1]
    assert [(draft.content.text, draft.created_at) for draft in read(file)] == [
        ("Moved to Oslo", datetime(2026, 3, 2, tzinfo=UTC)),
        ("不喝咖啡", None),
        ("prefers short answers", datetime(2026, 4, 11, tzinfo=UTC)),
    ]
    remarks = [("Line 1", "introduction"), ("Line 9", "introduction")]
    assert noticed(survey(file).reading.skipped) == (remarks if fenced else [])


def test_a_date_that_is_not_whole_stays_in_the_text():
    assert texts("[spring 2024] - Ran a marathon") == ["[spring 2024] - Ran a marathon"]


def test_a_long_block_is_split_and_listed():
    code = "\n".join(f"export VARIABLE_{n}=1" for n in range(600))
    file = f"# Setup\n```\n{code}\n```"
    first, second = texts(file)
    assert f"{first}\n{second}".replace("Setup:\n", "") == f"```\n{code}\n```"
    assert noticed(survey(file).reading.split) == [("Line 2", "too_long")]


def test_any_jumble_of_markup_is_read_or_refused():
    chance = random.Random(1)
    marks = ["- ", "1. ", "一、", "# ", "> ", "```", "|", "|-|", "---", "<div>", "<never>", "<!--"]
    marks += ["\n", "\n", "\n\n", "    ", "\t", "a", "Never:", "**b**", "[2026-01-01] - ", "<a"]
    outcomes = set()
    for _ in range(1_000):
        try:
            outcomes.add(bool(survey("".join(chance.choices(marks, k=20))).memories))
        except BadFile:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_a_long_document_reads_the_same_in_stretches(monkeypatch):
    rows = "".join(f"| s{n} | {n} |\n" for n in range(90))
    file = SAMPLES["rules.md"] * 9 + rows + "\n" + "".join(f"Fact {n}\n" for n in range(90))
    file += "- Never\n" + "".join(f"  - thing {n}\n" for n in range(90))
    whole = tagged(file)
    for lines in (20, 31):
        monkeypatch.setattr(markdown, "_STRETCH_LINES", lines)
        assert tagged(file) == whole
