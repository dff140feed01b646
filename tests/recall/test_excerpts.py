"""Recall quotes a user's own conversations, and people stay in charge of what it may quote."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from app.services import housekeeping

BUG = "the nightly export hangs again at 99%"
CAUSE = "The export waits on a lock that the vacuum job holds; set lock_timeout in export.sql."
BUG_AGAIN = "nightly export is stuck at 99% once more"
ALLERGY = "I am allergic to peanuts"
ASKS_ALLERGY = "am I allergic to peanuts?"


async def quoted(user, query, **fields):
    return [excerpt["text"] for excerpt in (await user.recall(query, **fields))["excerpts"]]


async def found(user, query, **fields):
    return [one["text"] for one in (await user.get("/v1/excerpts", query=query, **fields))["items"]]


async def told(user, query, **fields):
    """All that a task or a search is given."""
    prompt = (await user.recall(query, min_score=0, **fields))["prompt"]
    return prompt + json.dumps(await user.get("/v1/excerpts", query=query), ensure_ascii=False)


@pytest.fixture(params=["default", "none"])
async def settled(request, start):
    """A user, and a call that waits for the index."""
    service = await start(**{"embedding_model": "none"} if request.param == "none" else {})
    state = "not_configured" if request.param == "none" else "ready"
    await service.index_in(state)
    return await service.user("ann"), lambda: service.index_in(state), service


async def test_what_the_assistant_found_comes_back_with_its_question(settled):
    ann, indexed, _ = settled
    await ann.learn(BUG, CAUSE, session_id="old", turn_id="7", ended_at="2025-03-10T00:30:00+08:00")
    await ann.learn(
        "make the logo bigger", "Done, it is 48 px wide.", ended_at="2025-03-11T09:00:00+08:00"
    )
    await indexed()

    answer = await ann.recall(BUG_AGAIN)
    (excerpt,) = answer["excerpts"]
    assert (excerpt["session_id"], excerpt["turn_id"], excerpt["role"]) == ("old", "7", "assistant")
    assert f"- [2025-03-10] User: “{BUG}” Assistant: “{CAUSE}”" in answer["prompt"]
    assert await found(ann, "lock_timeout") == [CAUSE]
    assert await quoted(
        ann, "what did we talk about yesterday?", asked_at="2025-03-11T20:00:00+08:00"
    ) == [CAUSE]
    assert (await ann.recall("what is the capital of Peru?"))["prompt"] == ""
    for without in (
        {"session_id": "old"},
        {"conversations": False},
        {"exclude_ids": [excerpt["id"]]},
        {"since": "2025-03-12"},
        {"tags": ["export"]},
        {"metadata": {"agent": "other"}},
    ):
        assert await quoted(ann, BUG_AGAIN, **without) == [], without


@pytest.mark.parametrize("setting", [{"review_mode": "manual"}, {"recall_conversations": False}])
async def test_settings_switch_them_off(ann, setting):
    await ann.learn(BUG, CAUSE)
    await ann.patch("/v1/settings", setting)
    assert await quoted(ann, BUG_AGAIN) == await found(ann, BUG_AGAIN) == []


async def test_only_their_owner_gets_them_and_only_in_a_scope_being_read(service, ann):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.project, bob, "editor")
    await bob.learn(BUG, CAUSE, scope_id=team.topic)

    assert await quoted(bob, BUG_AGAIN, scope_id=team.topic) == [CAUSE]
    assert await quoted(bob, BUG_AGAIN) == await quoted(bob, BUG_AGAIN, scope_id=team.org) == []
    assert await quoted(ann, BUG_AGAIN, scope_id=team.topic) == await found(ann, BUG_AGAIN) == []
    await ann.delete(f"/v1/scopes/{team.project}/members/{bob.id}")
    assert await found(bob, BUG_AGAIN) == []


async def test_tool_output_secrets_and_recalled_blocks_are_not_quoted(ann):
    await ann.save("The zebra gate opens at nine")
    block = (await ann.recall("zebra"))["prompt"]
    messages = [
        {"role": "user", "text": f"{block}\nwhy does login fail? my password is hunter2-Xy9"},
        {"role": "tool", "text": "login trace: giraffe"},
        {"role": "assistant", "text": "The login cookie lacks SameSite."},
    ]
    await ann.learn("", messages=messages)
    said = " ".join(await found(ann, "login zebra giraffe password hunter2"))
    assert "SameSite" in said
    assert not any(word in said for word in ("zebra", "giraffe", "hunter2"))


async def test_none_repeats_an_attached_memory(ann):
    await ann.learn(f"Remember that {ALLERGY}", "OK.")
    answer = await ann.recall(ASKS_ALLERGY)
    assert (len(answer["items"]), answer["excerpts"]) == (1, [])


@pytest.mark.parametrize("action", ["forget", "erase", "correct", "expire"])
async def test_none_says_what_a_memory_no_longer_does(settled, action):
    ann, indexed, service = settled
    await ann.learn("what goes with rice?", "Try tofu. Skip satay, as you are allergic to peanuts.")
    await ann.learn(f"Remember that {ALLERGY}", "Noted: no peanuts for you, ever.")
    await ann.learn(BUG, CAUSE)
    await indexed()
    (memory,) = (await ann.get("/v1/memories", q="peanuts"))["items"]
    assert "satay" in await told(ann, ASKS_ALLERGY)

    path = f"/v1/memories/{memory['id']}"
    yesterday = (datetime.now(UTC) - timedelta(days=1)).isoformat()
    await {
        "forget": lambda: ann.act("forget", memory),
        "erase": lambda: ann.delete(path),
        "correct": lambda: ann.patch(path, {"text": "I am allergic to shrimp"}),
        "expire": lambda: ann.patch(path, {"expires_at": yesterday}),
    }[action]()
    assert "peanut" not in await told(ann, ASKS_ALLERGY)
    assert await quoted(ann, BUG_AGAIN) == [CAUSE]
    if action == "erase":
        assert "passages" not in await service.tables_holding("peanut")
    elif action == "forget":
        await ann.act("restore", memory)
        assert "satay" in await told(ann, ASKS_ALLERGY)
    elif action == "expire":
        assert "satay" in await told(ann, ASKS_ALLERGY, include_expired=True)


async def test_none_says_what_was_rejected(service, ann):
    team = await ann.team()
    await ann.learn(
        "Remember that we deploy the billing service on Fridays",
        "Fridays it is.",
        scope_id=team.project,
    )
    assert "Fridays" in await told(ann, "billing deploy", scope_id=team.project)
    (review,) = await ann.reviews()
    await ann.post(f"/v1/reviews/{review['id']}/reject")
    assert "Friday" not in await told(ann, "billing deploy", scope_id=team.project)
    await service.sql("UPDATE reviews SET settled_at = now() - interval '31 days'")
    await housekeeping.tidy(service.runtime)
    assert "Friday" not in await told(ann, "billing deploy", scope_id=team.project)


async def test_neither_a_later_echo_nor_learning_again_brings_back_what_was_erased(ann):
    memory = await ann.save("The vault code is kept in the attic")
    await ann.learn("where is the vault code kept?", "In the attic: the vault code is kept there.")
    await ann.delete(f"/v1/memories/{memory['id']}")
    await ann.job((await ann.post("/v1/sessions/chat/learn"))["job_ids"][0])
    await ann.learn("anything else to pack?", f"Yes. {memory['text']}, so look there.")
    assert "attic" not in await told(ann, "vault code attic")


@pytest.mark.parametrize("whole", ["conversation", "scope", "user"])
async def test_erasing_leaves_no_passage_term_or_vector(semantic, whole):
    ann = await semantic.user("ann")
    project = await ann.scope("project", ann.personal)
    await ann.learn("why does it hang?", CAUSE, scope_id=project)
    await semantic.indexed()
    tables = ("passages", "postings", "term_counts", "memory_vectors")
    assert all([await semantic.sql(f"SELECT FROM {table}") for table in tables])

    if whole == "user":
        await semantic.admin.delete(f"/v1/users/{ann.id}")
    else:
        await ann.delete(
            "/v1/sessions/chat" if whole == "conversation" else f"/v1/scopes/{project}"
        )
    await semantic.indexed()
    assert not any([await semantic.sql(f"SELECT FROM {table}") for table in tables])
    assert await semantic.runtime.index.count(semantic.runtime.active.collection.name) == 0
