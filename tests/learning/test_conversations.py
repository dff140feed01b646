import asyncio
import random

import pytest

from app.learners.base import Dropped, Fact
from app.services import housekeeping
from tests.support.api import eventually
from tests.support.endpoints import CHAT

FACT = "The staging database is called Heron"
JOB = "I work at Brightwell"


async def turns_of(user, session_id="chat"):
    return (await user.get(f"/v1/sessions/{session_id}/turns"))["items"]


def fates(turn_or_job):
    return [(fact["text"], fact["outcome"], fact["reason"]) for fact in turn_or_job["facts"]]


async def test_messages_come_as_chat_apis_and_frameworks_have_them(ann):
    parts = [
        {"type": "input_text", "text": FACT},
        {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}},
        {"type": "tool_result", "content": "42 rows", "text": "42 rows"},
        JOB,
    ]
    messages = [
        {"role": "Human", "content": parts},
        {"role": "assistant", "tool_calls": [{"id": "1"}]},
        {"role": "assistant", "content": None},
        {"type": "ai", "content": "Noted."},
        {"role": "tool", "text": "ok", "content": {"rows": 42}},
    ]
    turn = {"session_id": "repo/main", "turn_id": "1", "messages": messages}
    await ann.job((await ann.post("/v1/turns", turn))["job_id"])
    (stored,) = await turns_of(ann, "repo/main")
    assert [tuple(message.values()) for message in stored["messages"]] == [
        ("user", f"{FACT}\n{JOB}"),
        ("assistant", ""),
        ("assistant", ""),
        ("assistant", "Noted."),
        ("tool", "ok"),
    ]
    assert await ann.texts() == [JOB, FACT]
    await ann.post("/v1/turns", turn | {"messages": [{"role": "user"}]}, expect=422)


async def test_a_job_and_its_turn_say_what_became_of_each_fact(ann, reads):
    await ann.patch("/v1/settings", {"topic_learning": False})
    await ann.act("forget", await ann.save("I smoke cigars"))
    facts = Fact(JOB, True), Fact("I smoke cigars", True), Fact(FACT, False)
    reads(*facts, dropped=[Dropped("Use tabs here", "not_lasting")])
    job = await ann.job(await ann.say("Much at once", scope_id=(await ann.team()).topic))
    assert fates(job) == [
        (JOB, "created", None),
        ("I smoke cigars", "blocked", "forgotten"),
        (FACT, "dropped", "topic_learning_off"),
        ("Use tabs here", "dropped", "not_lasting"),
    ]
    assert (await ann.get(f"/v1/memories/{job['facts'][0]['memory_id']}"))["text"] == JOB
    assert (await turns_of(ann))[0]["facts"] == job["facts"]
    (conversation,) = (await ann.get("/v1/sessions"))["items"]
    assert conversation["preview"] == job["preview"] == "Much at once"


async def test_forget_that_forgets_only_the_speakers_own_memory_of_it(ann, reads):
    team = await ann.team()
    memory = await ann.save(JOB)
    await ann.save("My sister is a nurse")
    await ann.save(JOB, team.topic)
    reads(forget=[JOB, "my shoe size"])
    job = await ann.job(await ann.say(f"Forget that {JOB}", scope_id=team.topic))
    assert fates(job) == [
        (JOB, "forgotten", None),
        ("my shoe size", "dropped", "nothing_to_forget"),
    ]
    assert await ann.texts(scope_id=ann.personal) == ["My sister is a nurse"]
    assert await ann.texts(scope_id=team.topic) == [JOB]

    await ann.act("restore", memory)
    await ann.job((await ann.post("/v1/sessions/chat/learn"))["job_ids"][0])
    await ann.learn(f"Forget that {JOB}", bulk=True, ended_at="2020-01-01T00:00:00Z")
    assert JOB in await ann.texts(scope_id=ann.personal)


async def test_forget_that_takes_a_subject_and_reaches_pending_reviews(ann, reads):
    await ann.save("My locker number is 114")
    await ann.patch("/v1/settings", {"review_mode": "manual"})
    await ann.remember(JOB)
    reads(forget=["my locker number", JOB])
    await ann.learn("Forget my locker number, and where I work")
    assert (await ann.texts(), await ann.reviews()) == ([], [])


@pytest.mark.parametrize(
    ("asked", "held", "left"),
    [
        ("My old address", ["My address is 4 Elm Road"], 0),
        ("My old address", ["My old address is 4 Elm Road", "My address is 9 Oak Lane"], 1),
        ("My old address", ["My address is 4 Elm Road", "My email address is a@b.example"], 1),
        ("My old address", ["My home address is 4 Elm Road", "My work address is 9 Oak Lane"], 2),
        ("我以前的手机号", ["我的手机号是 555 0100"], 0),
        ("Where I live", ["I live in Leeds", "My sister lives in York"], 1),
        ("Where I live", ["I live in Leeds", "I live with two cats"], 2),
        ("Who my manager is", ["My manager is Priya", "My manager likes short mails"], 1),
        ("我住在哪里", ["我住在杭州", "小林住在成都"], 1),
        ("我过敏的事", ["我对花生过敏", "小林对芒果过敏"], 1),
    ],
)
async def test_forget_that_finds_the_only_memory_that_it_names(ann, reads, asked, held, left):
    for text in held:
        await ann.save(text)
    reads(forget=[asked])
    await ann.learn(f"Forget {asked}")
    assert sorted(await ann.texts()) == sorted(held[len(held) - left :])


