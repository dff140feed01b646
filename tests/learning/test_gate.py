import asyncio
import itertools

import httpx
import pytest

from app.learners.base import Fact
from app.services.learning.gate import Gate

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


async def test_unrelated_saves_above_neither_hold_it_up_nor_cost_a_judgement(
    ann, model, monkeypatch
):
    team, numbers = await ann.team(), itertools.count()
    await ann.save(OLD, team.org)
    commit = Gate.commit

    async def commit_after_a_save(gate, session, judgement):
        await ann.save(f"Invoice {next(numbers)} was paid", team.org)
        return await commit(gate, session, judgement)

    monkeypatch.setattr(Gate, "commit", commit_after_a_save)
    assert (await ann.remember(MORE, team.topic))["outcome"] == "created"
    assert len(model.requests) == 1
    assert (await ann.learn("Deploys need two approvals", scope_id=team.topic))["created"] == 1


async def test_a_related_save_made_while_the_model_judges_counts(ann, model):
    await ann.save("Lunch is at noon")
    model.judges(REWORDED, "duplicate", OLD)
    proposing = await held_at_judging(model, ann.remember(REWORDED))
    await ann.save(OLD)
    model.gate.open()
    assert (await proposing)["outcome"] == "duplicate"


@pytest.mark.parametrize("how", ["forgotten", "erased", "erased by 0.1.0"])
async def test_a_withheld_text_returns_nowhere_in_a_fact(service, ann, how):
    for text in ("我对花生过敏", "I am divorced"):
        memory = await ann.save(text)
        path = f"/v1/memories/{memory['id']}"
        await (ann.post(f"{path}/forget") if how == "forgotten" else ann.delete(path))
    if how == "erased by 0.1.0":
        await service.sql("UPDATE erased_texts SET tokens = NULL")
    for text in (
        "医生确认我对 花生 过敏了",
        "Everyone knows I AM  divorced now",
        "我对花生过敏，很严重",
    ):
        said = await ann.remember(text)
        assert (said["outcome"], said["reason"]) == ("blocked", how.split()[0])
    await ann.learn("我住在杭州，我对花生过敏\nI am divorced and I live in Lyon")
    await ann.remember("我养了一只猫", title="注意：我对花生过敏", tags=["我对花生过敏", "宠物"])
    memories = (await ann.get("/v1/memories"))["items"]
    assert sorted(m["text"] for m in memories) == ["I live in Lyon", "我住在杭州", "我养了一只猫"]
    assert "花生" not in str(memories)


async def test_a_short_erased_text_blocks_no_fact_that_merely_has_the_word(ann):
    await ann.delete(f"/v1/memories/{(await ann.save('test'))['id']}")
    assert (await ann.remember("Every test runs on Postgres"))["outcome"] == "created"
    assert (await ann.remember("Test."))["outcome"] == "blocked"


async def test_the_gate_does_not_read_the_forgotten_again_for_each_fact(service, ann, monkeypatch):
    await ann.import_entries([{"text": f"Old note {n}", "status": "forgotten"} for n in range(300)])
    await ann.remember("Lunch is at noon")
    db, rows = service.runtime.db, []

    async def counted(*query, fetch=db.fetch):
        rows.extend(found := await fetch(*query))
        return found

    monkeypatch.setattr(db, "fetch", counted)
    assert (await ann.remember("Dinner is at seven"))["outcome"] == "created"
    await ann.act("forget", await ann.save("Tea is at four"))
    for text in ("See old note 123 again", "Tea is at four"):
        assert (await ann.remember(text))["outcome"] == "blocked"
    assert len(rows) < 100
    await ann.save("Old note 123")
    assert (await ann.remember("See old note 123 again"))["outcome"] == "created"


async def test_two_contradicting_facts_in_one_turn_make_a_review(ann, model):
    later = "The weekly meeting is on Friday"
    model.judges(later, "conflict", OLD)
    await ann.learn(f"{OLD}\n{later}")
    (review,) = await ann.reviews()
    assert (await ann.texts(), review["current_text"], review["text"]) == ([OLD], OLD, later)


async def test_a_change_is_never_joined_to_what_it_changes(ann, memory, reads):
    reads(Fact(MORE, personal=False, changes=True))
    await ann.learn(MORE)
    assert [review["relation"] for review in await ann.reviews()] == ["conflict"]


async def test_agents_that_share_a_user_keep_their_facts_apart(ann, model):
    model.judges(MORE, "supplement", OLD, MERGED)
    await ann.learn(OLD, metadata={"agent": "a"})
    assert (await ann.learn(MORE, metadata={"agent": "b"}))["created"] == 1
