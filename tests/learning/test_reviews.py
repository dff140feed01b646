import asyncio

import pytest

from app.services import housekeeping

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
    await housekeeping.tidy(service.runtime)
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


async def test_two_pending_supplements_both_stay(ann, model):
    old = "The weekly meeting is on Tuesday"
    await ann.save(old)
    await ann.patch("/v1/settings", {"review_mode": "manual"})
    paths = []
    for detail in ("in room Oak", "at nine"):
        model.judges(f"The weekly meeting is {detail}", "supplement", old, f"{old} {detail}")
        paths.append(
            f"/v1/reviews/{(await ann.remember(f'The weekly meeting is {detail}'))['review_id']}"
        )
    await ann.post(f"{paths[0]}/approve")
    shown = await ann.get(paths[1])
    await ann.post(f"{paths[1]}/approve", {"target_version": shown["current_version"]})
    assert await ann.texts() == [shown["text"]]
    assert all(detail in shown["text"] for detail in ("Tuesday", "Oak", "nine"))


@pytest.mark.parametrize(
    ("title", "approval", "after"),
    [
        ("Lives in Berlin", {}, "I live in Munich"),
        ("Home", {}, "Home"),
        ("Lives in Berlin", {"title": "Lives in Munich"}, "Lives in Munich"),
    ],
)
async def test_no_stale_title_outlives_an_approval(ann, model, title, approval, after):
    memory = await ann.save("I live in Berlin", title=title)
    model.judges("I live in Munich", "conflict", memory["text"])
    await ann.remember("I live in Munich")
    (shown,) = await ann.reviews()
    assert (shown["target_title"], shown["target_status"]) == (title, "active")
    assert approval or shown["resulting_title"] == after
    await ann.post(f"/v1/reviews/{shown['id']}/approve", approval)
    assert (await ann.get(f"/v1/memories/{memory['id']}"))["title"] == after


async def test_approval_cannot_save_an_edit_that_the_reviewer_did_not_see(service, ann):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.project, bob, "editor")
    await ann.learn(OLD, scope_id=team.project)
    (seen,) = await bob.reviews()
    path = f"/v1/reviews/{seen['id']}"
    await ann.patch(path, {"text": NEW})
    for approval in ({"version": seen["version"]}, None):
        assert (await bob.post(f"{path}/approve", approval, expect=409))[
            "code"
        ] == "proposal_changed"
    assert (await bob.get(path))["text"] == NEW
    await bob.post(f"{path}/approve")
    assert await ann.texts() == [NEW]


async def test_only_its_owner_sees_the_turn_behind_a_review(service, ann):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.project, bob, "editor")
    await ann.learn(OLD, scope_id=team.project)
    (own,), (others,) = await ann.reviews(), await bob.reviews()
    assert (own["source"]["messages"][0]["text"], own["source"]["session_id"]) == (OLD, "chat")
    assert (others["from_turn"], others["proposer_name"]) == (True, "ann")
    assert others["source"]["messages"] is None


@pytest.mark.parametrize(
    ("action", "body"), [("approve", None), ("approve", {"keep_both": True}), ("reject", None)]
)
async def test_undo_leaves_all_as_it_was(ann, review, action, body):
    await ann.post(f"{review}/undo", expect=409)
    await ann.post(f"{review}/{action}", body)
    assert (await ann.post(f"{review}/undo"))["status"] == "pending"
    assert (await ann.texts(), (await ann.remember(NEW))["outcome"]) == ([OLD], "review")
    await ann.post(f"{review}/approve")
    assert await ann.texts() == [NEW]


async def test_undo_does_not_take_a_later_change_with_it(ann, memory, review):
    await ann.post(f"{review}/approve")
    await ann.patch(f"/v1/memories/{memory['id']}", {"text": "周会取消了"})
    assert (await ann.post(f"{review}/undo", expect=409))["code"] == "cannot_undo"


async def test_many_are_settled_at_once_or_not_at_all(ann, model, review):
    model.judges("周会改到周日", "conflict", OLD)
    await ann.remember("周会改到周日")
    items = [{"id": each["id"]} for each in await ann.reviews()]
    stale = [items[0], items[1] | {"version": 7}]
    refused = await ann.post("/v1/reviews/batch", {"action": "approve", "items": stale}, expect=409)
    assert (refused["ids"], await ann.texts()) == ([items[1]["id"]], [OLD])
    for action, status, text in [
        ("approve", "approved", "周会改到周日"),
        ("undo", "pending", OLD),
        ("reject", "rejected", OLD),
        ("undo", "pending", OLD),
        ("approve", "approved", "周会改到周日"),
    ]:
        settled = await ann.post("/v1/reviews/batch", {"action": action, "items": items})
        assert ([r["status"] for r in settled["items"]], await ann.texts()) == (
            [status] * 2,
            [text],
        )
