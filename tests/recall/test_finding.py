"""Filters, near-copies, and words in many scripts."""

import json

import pytest

from app.services.recall import candidates


@pytest.mark.parametrize("compared_directly", [1_000, 0])
async def test_filters_apply_before_the_best_are_chosen(semantic, monkeypatch, compared_directly):
    monkeypatch.setattr(candidates, "_COMPARED_DIRECTLY", compared_directly)
    ann = await semantic.user("ann")
    await ann.import_entries(
        [f"Refund policy {n} for shop {n * 7}: refunds take {n} days" for n in range(120)]
    )
    wanted = "Money goes back to the customer's card within a week"
    await ann.save(
        wanted, tags=["pay"], metadata={"agent": "a", "n": 1}, said_at="2024-05-01T10:00:00Z"
    )
    await ann.save("Be brief", pinned=True, metadata={"agent": "b"})
    await semantic.indexed()

    question = "how long do refunds take?"
    for only in (
        {"tags": ["pay", "other"]},
        {"metadata": {"agent": "a"}},
        {"since": "2024-05-01", "until": "2024-05-01"},
    ):
        assert await ann.recalled(question, **only) == [wanted], only
        as_query = {k: json.dumps(v) if k == "metadata" else v for k, v in only.items()}
        assert await ann.searched(question, **as_query) == [wanted]
        assert await ann.searched("", **as_query) == [wanted]
    assert await ann.recalled(question, metadata={"agent": "a", "n": 2}) == []


async def test_excluded_memories_make_no_room_for_weak_ones(semantic):
    ann = await semantic.user("ann")
    best = await ann.save("Deploys go out on Tuesday after the standup")
    await ann.save("The cat is called Doubao")
    await semantic.indexed()
    assert await ann.recalled("when do we deploy?") == [best["text"]]
    assert await ann.recalled("when do we deploy?", exclude_ids=[best["id"]]) == []


@pytest.mark.parametrize("model", ["semantic", "service"])
async def test_near_copies_do_not_push_out_the_one_that_differs(start, model):
    service = await start(**{"embedding_model": "none"} if model == "service" else {})
    ann = await service.user("ann")
    note = "To restore orders, run pg_restore on the newest dump"
    await ann.import_entries(
        [note, *(f"nightly backup of orders finished on day {n}" for n in range(60))]
    )
    if model == "semantic":
        await service.indexed()

    found = await ann.recalled("how do I get the orders data back?")
    assert note in found
    assert len(found) <= 4
    assert (await ann.recalled("the orders backup of day 17"))[0].endswith("day 17")


async def test_words_of_other_scripts_and_pieces_of_words(ann):
    texts = [
        "회의록은 Confluence에 올린다",
        "We met in Málaga",
        "The engine is in C++",
        "The tools are in C#",
        "Releases go out weekly",
        "デプロイは火曜日です",
    ]
    saved = [await ann.save(text) for text in texts]
    for query, expected in (
        ("Confluence", 0),
        ("회의록", 0),
        ("Malaga", 1),
        ("C++", 2),
        ("c#", 3),
        ("デプロイ", 5),
    ):
        assert await ann.recalled(query) == [texts[expected]], query
    for query in ("Releas", "week", "Relea", saved[4]["id"], saved[4]["id"][:8]):
        assert await ann.searched(query) == [texts[4]], query
