import pytest


@pytest.fixture
async def team(ann):
    return await ann.team()


async def test_it_moves_up_with_its_id_until_the_root(ann, team):
    memory = await ann.save("Ship on Tuesdays", team.topic)
    for scope_id in (team.project, team.org):
        promoted = await ann.act("promote", memory, expect=200)
        assert (promoted["id"], promoted["scope_id"]) == (memory["id"], scope_id)
    assert await ann.recalled("ship tuesdays", scope_id=team.org) == [memory["text"]]
    assert (await ann.act("promote", memory, expect=409))["code"] == "no_parent"


async def test_earlier_versions_stay_with_the_readers_of_their_scope(service, ann, team):
    bob = await service.user("bob")
    await ann.grant(team.org, bob, "editor")
    memory = await ann.save("Draft with a private remark", team.project)
    path = f"/v1/memories/{memory['id']}"
    await ann.patch(path, {"text": "Polished"})
    await ann.act("promote", memory)
    assert [v["text"] for v in (await bob.get(f"{path}/versions"))["items"]] == ["Polished"]
    await bob.post(f"{path}/versions/1/revert", expect=404)
    assert (await ann.get(f"{path}/versions"))["total"] == 3


async def test_the_same_text_above_becomes_one_memory(ann, team):
    upper = await ann.save("Ship on Tuesdays", team.project, tags=["a"])
    lower = await ann.save("ship on tuesdays.", team.topic, tags=["b"])
    merged = await ann.act("promote", lower)
    assert (merged["id"], merged["tags"], merged["version"]) == (upper["id"], ["a", "b"], 3)
    assert await ann.texts() == [upper["text"]]
    assert (await ann.get(f"/v1/memories/{upper['id']}/versions"))["total"] == 3


async def test_a_merge_keeps_what_had_either_recalled(ann, team):
    old = {"said_at": "2020-01-01T00:00:00Z", "expires_at": "2020-02-01", "metadata": {"a": 1}}
    await ann.save("Ship on Tuesdays", team.project, **old)
    lower = await ann.save("Ship on Tuesdays", team.topic, pinned=True, metadata={"a": 2, "b": 2})
    merged = await ann.act("promote", lower)
    assert (merged["said_at"], merged["metadata"]) == (lower["said_at"], {"a": 1, "b": 2})
    assert await ann.recalled("hello", scope_id=team.topic) == ["Ship on Tuesdays"]


async def test_a_forgotten_twin_above_refuses_it(ann, team):
    upper = await ann.act("forget", await ann.save("Ship on Tuesdays", team.project))
    problem = await ann.act("promote", await ann.save("Ship on Tuesdays", team.topic), expect=409)
    assert problem["memory_id"] == upper["id"]


async def test_a_batch_moves_each_one_level(ann, team):
    sibling = await ann.scope("topic", team.project)
    ids = [(await ann.save("Same", place))["id"] for place in (team.topic, sibling, team.project)]
    done = await ann.post("/v1/memories/batch", {"action": "promote", "ids": ids})
    assert [memory["scope_id"] for memory in done["items"]] == [team.project, team.org]


async def test_without_write_access_above_it_becomes_a_review(service, ann, team):
    bob = await service.user("bob")
    await ann.grant(team.project, bob, "editor")
    memory = await bob.save("Ship on Tuesdays", team.project)
    batch = {"action": "promote", "ids": [memory["id"]]}
    assert (await bob.post("/v1/memories/batch", batch, expect=403))["ids"] == [memory["id"]]

    asked = await bob.act("promote", memory, expect=202)
    assert asked["scope_id"] == team.project
    assert (await bob.act("promote", memory, expect=202))["review_id"] == asked["review_id"]
    await bob.post(f"/v1/reviews/{asked['review_id']}/approve", expect=403)

    carol = await service.user("carol")
    await ann.grant(team.org, carol, "editor")
    await carol.post(
        f"/v1/reviews/{asked['review_id']}/approve", {"text": "Ship on Tuesday mornings"}
    )
    moved = await carol.get(f"/v1/memories/{memory['id']}")
    assert (moved["scope_id"], moved["text"]) == (team.org, "Ship on Tuesday mornings")


async def test_promoting_directly_ends_a_pending_request(service, ann, team):
    bob = await service.user("bob")
    await ann.grant(team.project, bob, "editor")
    memory = await bob.save("Ship on Tuesdays", team.project)
    await bob.act("promote", memory, expect=202)
    await ann.act("promote", memory, expect=200)
    assert await ann.reviews() == []


async def test_a_change_after_the_offer_stays_below_until_it_is_offered_too(service, ann, team):
    bob, carol = await service.user("bob"), await service.user("carol")
    await ann.grant(team.project, bob, "editor")
    await ann.grant(team.org, carol, "editor")
    memory = await bob.save("Harmless", team.project)
    review_id = (await bob.act("promote", memory))["review_id"]
    await bob.patch(f"/v1/memories/{memory['id']}", {"text": "For the project only"})
    assert "project only" not in str(await carol.reviews())
    await carol.post(f"/v1/reviews/{review_id}/approve", {"target_version": 2}, expect=409)

    await bob.act("promote", memory)
    (review,) = await carol.reviews()
    await carol.post(f"/v1/reviews/{review['id']}/approve")
    assert await carol.texts() == ["For the project only"]
