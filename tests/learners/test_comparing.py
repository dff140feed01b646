import pytest

from app import limits
from app.learners.language.comparing import contradicts, merge, quotes


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("会议室可坐 12 人", "会议室可坐二十一人"),
        ("周会在周二", "周会在星期五"),
        ("这里可以停车", "這裡不可以停車"),
        ("We run Python 3.1", "We run Python 3.10"),
        ("The limit is 5 MB", "The limit is 5 GB"),
        ("Tokens last 30 minutes", "Tokens last 30 days"),
        ("Backups run at 4 am", "Backups run at 4 pm"),
        ("We bill monthly", "We bill every year"),
        ("Hosts are in us-east-1", "Hosts are in us-east-2"),
        ("Ann reports to Bo", "Bo reports to Ann"),
        ("I prefer tabs over spaces", "I prefer spaces over tabs"),
        ("老王欠老李一顿饭", "老李欠老王一顿饭"),
        ("3 cats and 5 dogs", "5 cats and 3 dogs"),
    ],
)
def test_a_changed_value_role_or_negation_contradicts(old, new):
    assert contradicts(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("房租四千二", "房租 4,200"),
        ("Trials last two weeks", "试用期 14 天"),
        ("The launch is on March 3rd", "发布会在 3 月 3 日"),
        ("We close at 18:00", "We close at 6 pm"),
        ("We use yarn", "We use yarn, not npm"),
        ("Ann and Bo share a desk", "Bo and Ann share a desk"),
        ("老王和老李是同学", "老李和老王是同学"),
        ("附件不能超过 10 MB", "附件最大 10MB"),
    ],
)
def test_another_spelling_of_the_same_does_not(old, new):
    assert not contradicts(old, new)


def test_a_fuller_restatement_replaces_the_old_text():
    fuller = "The gym is on floor 3, next to the lifts"
    assert merge("The gym is on floor 3", fuller) == fuller


def test_otherwise_both_texts_are_kept():
    assert merge("周会在周二", "周会由小李主持") == "周会在周二。周会由小李主持"
    assert merge("I like tea", "My son likes tea") == "I like tea. My son likes tea"


def test_nothing_too_long_to_store_is_offered():
    assert merge("word " * (limits.TEXT_CHARS // 5), "Another detail") is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I like tea", "I like teaching"),
        ("The gym is on floor 3", "The gym is on floor 30"),
        ("We run Python 3", "We run Python 3.12"),
        ("I write C", "I write C++"),
        ("🙂", "I row"),
    ],
)
def test_part_of_a_word_or_number_is_no_quotation(old, new):
    assert not quotes(old, new)
