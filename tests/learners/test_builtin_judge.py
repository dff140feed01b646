import pytest

from app.learners.base import Verdict

UNRELATED = ["The car park closes at midnight", "我家的猫叫豆包", "Our designers use Sketch"]


@pytest.mark.parametrize(
    ("old", "new", "relation"),
    [
        ("会议室可坐 12 人", "会议室可坐 21 人", "conflict"),
        ("会议室可以吃东西", "会议室不可以吃东西", "conflict"),
        ("周会在周二", "周会改到周五", "conflict"),
        ("The blog runs on Ghost", "The blog runs on Hugo", "conflict"),
        ("会议室可坐 12 人", "会议室能坐十二个人", "duplicate"),
        ("Wiebke maintains the SDK", "The SDK is maintained by Wiebke", "duplicate"),
        ("Wiebke maintains the SDK", "wiebke maintains the sdk!", "duplicate"),
        ("周会在周二", "周会在周二，由小李主持", "supplement"),
    ],
)
async def test_the_related_memory_is_found_among_others(builtin, old, new, relation):
    verdict = await builtin.judge(new, [*UNRELATED[:2], old, UNRELATED[2]])
    assert (verdict.relation, verdict.target) == (relation, 2)


async def test_another_fact_on_the_same_subject_is_new(builtin):
    neighbours = ["The blog runs on Ghost", *UNRELATED]
    assert await builtin.judge("The blog has about 900 readers", neighbours) == Verdict("new")


async def test_a_supplement_keeps_the_rest_of_a_longer_memory(builtin):
    old = "The blog runs on Ghost. Wiebke maintains the SDK."
    verdict = await builtin.judge("Wiebke maintains the SDK, with help from two interns", [old])
    assert verdict.relation == "supplement"
    assert old in verdict.merged_text
    assert "two interns" in verdict.merged_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我吃花生会过敏", True),
        ("我对花生过敏，一吃就起疹子", True),
        ("I'm allergic to peanuts", True),
        ("我对青霉素过敏", False),
        ("我儿子对花生过敏", False),
        ("我对花生不过敏", False),
        ("我住在三楼", False),
    ],
)
async def test_only_the_forgotten_fact_itself_is_a_repeat(builtin, text, expected):
    assert await builtin.repeats(text, ["我对花生过敏", *UNRELATED]) is expected


@pytest.mark.parametrize(
    ("new", "relation"),
    [
        ("The SDK is maintained by Wiebke", "duplicate"),
        ("Wiebke no longer maintains the SDK", "conflict"),
        ("Wiebke maintains the SDK and writes its release notes", "supplement"),
        ("Lunch is served at noon", "new"),
    ],
)
async def test_with_no_embedder_the_words_decide(without_embedder, new, relation):
    verdict = await without_embedder.judge(new, ["Wiebke maintains the SDK"])
    assert verdict.relation == relation


@pytest.mark.parametrize("text", ["?", "42", "的", "🙂", "word " * 1800])
async def test_odd_texts_are_never_dropped_as_duplicates(builtin, text):
    assert (await builtin.judge(text, ["...", "7", *UNRELATED])).relation in ("new", "conflict")
