"""Names of days and months, and steps through the calendar. Weeks start on Monday."""

from calendar import monthrange
from datetime import date, timedelta
from typing import NamedTuple

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
CHINESE_WEEKDAYS = {**{name: day for day, name in enumerate("一二三四五六日")}, "天": 6}
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)


class Period(NamedTuple):
    first: date
    last: date
    weight: float = 1.0


def week_of(day: date) -> Period:
    return Period(weekday_of(day, 0, 0), weekday_of(day, 0, 6))


def month_of(day: date) -> Period:
    return Period(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))


def year_of(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31), weight=0.5)


def weekday_of(today: date, weeks_ahead: int, weekday: int) -> date:
    return today + timedelta(days=7 * weeks_ahead + weekday - today.weekday())


def months_from(today: date, months: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + months, 12)
    return date(year, month + 1, min(today.day, monthrange(year, month + 1)[1]))
