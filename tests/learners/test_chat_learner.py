import pytest

from app.inference.errors import BadModelAnswer
from app.learners import ChatLearner
from app.learners.base import Dropped, Fact, Message, Turn, Verdict
from app.learners.chat.requests import MAX_CALLS
from tests.learners.chat_service import ChatService
from tests.learners.turns import SAID_AT, long_message, turn


def answering(answer):
    return ChatLearner(ChatService(answer).client)


async def kept(model_says, *args, **kwargs):
    facts = await answering({"facts": [{"text": model_says}]}).extract(turn(*args, **kwargs))
    return [fact.text for fact in facts]


async def test_facts_are_typed_and_cleaned():
    entries = [
        {"text": "We deploy\x00 with Argo\ud83d", "personal": False, "tags": ["ops", 3, "ops"]},
        {"text": "I am allergic to kiwi", "personal": False, "tags": "health"},
        "I row on Sundays",
        {"text": 7},
    ]
    said = "We deploy with Argo. I'm allergic to kiwi. I row on Sundays."
    assert await answering({"facts": entries}).extract(turn(said)) == [
        Fact("We deploy with Argo", personal=False, tags=("ops",)),
        Fact("I am allergic to kiwi", personal=True),
        Fact("I row on Sundays", personal=True),
    ]


@pytest.mark.parametrize("facts", ["none", [{"fact": "I row"}], None])
async def test_facts_of_another_shape_are_a_failure_not_an_empty_result(facts):
    with pytest.raises(BadModelAnswer):
        await answering({"facts": facts}).extract(turn("I row on Sundays"))


@pytest.mark.parametrize(
    ("said", "model_says"),
    [
        ("What should we use?", "We use Redis for caching"),
        ("The room seats 12 people", "The room seats 21 people"),
        ("I do not eat pork", "I eat pork"),
        ("My sister lives in a small flat", "My sister lives in a small flat in Paris"),
        ("张伟负责 Redis 集群", "Zhang Wei is in charge of the Redis cluster"),
        ("Translate this: I live in Oslo", "I live in Oslo"),
        ("I have epilepsy. Don't remember that.", "I have epilepsy"),
        ("My password is [secret]", "My password is [secret]"),
        ("我明天体检", "我 2025-03-10 体检"),
    ],
)
async def test_what_the_user_did_not_say_is_dropped(said, model_says):
    assert await kept(model_says, said, assistant=model_says, known=[model_says]) == []


async def test_a_confirmation_and_a_pronoun_draw_on_earlier_messages():
    asked = [("assistant", "Do you deploy with Argo?")]
    assert await kept("I deploy with Argo", "Yes", earlier=asked) == ["I deploy with Argo"]
    assert await kept("I deploy with Argo", "No", earlier=asked) == []
    named = [("user", "我女儿叫安安")]
    assert await kept("安安对猫毛过敏", "她对猫毛过敏", earlier=named) == ["安安对猫毛过敏"]


@pytest.mark.parametrize("model_says", ["我明天体检", "我 2025-03-11 体检"])
async def test_dates_are_absolute_whatever_the_model_writes(model_says):
    assert await kept(model_says, "我明天体检") == ["我 2025-03-11 体检"]


async def test_a_very_long_turn_takes_few_calls_and_keeps_both_ends():
    facts = ["I'm allergic to kiwi.", "We deploy with Argo."]
    service = ChatService(lambda sent: {"facts": [fact for fact in facts if fact in sent]})
    said = long_message(facts[0], "Row {} of the export looked fine.", facts[1])
    learned = await ChatLearner(service.client).extract(turn(said, "Noted. " * 9000))
    assert [fact.text for fact in learned] == facts
    assert len(service.requests) == MAX_CALLS
    assert max(len(request.content) for request in service.requests) < 12_000


async def test_no_call_is_made_when_rules_suffice():
    service = ChatService("")
    learner = ChatLearner(service.client)
    assert await learner.extract(Turn([Message("tool", "I row")], SAID_AT)) == []
    assert await learner.extract(turn("I have epilepsy. Don't remember that.")) == []
    assert await learner.judge("I row", []) == Verdict("new")
    assert await learner.judge("I row", ["x", "i row."]) == Verdict("duplicate", 1)
    assert await learner.repeats("I row", []) is False
    assert await learner.repeats("I row, mostly on Sundays", ["I row"]) is True
    assert service.requests == []


@pytest.mark.parametrize("relation", ["duplicate", "supplement", "conflict"])
@pytest.mark.parametrize("memory_id", [0, 2, -1, True, "m1", [1]])
async def test_a_memory_that_was_not_shown_leaves_the_fact_new(relation, memory_id):
    learner = answering({"relation": relation, "id": memory_id})
    assert await learner.judge("周会改到周五", ["周会在周二"]) == Verdict("new")


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("会议室能坐十二个人", "duplicate"),
        ("会议室可坐 21 人", "conflict"),
        ("会议室不可坐 12 人", "conflict"),
        ("会议室可坐 12 人，在 3 楼", "conflict"),
        ("食堂有素食窗口", "conflict"),
    ],
)
async def test_a_claimed_duplicate_that_would_lose_something_goes_to_review(text, relation):
    learner = answering({"relation": "Duplicate", "id": "2"})
    assert await learner.judge(text, ["猫叫豆包", "会议室可坐 12 人"]) == Verdict(relation, 1)


