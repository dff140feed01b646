from datetime import datetime

import pytest

from app.text.dates import absolute_dates, ending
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
        ("我下周二出差", "我 2025-03-18 出差"),
        ("我下下周三答辩", "我 2025-03-26 答辩"),
        ("下周三起封版", "2025-03-19 起封版"),
        ("dentist tmrw", "dentist on 2025-03-11"),
        ("I fly next tues", "I fly on 2025-03-18"),
        ("I signed this morning", "I signed on the morning of 2025-03-10"),
        ("Always use pnpm from tomorrow", "Always use pnpm from 2025-03-11"),
        ("I always meant to, and yesterday I did", "I always meant to, and on 2025-03-09 I did"),
    ],
)
def test_relative_dates_count_from_the_turns_own_day(said, written):
    assert absolute_dates(said, SAID_AT) == written


@pytest.mark.parametrize(
    "text",
    [
        "每周三开会",
        "小明儿子五岁",
        "线下周会在三楼",
        "说明天气对销量有影响",
        "这是后天性的",
        "我们的链接三十天后过期",
        "目前天津仓最大",
        "The retro is on the last Friday of the month",
        "Refunds arrive in three days",
        "Invoices are due in 30 days",
        "The rent is 900 a month from now on",
        "Call date.today() for it",
        "Always use today's date in the changelog",
        "Every morning I plan tomorrow",
        "日报一律写今天的日期",
        "My favourite song is Yesterday",
        "I read USA Today",
        "我最喜欢的电影是《后天》",
    ],
)
def test_what_is_no_date_stays(text):
    assert absolute_dates(text, SAID_AT) == text


def test_the_end_of_the_calendar_is_no_error():
    assert absolute_dates("明天", datetime.fromisoformat("9999-12-31T12:00:00Z")) == "明天"


@pytest.mark.parametrize("said", ["the 31st of next month", "下个月31号"])
def test_a_day_that_the_month_lacks_is_its_last(said):
    january = datetime.fromisoformat("2026-01-12T12:00:00Z")
    assert absolute_dates(said, january).endswith("2026-02-28")


@pytest.mark.parametrize(
    ("said", "last_day", "is_stated"),
    [
        ("I'm in Oslo until the 10th", "2025-03-10", True),
        ("in Oslo til the 4th", "2025-04-04", True),
        ("No deploys until Friday", "2025-03-14", True),
        ("On leave from April 2 to April 9", "2025-04-09", True),
        ("I'm on nights until February", "2026-02-28", True),
        ("She needs till the end of next month", "2025-04-30", True),
        ("Frozen until the end of June", "2025-06-30", True),
        ("No sugar until Christmas", "2025-12-25", True),
        ("月底前不发版", "2025-03-31", True),
        ("活动做到4月12号", "2025-04-12", True),
        ("周五之前别动主干", "2025-03-14", True),
        ("I work from home this week", "2025-03-16", False),
        ("I work from home in the week of 2025-03-10", "2025-03-16", False),
        ("Off for the rest of the month", "2025-03-31", False),
        ("No hiring this quarter", "2025-03-31", False),
        ("In a cast for two weeks", "2025-03-24", False),
        ("Broke it on March 1, cast for 6 more weeks", "2025-04-21", False),
        ("Away for the next couple of months", "2025-05-10", True),
        ("From next Monday I'm in Graz for ten days", "2025-03-27", False),
        ("The launch moved to Friday", "2025-03-14", False),
        ("这两周在家办公", "2025-03-24", True),
        ("接下来半年驻场", "2025-09-08", True),
        ("后天开始休假五天", "2025-03-17", False),
        ("我下周二出差", "2025-03-18", False),
    ],
)
def test_the_last_day_of_something_temporary(said, last_day, is_stated):
    found = ending(said, SAID_AT.date())
    assert (str(found.last_day), found.is_stated) == (last_day, is_stated)


@pytest.mark.parametrize(
    "said",
    [
        "I'm on a loaner laptop for now",
        "I've been ill for two weeks",
        "I hurt it three days ago",
        "I swim twice a week",
        "Starting next week I'm on nights",
        "我咳了三天了",
        "暂时住在7号楼",
    ],
)
def test_what_names_no_end(said):
    assert ending(said, SAID_AT.date()) is None
