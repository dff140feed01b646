import json

import pytest
from rich.cells import cell_len

from app.cli.shared import output


def test_the_documented_lines_work_without_quotes(cli):
    cli.run("memory add --title 首屏指标 --text 首屏加载要在 2 秒内 --tags 性能")
    cli.run("memory add --text 价格页用 CDN 缓存")
    saved = cli.json("memory list --tag 性能")["items"]
    assert [(m["title"], m["text"], m["tags"]) for m in saved] == [
        ("首屏指标", "首屏加载要在 2 秒内", ["性能"])
    ]
    assert "首屏指标: 首屏加载要在 2 秒内" in cli.out("memory list")
    assert "价格页用 CDN 缓存" in cli.out("memory search --query 价格页")
    assert cli.out("memory reviews") == "No pending reviews.\n"


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("--text keep the freezer at -18 C", "keep the freezer at -18 C"),
        ("--text -18 is cold", "-18 is cold"),
        ("--text=a = b holds --title two words", "a = b holds"),
        ("--text 'never push --force'", "never push --force"),
        ("--text '--force is banned'", "--force is banned"),
        ("--text=--force", "--force"),
        ("words without an option", "words without an option"),
        ("-- never push --force", "never push --force"),
    ],
)
def test_text_is_stored_as_typed(cli, line, text):
    cli.run(f"memory add {line}")
    assert cli.texts() == [text]


def test_a_misspelt_option_is_not_swallowed_by_the_text(cli):
    assert "--title" in cli.fails("memory add --text some fact --titel oops", exits=2)
    assert "apart" in cli.fails("memory add stray --text some fact", exits=2)
    assert cli.texts() == []


def test_text_from_standard_input_loses_its_mark_and_carriage_returns(cli):
    cli.run("memory add --text -", stdin="\ufeff第一行\r\n第二行\r\n".encode())
    assert cli.texts() == ["第一行\n第二行"]
    assert "UTF-8" in cli.fails("memory add --text -", stdin="第一行".encode("gbk"), exits=2)


def test_tags_split_on_both_commas(cli):
    saved = cli.json("memory add --text x --tags 性能，前端, web --tags 'a b',")
    assert saved["tags"] == ["性能", "前端", "web", "a b"]


def test_stored_text_cannot_act_on_the_terminal(cli):
    text = "alarm \x1b]0;title\x07 \x9b31m \r [red]red[/red] [/oops] \u202eflip"
    scope = cli.json("scopes create organization", "org\x1b[2J")["id"]
    memory = cli.add(text, "--title", text, "--tags", "t\x1b[2J", "--scope", scope)
    cli.run(f"memory propose {memory} --text", f"{text} 2", "--reason", text)
    cli.run("memory device add --text", text)
    lines = ["memory list", f"memory show {memory}", f"memory versions {memory}", "memory reviews"]
    lines += ["memory search alarm", f"memory recall alarm --scope {scope}", "memory device"]
    for line in lines:
        shown = cli.run(line).output
        assert "[red]red[/red]" in shown, line
        assert not set(shown + cli.out(line, "--json")) & set("\x1b\x07\x9b\r\u202e"), line
    assert "\x1b" not in cli.out("scopes")
    assert cli.json(f"memory show {memory}")["text"] == text


def test_columns_align_with_chinese():
    lines = list(output.table(["NAME", "X"], [["价格页", "|"], ["ab", "|"], ["two\nlines", "|"]]))
    assert len({cell_len(line) for line in lines}) == 1


def test_errors_are_json_too(cli):
    memory = cli.add("said once")
    problem = json.loads(cli.fails("memory add --text Said once. --json", exits=4))
    assert (problem["code"], problem["memory_id"]) == ("duplicate", memory)
