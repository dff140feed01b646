import random

import pytest

from app.text.normalize import canonical
from app.text.verbatim import Phrases, tokens, windows, without_clauses


@pytest.mark.parametrize(
    ("phrase", "text", "left"),
    [
        ("I am divorced.", "Yes, i  AM\nDivorced now", "Yes, # now"),
        ("我的VIP卡丢了", "唉，我的 ｖｉｐ 卡 丢了！", "唉，#！"),
        ("Straße is closed", "The STRASSE is closed", "The #"),
        ("Café is shut", "Cafe\u0301 is shut", "#"),
        ("회의는 금요일", "다음 회의는 금요일입니다", "다음 #입니다"),
        ("the limit is 10", "the limit is 10.5, the limit is 100", None),
        ("We use C++", "We use C#", None),
        ("tests pass", "contests passed", None),
        ("test", "The test is red", None),
        ("test", "Fine. Test, then ship", "Fine. #, then ship"),
    ],
)
def test_a_phrase_is_found_only_whole(phrase, text, left):
    assert Phrases([phrase]).replace(text, "#") == (left or text)


def test_the_clauses_around_a_phrase_stay_as_they_were():
    text = "I live in Lyon, I am divorced and I have 1,200 books."
    assert without_clauses(text, Phrases(["am divorced"]).find(text)) == (
        "I live in Lyon, I have 1,200 books"
    )


def test_any_long_text_is_found_inside_another_by_words_and_by_length():
    dice = random.Random(1)
    pieces = [
        "花生",
        "猫",
        "Oak",
        "ＡＢ",
        "é",
        "3.5",
        "…",
        "(",
        ")",
        "，",
        " ",
        "  ",
        "\n",
        "ｶﾞ",
        "👍",
        "_",
    ]
    for _ in range(500):
        phrase = "begin " + "".join(dice.choices(pieces, k=dice.randint(0, 8))) + " end"
        text = f"Before it {phrase.upper()} and after"
        assert Phrases([phrase]).replace(text, "#") == "Before it # and after", phrase
        same_length = windows(text, [len(tokens(phrase))])
        assert canonical(phrase) in {canonical(span.of(text)) for span in same_length}, phrase
