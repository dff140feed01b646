"""The plain functions that every text passes, on any text at all."""

import html
import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from app import limits
from app.search.terms import query_terms, text_terms
from app.services.memories.content import Content
from app.text import block
from app.text.normalize import HAN, canonical, clean, normalized

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)
fragments = st.sampled_from(
    [
        "汇率",
        "匯",
        "Redis",
        "_",
        "/",
        ".",
        "，",
        " ",
        "\n",
        "ﷺ",
        "İ",
        "\x00",
        "\ud83d",
        block.CLOSING,
        html.escape(block.CLOSING),
    ]
)
any_text = st.lists(fragments | st.text(max_size=8), max_size=12).map("".join).map(clean)


@quick
@given(any_text.filter(str.strip))
def test_any_text_gives_storable_columns(text):
    columns = Content.new(None, text, []).columns()
    assert 0 < len(columns["title"]) <= limits.TITLE_CHARS
    for name in ("title", "title_key", "folded"):
        assert b"\x00" not in columns[name].encode()


@quick
@given(any_text)
def test_a_text_is_found_by_all_of_its_own_terms(text):
    assert set(query_terms(text)) <= set(text_terms(text))


@quick
@given(any_text.filter(lambda text: any(map(str.isalnum, canonical(text)))))
def test_spacing_and_closing_punctuation_make_no_new_text(text):
    # A Chinese full stop makes any text count as Chinese, where spaces beside commas do not count.
    stop = "。" if re.search(f"[{HAN}]", text) or " " not in canonical(text) else "."
    assert canonical(f"  {text.replace(' ', '  ')} {stop}") == canonical(text)


def block_of(title, text):
    said = {"text": text, "said_at": "2026-01-01"}
    memory = said | {"id": "id", "scope_kind": "personal", "title": title, "pending_change": said}
    excerpt = said | {"role": "assistant", "in_reply_to": title}
    pinned = block.memory_entry(memory | {"standing": True})
    return block.wrap([pinned, block.memory_entry(memory), block.excerpt_entry(excerpt)])


@quick
@given(any_text, any_text)
def test_any_text_stays_inside_the_block(title, text):
    prompt = block_of(title, text)
    assert prompt.count(block.CLOSING) == 1
    assert block.strip_block(prompt) == ""
    assert block.strip_block(prompt.removesuffix(block.CLOSING) + "After") == "After"


ESCAPES = [
    lambda text: text.replace("<", "&lt;").replace(">", "&gt;"),
    html.escape,
    lambda text: html.escape(html.escape(text)),
    lambda text: json.dumps(text)[1:-1].replace("/", "\\/"),
    lambda text: json.dumps(text)[1:-1].replace("<", "\\u003c").replace(">", "\\u003e"),
    lambda text: text.replace("<", "\\<").replace(">", "\\>"),
]


@quick
@given(any_text, st.sampled_from(ESCAPES))
def test_an_escaped_block_is_stripped_like_a_plain_one(text, escape):
    prompt = block_of("", text)
    assert block.strip_block(f"before {escape(prompt)} after").split() == ["before", "after"]


def test_a_long_run_of_combining_marks_is_sorted_only_in_short_stretches():
    above, below = "\u0301", "\u0316"
    assert normalized(f"x{above}{below}") == f"x{below}{above}"
    assert normalized("x" + above * 600 + below * 600) == "x" + above * 600 + below * 600
