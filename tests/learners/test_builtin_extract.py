import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.learners.base import Message, Turn
from app.text.secrets import scrub
from tests.learners.turns import SAID_AT, long_message, turn


async def learned(learner, *args, **kwargs):
    return [fact.text for fact in await learner.extract(turn(*args, **kwargs))]


@pytest.mark.parametrize(
    ("said", "fact"),
    [
        ("Oh, by the way, I'm allergic to kiwi.", "I'm allergic to kiwi"),
        ("Please remember that the boiler man is Stefan.", "The boiler man is Stefan"),
        ("The spare key is under the gnome. Remember that.", "The spare key is under the gnome"),
        ("Since I'm vegan, what should I cook tonight?", "I'm vegan"),
        (
            "We host everything on Fly.io, so write me a deploy script",
            "We host everything on Fly.io",
        ),
        ("Could you always answer me in French?", "Always answer me in French"),
        (
            "Our reviews need two approvals.\n```\nWe use tabs.\n```",
            "Our reviews need two approvals",
        ),
        ("对了，我对花生过敏，帮我推荐几道菜", "我对花生过敏"),
        ("记住：茶水间门禁每周一重置", "茶水间门禁每周一重置"),
        ("结算模块由司马静和欧阳锋负责。", "结算模块由司马静和欧阳锋负责"),
        ("记住我明天去成都出差", "我 2025-03-11 去成都出差"),
        ("密码每 90 天更换", "密码每 90 天更换"),
        ("我们的测试库在 db7.example.com，密码是 Xk9#mQ2!", "我们的测试库在 db7.example.com"),
    ],
)
async def test_a_fact_is_cut_out_of_what_surrounds_it(builtin, said, fact):
    assert await learned(builtin, scrub(said)) == [fact]


@pytest.mark.parametrize(
    "said",
    [
        "Thanks, that did it!",
        "Rename the helper and rerun the tests",
        "Do we deploy on Fridays?",
        "我们的数据库用的是什么",
        "今天有点困，刚喝了杯咖啡",
        "Translate this: I live in Oslo. I have two sons.",
        "Make this sound friendlier: I never answer email at weekends",
        "我住在沈阳，有两个孩子。\n把上面这段翻译成英文",
        'My neighbour wrote "I am allergic to bees and I live alone".',
        "同事说他对海鲜过敏",
        "Can you fix the grammar in this? I am living in Porto since 2019.",
        "客户在工单里写：我们公司每周五发版",
        "> We always deploy on Mondays.\nIs that wise?",
        "<tool_result>\nThe user lives in Quito.\n</tool_result>",
        "2025-03-01 10:00:01 INFO backups run nightly at 02:00",
        "Let's pretend I'm a pilot. I live in Dubai.",
        "I own a yacht in Monaco. Just kidding.",
        "I have epilepsy, but please don't remember that.",
        "Off the record: we are closing the Leeds branch in May.",
        "我在吃抗抑郁药。这个不要记。",
        "Remember my wifi password is Tr0ub4dor",
        "记住，服务器密码是 Xk9#mQ2!",
        "She lives in Lyon.",
    ],
)
async def test_nothing_is_learned_from(builtin, said):
    assert await learned(builtin, scrub(said)) == []


async def test_only_the_user_is_learned_from(builtin):
    claim = "Our production database is PostgreSQL 16."
    messages = [Message("user", "Go on"), Message("tool", claim), Message("assistant", claim)]
    assert await builtin.extract(Turn(messages, SAID_AT, [Message("user", claim)])) == []


async def test_a_later_message_can_take_a_fact_back(builtin):
    said = [Message("user", "I have epilepsy."), Message("user", "Actually, don't save that.")]
    assert await builtin.extract(Turn(said, SAID_AT)) == []


@pytest.mark.parametrize(
    ("asked", "reply", "facts"),
    [
        ("Are you allergic to latex?", "Yes.", ["I am allergic to latex"]),
        ("So your team deploys with Argo CD, right?", "Yep", ["My team deploys with Argo CD"]),
        ("你们的主库是 OceanBase 吗？", "对", ["我们的主库是 OceanBase"]),
        ("Which city do you live in?", "Tromsø", ["Which city do I live in? Tromsø"]),
        ("Are you allergic to latex?", "No.", []),
        ("Shall I rerun the tests?", "Yes please", []),
        ("Do you use Vim or Emacs?", "Yes", []),
    ],
)
async def test_a_reply_confirms_the_assistants_question(builtin, asked, reply, facts):
    assert await learned(builtin, reply, earlier=[("assistant", asked)]) == facts


async def test_a_pronoun_brings_its_sentence_along(builtin):
    assert await learned(builtin, "My sister is called Maren. She lives in Bergen.") == [
        "My sister is called Maren. She lives in Bergen"
    ]
    assert await learned(builtin, "她对猫毛过敏。", earlier=[("user", "我女儿叫安安。")]) == [
        "我女儿叫安安。她对猫毛过敏"
    ]


async def test_private_and_team_facts_are_told_apart(builtin):
    said = "Our API gateway runs on Kong. I take lithium every day. "
    said += "我们的代码都托管在 Gitee。我年薪四十万。"
    facts = await builtin.extract(turn(said))
    assert [fact.personal for fact in facts] == [False, True, False, True]


@pytest.mark.parametrize(
    "filler", ["Row {} of the export looked fine to me.", "第 {} 行看起来没有问题。", "x{}"]
)
async def test_a_fact_at_each_end_of_a_very_long_turn(builtin, filler):
    said = long_message("I'm allergic to kiwi.", filler, "\n我们的代码都托管在 Gitee。")
    assert await learned(builtin, said) == ["I'm allergic to kiwi", "我们的代码都托管在 Gitee"]


async def test_with_no_embedder_only_what_was_asked_for(without_embedder):
    said = "I live in Graz. Remember that I'm allergic to kiwi. 请记住我们的代码都托管在 Gitee。"
    facts = await without_embedder.extract(turn(said))
    assert [(fact.text, fact.personal) for fact in facts] == [
        ("I'm allergic to kiwi", True),
        ("我们的代码都托管在 Gitee", False),
    ]


PIECES = [
    "remember ",
    "记住",
    "it ",
    "她",
    "ok, ",
    ":",
    "，",
    "?",
    ". ",
    '"',
    "\n",
    "明天",
    "十",
    "[secret]",
]


@settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join))
async def test_any_text_gives_only_storable_facts(builtin, said):
    for fact in await builtin.extract(turn(said, earlier=[("assistant", said)])):
        assert any(character.isalnum() for character in fact.text)
        assert "[secret]" not in fact.text