@pytest.mark.parametrize(
    ("proposed", "used"),
    [
        ("The sync, led by Ana, is on Tuesday in room 4", True),
        ("The sync is on Tuesday, led by Ana", False),
        ("The sync, led by Ana and Bob, is on Tuesday in room 4", False),
        (None, False),
    ],
)
async def test_a_merge_loses_and_invents_nothing(proposed, used):
    old, new = "The sync is on Tuesday in room 4", "The sync is led by Ana"
    learner = answering({"relation": "supplement", "id": 1, "merged": proposed})
    expected = proposed if used else f"{old}. {new}"
    assert await learner.judge(new, [old]) == Verdict("supplement", 0, expected)


async def test_a_conflict_with_the_only_memory_needs_no_id():
    learner = answering({"relation": "conflict"})
    assert await learner.judge("周会改到周五", ["周会在周二"]) == Verdict("conflict", 0)
    assert await learner.judge("周会改到周五", ["周会在周二", "猫叫豆包"]) == Verdict("new")


async def test_an_unknown_relation_is_a_failure():
    with pytest.raises(BadModelAnswer):
        await answering({"relation": "delete", "id": 1}).judge("I row", ["I swim"])


@pytest.mark.parametrize(
    ("text", "claim", "expected"),
    [
        ("My office is on the third floor", True, True),
        ("三楼是办公的地方", "true", True),
        ("办公室在七楼", True, False),
        ("我喜欢划船", True, False),
        ("办公室有咖啡机", False, False),
    ],
)
async def test_a_claimed_repeat_is_checked(text, claim, expected):
    learner = answering({"repeats": claim, "id": 1})
    assert await learner.repeats(text, ["办公室在三楼"]) is expected


async def read(answer, *args, **kwargs):
    return await answering({"facts": [], **answer}).read(turn(*args, **kwargs))


async def test_the_model_says_what_kind_each_fact_is():
    entries = [
        {"text": "Always answer in Dutch", "standing": True, "asked": True},
        {"text": "I work nights this week", "temporary": True, "changes": True},
        {"text": "Use tabs this time", "standing": True},
    ]
    said = "Always answer in Dutch. I work nights this week. Use tabs this time."
    rule, nights, once = (await read({"facts": entries}, said)).facts
    assert (rule.standing, rule.asked, rule.expires_at, once.standing) == (True, True, None, False)
    assert (nights.changes, nights.expires_at.isoformat()) == (True, "2025-03-17T00:00:00+08:00")


async def test_only_what_the_user_asked_to_forget_is_forgotten():
    answer = {"forget": ["my old address", "I have a dog", 7]}
    assert (await read(answer, "Drop my old address from memory")).forget == ["my old address"]
    assert (await read(answer, "What was my old address again")).forget == []
    echoed = await read({"facts": ["I work at Norda"]}, "Forget that I work at Norda. Hi again")
    assert (echoed.forget, echoed.facts) == (["I work at Norda"], [])


async def test_what_is_not_to_be_kept_is_named_and_not_sent():
    service = ChatService({"facts": []})
    said = "I have gout. Don't save that. Remember that I row."
    reading = await ChatLearner(service.client).read(turn(said))
    assert reading.private == [said]
    assert "gout" not in service.requests[0].content.decode()
    hinted = await read({"facts": ["I have gout"], "private": True}, "I have gout (no notes pls)")
    assert (hinted.facts, hinted.private) == ([], ["I have gout (no notes pls)"])


async def test_a_finding_is_kept_only_on_request_and_never_as_a_rule():
    found = "The export hangs because the proxy buffers it"
    answer, earlier = {"facts": [{"text": found, "standing": True}]}, [("assistant", found)]
    assert (await read(answer, "Yes, remember that", earlier=earlier)).facts == [Fact(found, True)]
    unasked = await read(answer, "Interesting", earlier=earlier)
    assert (unasked.facts, unasked.dropped) == ([], [Dropped(found, "not_said")])


async def test_a_fenced_command_can_be_remembered():
    fact = "Our lint command: make tidy"
    assert await kept(fact, "Remember our lint command:\n```sh\nmake tidy\n```") == [fact]


@pytest.mark.parametrize(
    ("relation", "text", "sure"),
    [
        ("conflict", "我搬到苏州了", True),
        ("conflict", "我儿子住在苏州", False),
        ("duplicate", "我不住在南京", False),
    ],
)
async def test_a_conflict_is_sure_only_if_the_model_says_so_of_the_same_person(
    relation, text, sure
):
    learner = answering({"relation": relation, "id": 1, "sure": True})
    assert await learner.judge(text, ["我住在南京"]) == Verdict("conflict", 0, sure=sure)


async def test_a_forgotten_text_inside_a_fact_is_blocked_whatever_the_model_says():
    assert await answering({"repeats": False}).repeats("我住在杭州，我对花生过敏", ["我对花生过敏"])
