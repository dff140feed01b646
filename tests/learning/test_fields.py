"""When a fact was said, its end, its pin and its metadata, on their way through the gate."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from app.learners.base import Fact

RULE = "Always answer in Chinese"
OSLO = "I am staying in Oslo"
MARCH, MAY, FAR = "2025-03-01T00:00:00Z", "2025-05-01T00:00:00Z", "2999-01-01T00:00:00Z"
LYON, NANTES = "I live in Lyon", "I live in Nantes"


async def only_memory(user):
    (memory,) = (await user.get("/v1/memories"))["items"]
    return memory


def fields(thing):
    return [thing[name] for name in ("said_at", "expires_at", "pinned", "metadata")]


@pytest.mark.parametrize("mode", ["auto", "manual"])
@pytest.mark.parametrize("door", ["turn", "remember"])
async def test_they_reach_the_memory(ann, reads, mode, door):
    await ann.patch("/v1/settings", {"review_mode": mode})
    expected = [MARCH, FAR, True, {"ticket": 7}]
    reads(Fact(RULE, True, standing=True, expires_at=datetime(2999, 1, 1, tzinfo=UTC)))
    if door == "turn":
        await ann.learn(RULE, ended_at=MARCH, metadata={"ticket": 7})
    else:
        await ann.remember(RULE, said_at=MARCH, expires_at=FAR, pinned=True, metadata={"ticket": 7})
    for review in await ann.reviews():
        assert fields(review) == expected
        await ann.post(f"/v1/reviews/{review['id']}/approve")
    assert fields(await only_memory(ann)) == expected


async def test_in_a_teams_scope_only_a_person_pins(ann, reads):
    team = await ann.team()
    reads(Fact(RULE, personal=False, standing=True))
    await ann.learn(RULE, scope_id=team.topic)
    await ann.remember(RULE, team.topic, pinned=True)
    assert not (await only_memory(ann))["pinned"]
    await ann.learn(RULE, scope_id=team.project)
    (review,) = await ann.reviews()
    approved = await ann.post(f"/v1/reviews/{review['id']}/approve", {"pinned": True})
    assert not review["pinned"]
    assert (await ann.get(f"/v1/memories/{approved['memory_id']}"))["pinned"]


async def test_only_a_later_repeat_moves_the_end_or_pins(ann):
    await ann.save(OSLO, said_at=MAY, expires_at="2998-01-01T00:00:00Z")
    await ann.remember(OSLO, said_at=MARCH, expires_at=FAR, pinned=True)
    await ann.remember(OSLO)
    assert (await only_memory(ann))["version"] == 1
    assert (await ann.remember(OSLO, expires_at=FAR, pinned=True))["outcome"] == "duplicate"
    assert fields(await only_memory(ann))[1:3] == [FAR, True]


@pytest.mark.parametrize("relation", ["duplicate", "conflict"])
async def test_an_expired_memory_neither_swallows_nor_conflicts(ann, model, relation):
    memory = await ann.save(OSLO, said_at=MARCH, expires_at=MAY)
    model.judges("I am now staying in Oslo", relation, OSLO)
    assert (await ann.remember("I am now staying in Oslo"))["outcome"] == "created"
    await ann.remember(OSLO)
    assert not (await ann.get(f"/v1/memories/{memory['id']}"))["expired"]


async def test_a_passing_detail_is_not_joined_to_a_lasting_memory(ann, model):
    await ann.save(LYON)
    model.judges("I live with Sam", "supplement", LYON, f"{LYON} with Sam")
    assert (await ann.remember("I live with Sam", expires_at=FAR))["outcome"] == "created"


@pytest.mark.parametrize(
    ("sure", "said", "texts"),
    [
        (True, {}, [NANTES]),
        (True, {"said_at": MARCH}, [LYON]),
        (True, {"expires_at": FAR}, [LYON, NANTES]),
        (False, {}, [LYON, NANTES]),
    ],
)
async def test_the_newest_wins_a_sure_conflict(service, ann, model, monkeypatch, sure, said, texts):
    learner = service.runtime.learners.require()

    async def judged(*asked, judge=learner.judge):
        return replace(await judge(*asked), sure=sure)

    monkeypatch.setattr(learner, "judge", judged)
    await ann.patch("/v1/settings", {"conflict_mode": "newest"})
    model.judges(NANTES, "conflict", LYON)
    topic = (await ann.team()).topic
    for scope_id in (None, topic):
        await ann.save(LYON, scope_id, said_at=MAY)
        await ann.remember(NANTES, scope_id, **said)
    assert await ann.texts(scope_id=ann.personal) == texts
    assert [review["scope_id"] for review in await ann.reviews()] == [topic]
