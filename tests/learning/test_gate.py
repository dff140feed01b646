import asyncio

import httpx
import pytest

OLD = "The weekly meeting is on Tuesday"
MORE = "The weekly meeting is in room Oak"
MERGED = "The weekly meeting is on Tuesday in room Oak"
REWORDED = "Our weekly meeting is on a Tuesday"


@pytest.fixture
async def memory(ann, model):
    model.judges(MORE, "supplement", OLD, MERGED)
    model.judges(REWORDED, "duplicate", OLD)
    return await ann.save(OLD)


async def held_at_judging(model, proposing):
    model.gate.shut()
    task = asyncio.ensure_future(proposing)
    await model.gate.reached.wait()
    return task


async def test_in_auto_mode(ann, memory):
    for text in (OLD.upper(), REWORDED):
        said = await ann.remember(text)
        assert (said["outcome"], said["memory_id"]) == ("duplicate", memory["id"])
    assert (await ann.remember(MORE, tags=["rooms"]))["outcome"] == "supplemented"
    changed = await ann.get(f"/v1/memories/{memory['id']}")
    assert (changed["text"], changed["tags"], changed["version"]) == (MERGED, ["rooms"], 2)
    assert (await ann.remember("Lunch is at noon"))["outcome"] == "created"


async def test_in_manual_mode(ann, memory):
    await ann.patch("/v1/settings", {"review_mode": "manual"})
    said = [await ann.remember(text) for text in (REWORDED, MORE, "Lunch is at noon", MORE)]
    assert [(each["outcome"], each["relation"]) for each in said] == [
        ("duplicate", "duplicate"),
        ("review", "supplement"),
        ("review", "new"),
        ("review", "supplement"),
    ]
    assert (len(await ann.reviews()), await ann.texts()) == (2, [OLD])


async def test_forgetting_blocks_rewordings_in_that_scope_until_restored(ann, memory):
    await ann.act("forget", memory)
    for text in (OLD, REWORDED):
        assert (await ann.remember(text))["outcome"] == "blocked"
    assert (await ann.remember(REWORDED, await ann.scope("project")))["outcome"] == "created"
    await ann.act("restore", memory)
    assert (await ann.remember(REWORDED))["outcome"] == "duplicate"


async def test_a_fact_forgotten_while_its_job_is_in_flight_stays_forgotten(ann, model, memory):
    learning = await held_at_judging(model, ann.learn(f"{REWORDED}\nThe meeting has free coffee"))
    await ann.act("forget", memory)
    model.gate.open()
    assert (await learning)["blocked"] == 1
    assert await ann.texts() == ["The meeting has free coffee"]


async def test_a_fact_forgotten_while_it_is_judged_stays_forgotten(ann, model, memory):
    proposing = await held_at_judging(model, ann.remember(REWORDED))
    await ann.act("forget", memory)
    model.gate.open()
    assert (await proposing)["outcome"] == "blocked"


async def test_an_edit_made_while_the_model_judges_survives(ann, model, memory):
    proposing = await held_at_judging(model, ann.remember(MORE))
    await ann.patch(f"/v1/memories/{memory['id']}", {"text": "The weekly meeting is on Friday"})
    model.gate.open()
    await proposing
    assert await ann.texts() == [MORE, "The weekly meeting is on Friday"]


async def test_a_change_of_no_text_costs_no_second_judgement(ann, model, memory):
    proposing = await held_at_judging(model, ann.remember(MORE))
    await ann.patch(f"/v1/memories/{memory['id']}", {"tags": ["meetings"]})
    model.gate.open()
    assert ((await proposing)["outcome"], len(model.requests)) == ("supplemented", 1)


async def test_rewordings_proposed_at_once_make_one_memory(ann, model):
    model.judges(OLD, "duplicate", REWORDED)
    model.judges(REWORDED, "duplicate", OLD)
    said = await asyncio.gather(*(ann.remember(text) for text in [OLD, REWORDED] * 4))
    assert sorted(each["outcome"] for each in said) == ["created"] + ["duplicate"] * 7


async def test_a_memory_that_the_model_was_not_shown_is_left_alone(ann, model, memory):
    model.judges(MORE, "supplement", "a memory that it made up", MERGED)
    await ann.remember(MORE)
    assert await ann.get(f"/v1/memories/{memory['id']}") == memory
    assert MORE in await ann.texts() + [review["text"] for review in await ann.reviews()]


async def test_two_supplements_in_one_turn_lose_nothing(ann, model, memory):
    other = "The weekly meeting is led by Mei"
    model.judges(other, "supplement", OLD, f"{OLD} and is led by Mei")
    await ann.learn(f"{MORE}\n{other}")
    assert await ann.texts() == [other, MERGED]


async def test_an_ancestors_memory_counts_but_is_never_changed(ann, model, memory):
    project = await ann.scope("project")
    model.judges("The weekly meeting is on Friday", "conflict", OLD)
    assert (await ann.remember(REWORDED, project))["outcome"] == "duplicate"
    assert (await ann.remember(MORE, project))["outcome"] == "created"
    said = await ann.remember("The weekly meeting is on Friday", project)
    await ann.post(f"/v1/reviews/{said['review_id']}/approve")
    assert await ann.get(f"/v1/memories/{memory['id']}") == memory
    assert await ann.texts(scope_id=project) == [MORE, "The weekly meeting is on Friday"]


async def test_a_retried_proposal_gets_its_first_answer(ann, memory, model):
    key = {"Idempotency-Key": "k"}
    first, second = [await ann.post("/v1/remember", {"text": MORE}, headers=key) for _ in range(2)]
    assert (second, first["outcome"], len(model.requests)) == (first, "supplemented", 1)


async def test_an_agent_is_told_when_the_model_is_away(ann, memory, model):
    model.wrap = lambda answer: httpx.Response(500)
    assert (await ann.post("/v1/remember", {"text": MORE}, expect=503))[
        "code"
    ] == "model_unavailable"
    assert await ann.texts() == [OLD]
