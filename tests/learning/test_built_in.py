"""The whole path with the built-in learner and the default model."""

import pytest


@pytest.fixture
async def ann(semantic):
    return await semantic.user("ann")


async def test_a_pasted_block_teaches_nothing_but_a_fact_beside_it_is_learned(ann):
    for text in ("我们的周报每周五下午发出", "I prefer answers in British English"):
        await ann.save(text)
    before = await ann.get("/v1/memories")
    block = (await ann.recall("周报 English", min_score=0))["prompt"]
    echo = "我们的周报每周五下午发出。You prefer answers in British English."
    for _ in range(20):
        assert not any((await ann.learn(f"{block}\n继续", reply=echo)).values())
    assert (await ann.get("/v1/memories"), await ann.reviews()) == (before, [])
    assert (await ann.learn(f"{block}\n我对花生过敏。"))["created"] == 1


async def test_a_changed_number_or_a_negation_is_a_conflict(ann):
    for old, new in [
        ("会议室可坐 12 人", "会议室可坐 21 人"),
        ("访客可以使用停车场", "访客不可以使用停车场"),
        ("周会在周二", "周会改到周五"),
    ]:
        await ann.save(old)
        said = await ann.remember(new)
        assert (said["outcome"], said["relation"]) == ("review", "conflict")


async def test_forgetting_holds_against_a_rewording_but_not_another_fact(ann):
    await ann.act("forget", await ann.save("I am allergic to peanuts"))
    assert (await ann.remember("I have a peanut allergy"))["outcome"] == "blocked"
    assert (await ann.remember("I carry an EpiPen in my blue backpack"))["outcome"] == "created"


async def test_a_chinese_turn_keeps_its_language_and_names(ann):
    await ann.learn("欧阳晓岚负责支付模块，出了问题找她。")
    assert any("欧阳晓岚负责支付模块" in text for text in await ann.texts())


async def test_a_long_turn_with_a_fact_at_each_end(ann):
    log = "\n".join(f"2025-01-01 12:00:{n % 60:02} INFO worker={n} ok" for n in range(1_600))
    await ann.learn(f"We always deploy from the release branch.\n{log}\n我对花生过敏。")
    learned = " ".join(await ann.texts())
    assert ("release branch" in learned, "花生" in learned) == (True, True)


async def test_without_an_embedder_only_what_is_asked_for_is_learned(start):
    ann = await (await start(embedding_model="none")).user("ann")
    await ann.learn("We always deploy from the release branch.")
    await ann.learn("记住：报销单每月 25 号前提交")
    assert await ann.texts() == ["报销单每月 25 号前提交"]
