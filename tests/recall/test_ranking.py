"""Each part of the ranking, with the default model."""

import pytest

from testkit.labelled import OWN_DATA, read_sets

MEMORIES = {memory.id: memory for memory in read_sets(OWN_DATA)[0].pools[0].memories}
LOGS = [f"08:{n // 60:02}:{n % 60:02} INFO clinic appointment calendar saved" for n in range(900)]


@pytest.fixture
async def ann(semantic):
    ann = await semantic.user("ann")
    await ann.import_entries([memory.entry() for memory in MEMORIES.values()])
    await semantic.indexed()
    return ann


def text(name):
    return MEMORIES[name].text


async def test_words_have_their_own_ways_past_the_cut_off(semantic, ann):
    page = "\n".join([*LOGS[:450], "08:07:30 ERROR code=BK_5107", *LOGS[450:]])
    assert text("e77") in (await ann.recalled(page))[:3]
    assert text("fast") in await ann.recalled("猫")

    dump = await ann.save("\n".join([*LOGS[:80], "zeppelin QX-7731 refused", *LOGS[80:160]]))
    await semantic.indexed()
    assert (await ann.recalled("what was QX-7731 about?", max_chars=9500))[0] == dump["text"]
    assert dump["text"] in await ann.recalled("zeppelin", max_chars=9500)


async def test_a_memory_with_no_vector_yet_ranks_among_those_that_have_one(semantic, ann):
    await semantic.sql(
        "DELETE FROM memory_vectors USING memories WHERE memory_number = number AND text = $1",
        text("waste"),
    )
    explained = await ann.post("/v1/tools/recall", {"query": "医疗废物是哪天来收？"})
    best = explained["candidates"][0]
    assert (best["text"], best["similarity"], best["taken"]) == (text("waste"), None, True)


async def test_a_named_period_picks_among_memories_that_read_alike(ann):
    for query, wanted in [
        ("What did the stock count show in March?", "audit1"),
        ("What did the stock count show in September?", "audit3"),
        ("2025年2月的店长会定了什么", "meet1"),
        ("八月份的店长会定了什么", "meet3"),
    ]:
        assert (await ann.recalled(query))[0] == text(wanted)


async def test_each_question_of_a_message_is_answered_and_a_name_is_followed(ann):
    both = await ann.recalled("下个月的排班什么时候出？另外，我的车险几月到期？")
    assert {text("shift"), text("car")} <= set(both[:3])
    followed = await ann.recalled("Which day is the person who runs the pharmacy away?")
    assert set(followed[:2]) == {text("lead"), text("leadoff")}


async def test_a_detail_at_the_end_of_a_long_memory_is_found_by_meaning(ann):
    asked = {"query": "有人送来一只受伤的野鸟，要不要收治", "min_score": 0}
    found = (await ann.post("/v1/tools/recall", asked))["candidates"][:3]
    assert (text("handbook"), []) in [(one["text"], one["matched_terms"]) for one in found]


async def test_min_score_replaces_the_cut_off(ann):
    assert await ann.recalled("Who directed Spirited Away?") == []
    assert len(await ann.recalled("Who directed Spirited Away?", min_score=0)) > 10
    assert await ann.recalled("住院押金", min_score=0.7) == [text("deposit")]
