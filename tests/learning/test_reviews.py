import asyncio

import pytest

OLD, NEW = "周会在周二", "周会改到周五"


@pytest.fixture
async def memory(ann, model):
    model.judges(NEW, "conflict", OLD)
    return await ann.save(OLD)


@pytest.fixture
async def review(ann, memory):
    """Its path."""
    return f"/v1/reviews/{(await ann.remember(NEW))['review_id']}"


async def test_a_conflict_waits_then_replaces_with_history(ann, memory, review):
    shown = await ann.get(review)
    assert (shown["relation"], shown["current_text"], shown["text"]) == ("conflict", OLD, NEW)
    assert (await ann.texts(), (await ann.get("/v1/status"))["reviews_pending"]) == ([OLD], 1)
    assert (await ann.post(f"{review}/approve"))["memory_id"] == memory["id"]
    versions = await ann.get(f"/v1/memories/{memory['id']}/versions")
    assert [version["text"] for version in versions["items"]] == [NEW, OLD]
    assert (await ann.texts(), await ann.reviews()) == ([NEW], [])


async def test_the_reviewer_can_keep_both(ann, model):
    await ann.save("应用支持安卓")
    model.judges("应用支持鸿蒙", "conflict", "应用支持安卓")
    said = await ann.remember("应用支持鸿蒙")
    await ann.post(f"/v1/reviews/{said['review_id']}/approve", {"keep_both": True})
    assert await ann.texts() == ["应用支持安卓", "应用支持鸿蒙"]


async def test_edit_and_save(ann, review):
    assert (await ann.patch(review, {"text": "草稿", "tags": ["会议"]}))["status"] == "pending"
    await ann.post(f"{review}/approve", {"text": "周会在周五下午"})
    assert await ann.texts(tag="会议") == ["周会在周五下午"]


async def test_two_people_approving_apply_it_once(ann, memory, review):
    answers = await asyncio.gather(*(ann.send("POST", f"{review}/approve") for _ in range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert (await ann.get(f"/v1/memories/{memory['id']}"))["version"] == 2
    await ann.post(f"{review}/reject", expect=409)


async def test_a_changed_target_needs_its_new_version(ann, memory, review):
    await ann.patch(f"/v1/memories/{memory['id']}", {"text": "周会在周三"})
    problem = await ann.post(f"{review}/approve", expect=409)
    assert (problem["code"], problem["version"]) == ("target_changed", 2)
    assert (await ann.get(review))["current_text"] == "周会在周三"
    await ann.post(f"{review}/approve", {"target_version": 2})
    assert await ann.texts() == [NEW]


async def test_approval_does_not_revive_a_forgotten_target(ann, memory, review):
    await ann.act("forget", memory)
    await ann.post(f"{review}/approve", {"target_version": 2})
    assert (await ann.texts(), await ann.texts(status="forgotten")) == ([NEW], [OLD])


async def test_the_same_proposal_is_listed_once_even_reworded(ann, model, review):
    reworded = "周会改到周五了"
    model.judges(reworded, "duplicate", NEW)
    await ann.patch("/v1/settings", {"review_mode": "manual"})
    model.wrap = lambda answer: answer.replace('"duplicate", "id": 99', '"new", "id": null')
    for text in (NEW, reworded):
        assert review.endswith((await ann.remember(text))["review_id"])


async def test_a_rejection_blocks_for_thirty_days(service, ann, review):
    await ann.post(f"{review}/reject")
    assert (await ann.remember(NEW))["outcome"] == "blocked"
    await service.sql("UPDATE reviews SET settled_at = now() - interval '31 days'")
    assert (await ann.remember(NEW))["outcome"] == "review"


async def test_an_agents_correction(ann, memory):
    path = f"/v1/memories/{memory['id']}"
    correction = {"text": NEW, "reason": "日历上已经改了"}
    said, again = [await ann.post(f"{path}/corrections", correction) for _ in range(2)]
    (review,) = await ann.reviews()
    assert said["review_id"] == again["review_id"] == review["id"]
    assert (review["relation"], review["reason"]) == ("correction", correction["reason"])
    await ann.post(f"/v1/reviews/{review['id']}/approve")
    assert (await ann.get(f"{path}/versions"))["items"][0]["reason"] == correction["reason"]


async def test_a_correction_cannot_bring_back_what_was_forgotten(ann, memory):
    await ann.act("forget", await ann.save(NEW))
    said = await ann.post(f"/v1/memories/{memory['id']}/corrections", {"text": NEW, "reason": "x"})
    assert said["outcome"] == "blocked"
