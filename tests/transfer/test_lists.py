import pytest

from tests.transfer.files import SAMPLES, tagged, texts

MARKERS = [
    *("- ", "* ", "+ ", "• ", "•", "·", "– ", "● ", "\uf0b7\t", "-\u00a0", "　　- ", "> - ", "> "),
    *("1. ", "12.", "1) ", "(1) ", "a) ", "b. ", "iv. ", "[1] ", "- [ ] ", "- [x] ", "[x] ", "-"),
    *("1、", "１．", "1）", "（1）", "一、", "十二、", "（三）", "①", "⑴ ", "第一，", "1️⃣ ", ""),
]


def test_headings_are_tags():
    assert tagged(SAMPLES["list.md"]) == [
        ("不吃香菜", "饮食"),
        ("咖啡只喝美式", "饮食"),
        ("Writes tests before the fix", "Code"),
        ("Squashes commits after 5 p.m.", "Code"),
    ]


@pytest.mark.parametrize("marker", MARKERS)
def test_any_bullet_or_number(marker):
    assert texts(f"{marker}不吃香菜\n\n{marker}Likes tea\n") == ["不吃香菜", "Likes tea"]


@pytest.mark.parametrize(
    "line",
    [
        *("3.5 hours is the limit", "-5°C is too cold", "2026.3.2 上线", "1、2 号会议室可用"),
        *("J. Smith signs contracts", "e.g. use pnpm", "--force is banned", "*.log is ignored"),
        *("#1 priority is safety", "[2026-03-02] Moved to Oslo", "一直用 vim", "10:30 站会"),
        *('"Done" means deployed', "{name} is the placeholder", "**Never push to main.**"),
    ],
)
def test_what_only_looks_like_a_marker_stays(line):
    assert texts(f"{line}\nsecond\n") == [line, "second"]


@pytest.mark.parametrize(
    "heading", ["## 饮食 ##", "#饮食", "饮食\n====", "饮食\n----", "**饮食**", "【饮食】", "饮食："]
)
def test_other_headings(heading):
    assert tagged(f"{heading}\n- 不吃香菜\n") == [("不吃香菜", "饮食")]


def test_a_heading_holds_until_one_of_its_level():
    file = "# Work\n## C#\n- a\n## Go\n- b\n# Home\n- c\n"
    assert tagged(file) == [("a", "Work", "C#"), ("b", "Work", "Go"), ("c", "Home")]


@pytest.mark.parametrize(
    "title", ["My memories", "我的记忆（2026年3月）", "What you know about me:"]
)
def test_a_title_on_top_is_no_memory(title):
    assert tagged(f"{title}\n\n{SAMPLES['list.md']}") == tagged(SAMPLES["list.md"])


def test_a_fact_on_top_is_no_title():
    assert texts("Prefers tea\n\n# Work\n- a\n") == ["Prefers tea", "a"]


def test_rules_and_empty_bullets_are_passed_over():
    assert texts("---\nLikes tea\n---\nOwns a cat\n***\n-\n- b\n") == [
        "Likes tea",
        "Owns a cat",
        "b",
    ]


def test_a_wrapped_bullet_and_its_code_stay_together():
    file = '- Deploy with\n  this file\n  ```\n  # prod\n  {"a": 1}\n  ```\n  - nested\n'
    assert texts(file) == ['Deploy with this file\n```\n# prod\n{"a": 1}\n```\n- nested']


def test_a_list_copied_with_its_code_fence():
    assert tagged(f"```markdown\n{SAMPLES['list.md']}```\n") == tagged(SAMPLES["list.md"])


def test_a_list_copied_from_a_terminal_or_a_web_page():
    assert texts("\x1b[32m1. Likes\u00a0tea\x1b[0m\n") == ["Likes tea"]


def test_a_bullet_may_quote_json():
    assert texts('- The API answers {"text": "ok"}') == ['The API answers {"text": "ok"}']
