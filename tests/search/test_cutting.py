import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.search.pieces import pieces
from app.search.query import read_query
from app.search.terms import is_identifier, query_terms
from app.text.normalize import derive_title
from app.text.sentences import sentences, size


def read(text):
    return read_query(text)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(["a", "word ", "猫" * 9, "。", "? ", "\n", "😀", "x" * 50])))
def test_sentences_lose_nothing_and_keep_to_their_size(bits):
    found = sentences("".join(bits), 40)
    assert "".join(found) == "".join(bits)
    assert all(0 < size(sentence) <= 40 for sentence in found)


def test_a_short_memory_is_one_piece_with_its_own_title_only():
    text = "Backups run at night. They are kept for a month."
    assert pieces(derive_title(text), text) == [text]
    assert pieces("Backups", text) == [f"Backups\n{text}"]


@pytest.mark.parametrize("sentence", ["Rule {} of the handbook. ", "手册第{}条。", "x{}"])
def test_the_longest_memory_is_all_in_a_bounded_number_of_pieces(sentence):
    text = "".join(sentence.format(number) for number in range(3_000))[:9_000]
    cut = pieces("Handbook", text)
    assert 1 < len(cut) <= 33
    body = "".join(piece.removeprefix("Handbook\n") for piece in cut)
    assert body.replace(" ", "") == text.replace(" ", "")


def test_a_short_message_stays_whole_unless_it_asks_twice():
    assert read("I moved house. Where is the office?").parts == []
    assert read("办公室在几楼？门禁怎么开？").embedded == ["办公室在几楼？", "门禁怎么开？"]


def test_of_a_page_of_logs_the_ends_and_the_question_are_embedded_and_every_word_is_kept():
    lines = [f"worker {number} is idle" for number in range(2_000)]
    lines[700], lines[900] = "failed with ERR_4012", "Why does this happen?"
    query = read("\n".join(["Look at this", *lines, "Thanks a lot"]))
    assert {"Look at this", "Why does this happen?", "Thanks a lot"} <= set(query.embedded)
    assert size("".join(query.embedded)) <= 1_500
    assert "err_4012" in query.whole.terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [("ERR_4012", True), ("deploy/prod.yaml", True), ("LP-33", True), ("vet-db-02", True)]
    + [(plain, False) for plain in ("follow-up", "12:30", "2025-03-09", "10000", "v2", "e.g")],
)
def test_identifiers_are_told_from_words_and_numbers(text, expected):
    assert is_identifier(query_terms(text)[0]) is expected