async def test_forget_that_spares_a_memory_that_is_only_alike(ann, model, reads):
    mango, peanuts, request = "我对芒果过敏", "I am allergic to peanuts", "my peanut allergy"
    for text in (mango, peanuts):
        await ann.save(text)
        model.judges(text, "duplicate", request)
    reads(forget=[request])
    await ann.learn(f"Forget {request}")
    assert await ann.texts() == [mango]


async def test_forget_that_needs_more_than_a_lenient_yes(service, ann, reads, monkeypatch):
    async def repeats(text, withheld):
        return True

    monkeypatch.setattr(service.runtime.learners.require(), "repeats", repeats)
    spared = ["I have a mango allergy", "我的手机是小米的"]
    for text in (*spared, "I am allergic to peanuts", "我的手机号是 555 0100"):
        await ann.save(text)
    reads(forget=["my peanut allergy", "我的手机号"])
    await ann.learn("Forget my peanut allergy and my number")
    assert sorted(await ann.texts()) == spared


async def test_what_is_not_to_be_kept_leaves_the_turn_and_the_one_before(service, ann, reads):
    await ann.learn("I have a Zebra tattoo", reply="A Zebra, nice!")
    reads(private=["I have a Zebra tattoo"], dropped=[Dropped("", "not_to_keep")])
    await ann.learn("Don't keep that")
    assert await ann.texts() == []
    assert "turns" not in await service.tables_holding("Zebra")
    reads(Fact(FACT, False), private=["I dislike Okapi"])
    await ann.learn(f"{FACT}. Off the record: I dislike Okapi.", reply="Okapi stays between us.")
    assert (await ann.texts(), await service.tables_holding("Okapi")) == ([FACT], [])


@pytest.mark.parametrize("memories", [False, True])
async def test_erasing_a_conversation(service, ann, memories):
    await ann.remember("An agent said this")
    await ann.learn(f"{FACT}\n{JOB}\nAn agent said this", reply="Zebra")
    await ann.learn(JOB, session_id="other")
    await ann.delete("/v1/sessions/chat", memories=memories, expect=204)
    assert await service.tables_holding("Zebra") == []
    assert await ann.texts(status="forgotten") == [FACT] * memories
    await ann.get("/v1/sessions/chat/turns", expect=404)
    await ann.delete("/v1/sessions/chat", expect=404)


async def test_a_conversation_erased_while_it_is_learned_teaches_nothing(ann, model):
    model.gate.shut()
    await ann.say(FACT)
    await model.gate.reached.wait()
    await ann.delete("/v1/sessions/chat")
    model.gate.open()
    await ann.learn(JOB)
    assert await ann.texts() == [JOB]


@pytest.mark.parametrize(
    ("setting", "cap", "kept"), [(None, None, True), (30, None, False), (None, 30, False)]
)
async def test_text_is_kept_by_the_setting_within_the_servers_cap(start, model, setting, cap, kept):
    service = await start(embedding_model="none", turn_retention_days=cap, **CHAT)
    ann = await service.user("ann")
    await ann.patch("/v1/settings", {"keep_conversations_days": setting})
    await ann.learn(FACT)
    await service.sql("UPDATE turns SET created_at = now() - interval '31 days'")
    await housekeeping.tidy(service.runtime)
    (turn,) = await turns_of(ann)
    assert (bool(turn["messages"]), fates(turn)) == (
        kept,
        [(FACT if kept else None, "created", None)],
    )


async def test_no_job_is_stranded_by_cancelling_resuming_and_erasing_at_once(service, ann):
    async def meddle(dice):
        for _ in range(8):
            session = f"s{dice.randrange(3)}"
            job_id = await ann.say(
                f"Fact {dice.random()}", session_id=session, bulk=session == "s0"
            )
            method, path = dice.choice(
                [
                    ("POST", f"/v1/jobs/{job_id}/cancel"),
                    ("POST", f"/v1/jobs/{job_id}/resume"),
                    ("POST", f"/v1/sessions/{session}/learn"),
                    ("DELETE", f"/v1/sessions/{session}?memories=true"),
                    ("DELETE", f"/v1/sessions/{session}"),
                ]
            )
            assert (await ann.send(method, path)).status_code < 500

    async def all_ended():
        return not await service.sql("SELECT FROM jobs WHERE status IN ('queued', 'running')")

    await asyncio.gather(*(meddle(random.Random(seed)) for seed in range(4)))
    await eventually(all_ended)
    assert await service.sql("SELECT last_error FROM jobs WHERE last_error IS NOT NULL") == []
