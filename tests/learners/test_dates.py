from datetime import datetime

import pytest

from app.text.dates import absolute_dates
from tests.learners.turns import SAID_AT


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("明天下午三点体检", "2025-03-11 下午三点体检"),
        ("我大后天搬家", "我 2025-03-13 搬家"),
        ("發布定在後天。", "發布定在 2025-03-12。"),
        ("明晚七点彩排", "2025-03-11 晚上七点彩排"),
        ("评审改到下周三", "评审改到 2025-03-19"),
        ("上个星期天签的约", "2025-03-09 签的约"),
        ("下周开始封版", "2025-03-17 那周开始封版"),
        ("合同下个月十五号到期", "合同 2025-04-15 到期"),
        ("我明年退休", "我 2026 年退休"),
        ("我三天后入职", "我 2025-03-13 入职"),
        ("My exam is tomorrow", "My exam is 2025-03-11"),
        ("Tomorrow we freeze the code", "On 2025-03-11 we freeze the code"),
        ("I moved the day before yesterday.", "I moved on 2025-03-08."),
        ("We launch next Friday", "We launch on 2025-03-21"),
        ("It is due by this Friday", "It is due by 2025-03-14"),
        ("We signed last Friday", "We signed on 2025-03-07"),
        ("The audit starts Tuesday next week", "The audit starts on 2025-03-18"),
        ("I retire next year", "I retire in 2026"),
        ("We move on the 3rd of next month", "We move on 2025-04-03"),
        ("We married last June", "We married in 2024-06"),
        ("I quit two weeks ago", "I quit on 2025-02-24"),
        ("I'm moving in ten days", "I'm moving on 2025-03-20"),
    ],
)
def test_relative_dates_count_from_the_turns_own_day(said, written):
    assert absolute_dates(said, SAID_AT) == written


@pytest.mark.parametrize(
    "text",
    [
        "每周三开会",
        "线下周会在三楼",
        "说明天气对销量有影响",
        "这是后天性的",
        "我们的链接三十天后过期",
        "目前天津仓最大",
        "The retro is on the last Friday of the month",
        "Refunds arrive in three days",
        "Call date.today() for it",
    ],
)
def test_what_is_no_date_stays(text):
    assert absolute_dates(text, SAID_AT) == text


def test_the_end_of_the_calendar_is_no_error():
    assert absolute_dates("明天", datetime.fromisoformat("9999-12-31T12:00:00Z")) == "明天"
