"""Standing rules, what has ended, what has changed, and messages that name a time."""

from datetime import UTC, datetime, timedelta

import pytest

from app.text.block import OPENING

RULE = "Always answer in Chinese"
STANDING = "The user's standing preferences (personal):"


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat()


async def test_a_pinned_rule_comes_with_any_task(ann):
    rule = await ann.save(RULE, pinned=True, said_at="2026-03-02T08:00:00Z")
    picked = await ann.save("The cat is called Doubao")
    await ann.save("The login test needs Redis")

    answer = await ann.recall("fix the failing login test", memory_ids=[picked["id"]])
    assert [item["standing"] for item in answer["items"]] == [False, True, False]
    assert (
        f"{STANDING}\n- [{rule['id'][:8]} 2026-03-02] {RULE}\nPersonal memories:"
        in answer["prompt"]
    )
    assert answer["prompt"].startswith(OPENING)
    assert await ann.recalled("answer in Chinese", include_pinned=False) == []
    assert await ann.recalled("hello", exclude_ids=[rule["id"]]) == []
    await ann.patch("/v1/settings", {"inject": False})
    assert await ann.recalled("hello") == []


async def test_pins_take_at_most_two_fifths_of_the_budget(ann):
    for number in range(12):
        await ann.save(f"Rule {number}: keep every answer short and plain", pinned=True)
    await ann.save("The zebra build is flaky")

    pins = await ann.recall("hello", max_chars=1_000)
    assert 300 < len(pins["prompt"]) <= 400
    assert len(pins["items"]) + len(pins["skipped"]) == 12
    task = await ann.recalled("zebra", max_chars=1_000)
    assert task == [item["text"] for item in pins["items"]] + ["The zebra build is flaky"]


async def test_the_profile_stays_the_same_until_a_memory_changes(ann):
    team = await ann.team()
    await ann.save("Squash every merge", team.org, pinned=True)
    await ann.save("The sprint board is green", team.org)
    await ann.save(RULE, pinned=True)
    await ann.save("I am allergic to peanuts", said_at=days_ago(300))
    await ann.save("The film was long")
    await ann.save("I am in Oslo", expires_at=days_ago(1))

    profile = await ann.get("/v1/profile", scope_id=team.topic)
    texts = ["Squash every merge", RULE, "I am allergic to peanuts", "The film was long"]
    assert [item["text"] for item in profile["items"]] == texts
    assert await ann.get("/v1/profile", scope_id=team.topic) == profile
    assert len((await ann.get("/v1/profile", pinned_only=True))["items"]) == 1
    for question in (
        "Tell me everything you remember about me",
        "what do you know about me?",
        "你都记得我哪些事？",
        "说说你对我的了解",
        "关于我，你知道些什么",
    ):
        assert await ann.recalled(question) == texts[1:], question
    assert await ann.recalled("write a limerick about me and a walrus") == [RULE]
    leaning = await ann.recalled("Given what you know about me, pick a film")
    assert leaning == [RULE, "The film was long", "I am allergic to peanuts"]


async def test_what_has_ended_comes_only_when_its_time_is_asked_about(ann):
    oslo = "I'm in Oslo until the 10th, near a good restaurant"
    await ann.save(oslo, said_at="2025-02-27T09:00:00Z", expires_at="2025-03-10")
    december = {"asked_at": "2025-12-01T12:00:00+01:00"}

    assert await ann.recalled("find a restaurant near me", **december) == []
    assert await ann.recalled("find a restaurant this year", **december) == []
    assert await ann.recalled("which restaurant was I at in June?", **december) == []
    assert await ann.recalled("where was I in March?", **december) == [oslo]
    assert await ann.recalled("When was I in Oslo?", **december) == [oslo]
    assert await ann.recalled("which restaurant was I at this year?", **december) == [oslo]
    assert ", ended 2025-03-1" in (await ann.recall("Oslo", include_expired=True))["prompt"]
    assert (
        ", until 2025-03-10]"
        in (await ann.recall("Oslo", asked_at="2025-03-05T12:00:00Z"))["prompt"]
    )
    assert await ann.searched("Oslo") == [oslo]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What did we decide yesterday?", "Exports move to the night"),
        ("昨天我们聊了什么", "Exports move to the night"),
        ("what did we talk about last Tuesday?", "The logo stays blue"),
        ("上周二定了啥", "The logo stays blue"),
    ],
)
async def test_a_message_that_names_only_a_time(ann, question, expected):
    # It is Monday morning in Shanghai, and still Sunday in UTC.
    asked_at = "2026-03-16T07:00:00+08:00"
    await ann.save("Exports move to the night", said_at="2026-03-15T00:30:00+08:00")
    await ann.save("The logo stays blue", said_at="2026-03-10T12:00:00+08:00")
    await ann.save("We decide and talk in the big room", said_at="2026-03-14T23:30:00+08:00")

    assert await ann.recalled(question, asked_at=asked_at) == [expected]
    assert await ann.searched(question, asked_at=asked_at) == [expected]


async def test_the_later_word_comes_with_the_earlier_one(semantic):
    ann = await semantic.user("ann")
    await ann.save("The limit is 100", said_at=days_ago(400))
    await ann.save("we raised the limit to 500", said_at=days_ago(2))
    await ann.save("The cat is called Doubao", said_at=days_ago(1))
    await semantic.indexed()

    both = ["we raised the limit to 500", "The limit is 100"]
    assert await ann.recalled("what is the current limit?") == both
    assert sorted(await ann.recalled("is the limit 100?")) == sorted(both)


async def test_a_change_that_waits_for_review_comes_as_unconfirmed(semantic):
    ann, bob = await semantic.user("ann"), await semantic.user("bob")
    team = await ann.team()
    await ann.grant(team.project, bob, "editor")
    await ann.save("My shoe size is 38", team.project, said_at=days_ago(90))
    assert (await ann.remember("My shoe size is 39", team.project))["outcome"] == "review"
    await semantic.indexed()

    for question in ("what size should I order?", "39"):
        answer = await ann.recall(question, scope_id=team.project)
        assert [item["pending_change"]["text"] for item in answer["items"]] == [
            "My shoe size is 39"
        ]
        assert "size is 38\n  Said later (" in answer["prompt"]
        assert "unconfirmed): My shoe size is 39" in answer["prompt"]
    await ann.patch("/v1/settings", {"review_mode": "manual"})
    for user in (ann, bob):
        answer = await user.recall("shoe size", scope_id=team.project)
        assert [item["pending_change"] for item in answer["items"]] == [None]
