"""What the built-in learner must get right. What it may miss is in a scored set."""

import pytest

from app.learners.base import Dropped
from tests.learners.turns import turn


@pytest.fixture(params=["builtin", "without_embedder"])
def any_builtin(request):
    return request.getfixturevalue(request.param)


def texts(reading):
    return [fact.text for fact in reading.facts]


@pytest.mark.parametrize(
    ("said", "forget"),
    [
        ("Forget that I work at Brightwell", "I work at Brightwell"),
        ("Please forget my old address.", "My old address"),
        ("把我的旧手机号忘掉吧", "我的旧手机号"),
        ("please forget who my manager is", "who my manager is"),
    ],
)
async def test_a_request_to_forget_is_not_a_fact(any_builtin, said, forget):
    reading = await any_builtin.read(turn(said))
    assert (reading.forget, reading.facts, reading.private) == ([forget], [], [])


@pytest.mark.parametrize(
    "said",
    [
        "Don't forget that I work at Brightwell",
        "I always forget my keys",
        "I forget where I parked",
        "Translate this: Forget that I work at Brightwell",
    ],
)
async def test_other_talk_of_forgetting_forgets_nothing(any_builtin, said):
    assert (await any_builtin.read(turn(said))).forget == []


@pytest.mark.parametrize(
    "said",
    [
        "房东回的：\n我每周五不在家，只收现金。",
        "学员发的\n我对海鲜过敏，平时只吃素\n怎么答",
        "a customer wrote\nI am diabetic and I live in Cork",
    ],
)
async def test_a_relayed_message_is_not_about_the_user(builtin, said):
    assert texts(await builtin.read(turn(said))) == []


@pytest.mark.parametrize(
    "said",
    [
        "no exclamation points in that one i dont want to sound happy about it",
        "评语先给我来五个样子，每条得带一句古诗，就这批试试看",
    ],
)
async def test_an_order_for_one_task_is_never_pinned(builtin, said):
    assert not any(fact.standing for fact in (await builtin.read(turn(said))).facts)


async def test_most_introductions_with_numbers_are_not_taken_for_exercises(builtin):
    introductions = [
        "I have two kids, ages 5 and 8.",
        "I live in Graz, my wife is a dentist, and we have two kids",
        "My name is Sam. I have 2 sisters and I play the violin.",
        "I have two cats and a dog.",
        "我今年35岁，有两个孩子，在银行上班",
    ]
    assert sum([bool(texts(await builtin.read(turn(said)))) for said in introductions]) >= 4
    problem = "I have 2 brothers and 1 sister. Each of them has 3 apples. How many are there?"
    assert texts(await builtin.read(turn(problem))) == []


@pytest.mark.parametrize(
    ("before", "answer", "said", "fact"),
    [
        (
            "The spare key is under the blue pot",
            "Good to know.",
            "Please remember that",
            "The spare key is under the blue pot",
        ),
        (
            "导出为什么会卡住",
            "我查了日志。卡住是因为代理把整个响应缓冲了。要我改配置吗？",
            "对，就是这个原因，记一下",
            "卡住是因为代理把整个响应缓冲了",
        ),
    ],
)
async def test_remember_that_keeps_what_it_points_at(any_builtin, before, answer, said, fact):
    reading = await any_builtin.read(turn(said, earlier=[("user", before), ("assistant", answer)]))
    assert [(each.text, each.asked) for each in reading.facts] == [(fact, True)]


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("Remember our lint command:\n```sh\nmake tidy\n```", ["Our lint command: `make tidy`"]),
        ("Remember this:\nThe gate sticks in winter", ["The gate sticks in winter"]),
        ("Remember that this matters a lot", []),
        ("[Tue 2026-12-22 09:14 GMT+8] Remember that I keep bees", ["I keep bees"]),
        ("记住我住在南京，哦不对，是苏州", ["我住在苏州"]),
        ("Remember the retro is on Tuesday, no wait, Friday", ["The retro is on Friday"]),
        ("Remember that I have 3 kids, sorry I mean 4", ["I have 4 kids"]),
    ],
)
async def test_what_is_asked_for_is_kept_as_it_was_meant(any_builtin, said, facts):
    assert texts(await any_builtin.read(turn(said))) == facts


async def test_a_memory_names_what_its_pronoun_meant(builtin):
    earlier = [("user", "Tell me about Deno"), ("assistant", "It is a JavaScript runtime.")]
    reading = await builtin.read(turn("We use it for all our edge functions", earlier=earlier))
    assert texts(reading) == ["We use it for all our edge functions (Deno)"]


async def test_what_is_not_to_be_kept_is_named_but_not_reported(any_builtin):
    said = "I have epilepsy, but please don't remember that."
    reading = await any_builtin.read(turn(said, earlier=[("user", "I keep bees")]))
    assert (reading.private, reading.dropped) == ([said], [Dropped("", "not_to_keep")])
    reading = await any_builtin.read(turn("刚才那句别记", earlier=[("user", "我在找工作")]))
    assert reading.private == ["刚才那句别记", "我在找工作"]


async def test_a_secret_is_reported_without_its_words(any_builtin):
    reading = await any_builtin.read(turn("Remember my wifi password is [secret]"))
    assert (reading.facts, reading.dropped) == ([], [Dropped("", "secret")])


@pytest.mark.parametrize(
    ("said", "end"),
    [
        ("I'm in Oslo until the 20th", "2025-03-21T00:00:00+08:00"),
        ("我这两周都在家办公", "2025-03-25T00:00:00+08:00"),
        ("I was born in Oslo", None),
    ],
)
async def test_something_temporary_ends_at_the_speakers_own_midnight(builtin, said, end):
    (fact,) = await builtin.extract(turn(said))
    assert (fact.expires_at and fact.expires_at.isoformat()) == end


async def test_a_standing_rule_is_told_from_a_fact(builtin):
    facts = await builtin.extract(turn("Always answer in Chinese. I'm allergic to walnuts."))
    assert [fact.standing for fact in facts] == [True, False]
