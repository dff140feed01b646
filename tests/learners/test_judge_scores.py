"""Cases that a trained model may miss one of, each set with a floor. None is trained on."""

import pytest

from training.pairs import HELD_OUT, composed_groups, pairs_in, written_groups

TWO_ATTRIBUTES = [
    ("我姑姑住在宁波", "我姑姑是牙医"),
    ("我报名了秋季茶博会", "茶博会一共开四天"),
    ("我小舅是消防员", "我小舅三十六岁"),
    ("我们店长是衡阳人", "我们店长是本科毕业"),
    ("草莓采摘节的地点是丹东", "草莓采摘节的规模是五百人"),
    ("My godmother lives in Ayr", "My godmother is a florist"),
    ("The regatta is in Kiel", "The regatta lasts nine days"),
    ("The scheduler is written in Scala", "The scheduler is owned by Bea"),
]
CHANGES = [
    ("I live in Lyon", "I moved to Nantes last month"),
    ("I live in Lyon", "I moved to Nantes in 2025-02"),
    ("I live in Lyon", "I live in Nantes"),
    ("The blog runs on Ghost", "The blog runs on Hugo"),
    ("we release every thursday", "发版改到周二了"),
    ("支付回调是小王负责的", "小王转组了，支付回调以后找 Chen"),
    ("I work at Brightwell", "I've just started a new job at Ostrom"),
    ("我在用网易云听歌", "听歌换成 Spotify 了"),
    ("We host the forum on Linode", "We migrated the forum to Fly last week"),
]
REWORDINGS = [
    ("我对花生过敏", "我有花生过敏症"),
    ("I am divorced", "My wife and I got a divorce"),
    ("I work at Brightwell", "Brightwell is my employer"),
    ("我在戒烟", "我最近正在把烟戒掉"),
    ("I have epilepsy", "我有癫痫"),
    ("My brother is in rehab", "My brother went into a rehab clinic"),
]
OTHERS = ["The car park closes at midnight", "我家的猫叫豆包", "Our designers use Sketch"]


@pytest.mark.parametrize(
    ("pairs", "relation", "misses"),
    [(TWO_ATTRIBUTES, "new", 1), (CHANGES, "conflict", 1), (REWORDINGS[:3], "duplicate", 1)],
    ids=["two attributes", "changes", "rewordings"],
)
async def test_relations_among_other_memories(builtin, pairs, relation, misses):
    judged = {new: (await builtin.judge(new, [old, *OTHERS])).relation for old, new in pairs}
    missed = {new: found for new, found in judged.items() if found != relation}
    assert len(missed) <= misses, missed


async def test_a_change_is_never_joined_or_dropped(builtin):
    for old, new in CHANGES:
        assert (await builtin.judge(new, [old])).relation in ("conflict", "new")


async def test_rewordings_of_the_forgotten_are_blocked_and_other_attributes_are_not(builtin):
    assert sum([await builtin.repeats(new, [old]) for old, new in REWORDINGS]) >= 5
    assert sum([await builtin.repeats(new, [old]) for old, new in TWO_ATTRIBUTES]) <= 1


def test_every_example_has_known_signs_and_gives_pairs():
    for group in [*written_groups(), *written_groups(HELD_OUT), *composed_groups(200)]:
        assert all(sign in "=+!>~" and text for sign, text in group), group
        assert pairs_in(group), group
