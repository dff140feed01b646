"""Names of days and months, and steps through the calendar. Weeks start on Monday."""

import re
from calendar import monthrange
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal, NamedTuple

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
CHINESE_WEEKDAYS = {**{name: day for day, name in enumerate("一二三四五六日")}, "天": 6}
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)

Unit = Literal["day", "weekend", "week", "month", "year"]


class Period(NamedTuple):
    first: date
    last: date
    weight: float = 1.0
    words: str = ""
    """What named it."""


class When(NamedTuple):
    """The day, weekend, week, month or year that `day` lies in."""

    unit: Unit
    day: date

    @property
    def period(self) -> Period:
        day = self.day
        match self.unit:
            case "day":
                return Period(day, day)
            case "weekend" | "week":
                first = weekday_of(day, 0, 5 if self.unit == "weekend" else 0)
                return Period(first, weekday_of(day, 0, 6))
            case "month":
                return Period(day.replace(day=1), day_of_month(day, 31))
        return Period(date(day.year, 1, 1), date(day.year, 12, 31))


class Mention(NamedTuple):
    match: re.Match[str]
    when: When

    @property
    def before(self) -> str:
        return self.match.string[max(0, self.match.start() - 80) : self.match.start()]

    @property
    def after(self) -> str:
        return self.match.string[self.match.end() : self.match.end() + 20]


Rule = tuple[re.Pattern[str], Callable[[re.Match[str], date], When | None]]


def mentions(rules: Sequence[Rule], text: str, today: date) -> list[Mention]:
    """In the text's order. What one rule has read, a later one does not read again."""
    found: list[Mention] = []
    taken: set[int] = set()
    for pattern, rule in rules:
        for match in pattern.finditer(text):
            if taken.isdisjoint(places := range(*match.span())):
                with suppress(ValueError, OverflowError):  # There is no such day.
                    if (when := rule(match, today)) and when.period:
                        found.append(Mention(match, when))
                        taken.update(places)
    return sorted(found, key=lambda mention: mention.match.start())


def shifted(today: date, count: int, unit: Unit) -> date:
    if unit in ("month", "year"):
        months = today.year * 12 + today.month - 1 + count * (12 if unit == "year" else 1)
        return day_of_month(date(months // 12, months % 12 + 1, 1), today.day)
    return today + timedelta(days=count * (1 if unit == "day" else 7))


def day_of_month(month: date, day: int) -> date:
    """The last day, in a month too short for `day`."""
    return month.replace(day=min(day, monthrange(month.year, month.month)[1]))


def weekday_of(today: date, weeks_ahead: int, weekday: int) -> date:
    return today + timedelta(days=7 * weeks_ahead + weekday - today.weekday())


def coming(today: date, weekday: int) -> date:
    return today + timedelta(days=(weekday - today.weekday()) % 7)
