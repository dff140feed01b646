from datetime import date

import pytest

from app.search.periods import closeness
from app.text.dates import named_periods

TODAY = date(2025, 10, 15)


def spans(text):
    return {(str(period.first), str(period.last)) for period in named_periods(text, TODAY)}


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("on 2025-03-09", "2025-03-09", "2025-03-09"),
        ("2025年3月9日的会", "2025-03-09", "2025-03-09"),
        ("the 9th of march, 2025", "2025-03-09", "2025-03-09"),
        ("mar. 9, 2025", "2025-03-09", "2025-03-09"),
        ("february 2024", "2024-02-01", "2024-02-29"),
        ("2024 年十二月", "2024-12-01", "2024-12-31"),
        ("in 2023", "2023-01-01", "2023-12-31"),
        ("what did i say yesterday", "2025-10-14", "2025-10-14"),
        ("上周定的", "2025-10-06", "2025-10-12"),
        ("上個月", "2025-09-01", "2025-09-30"),
        ("last year", "2024-01-01", "2024-12-31"),
        ("what did we talk about last tuesday?", "2025-10-14", "2025-10-14"),
        ("what did i say on friday", "2025-10-10", "2025-10-10"),
        ("three days ago", "2025-10-12", "2025-10-12"),
        ("this morning", "2025-10-15", "2025-10-15"),
        ("上周三聊了什么", "2025-10-08", "2025-10-08"),
    ],
)
def test_a_named_period_is_read(text, first, last):
    assert spans(text) == {(first, last)}


@pytest.mark.parametrize("text", ["back in june", "六月份", "6月"])
def test_a_month_without_a_year_is_that_month_of_any_recent_year(text):
    assert {("2025-06-01", "2025-06-30"), ("2021-06-01", "2021-06-30")} <= spans(text)


@pytest.mark.parametrize(
    "text", ["may i ask", "we march on", "port 2024", "2025-13-45", "3个月", "market in marseille"]
)
def test_what_only_looks_like_a_date_is_not_one(text):
    assert spans(text) == set()


def test_a_table_of_dates_names_no_period():
    assert spans("\n".join(f"2025-03-0{day} ok" for day in range(1, 8))) == set()


def test_the_days_after_a_period_count_for_more_than_those_before():
    days = [date(2025, 3, day) for day in (9, 12, 6, 31)]
    inside, after, before, long_after = closeness(named_periods("2025-03-09", TODAY), days)
    assert inside == 1 > after > 0.5 > 0.1 > max(before, long_after)
