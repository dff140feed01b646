"""The days, months and years that a query asks about, in Chinese or English."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from app.text.dates import chinese, english
from app.text.dates.calendar import (
    CHINESE_WEEKDAYS,
    MONTHS,
    Mention,
    Period,
    Rule,
    When,
    coming,
    mentions,
)
from app.text.dates.relative import RELATIVE_RULES
from app.text.numerals import number

_SHORT_MONTHS = [name[:3] for name in MONTHS]
MONTH = rf"(?P<month>{'|'.join([*MONTHS, 'sept', *_SHORT_MONTHS])})\b"
_YEAR = r"(?<!\d)(?P<year>(?:19|20)\d\d)(?!\d)"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?(?![\d:])"
_YEARS_BACK = 10
_MOST_DATES = 4


def calendar_date(match: re.Match[str], today: date) -> When:
    """Without a year, it is taken in a leap year, in which every date exists."""
    year, month, day = (match.groupdict().get(part) for part in ("year", "month", "day"))
    if month is None:
        return When("year", date(int(match["year"]), 1, 1))
    is_name = month[:3] in _SHORT_MONTHS
    month_number = _SHORT_MONTHS.index(month[:3]) + 1 if is_name else number(month)
    first = date(int(year or 2000), month_number, number(day or "1"))
    return When("day" if day else "month", first)


def coming_weekday(match: re.Match[str], today: date) -> When:
    name = match["weekday"]
    weekday = english.weekday_number(name) if name.isascii() else CHINESE_WEEKDAYS[name]
    return When("day", coming(today, weekday))


# Most specific first. They read folded text.
CALENDAR_RULES: list[Rule] = [
    (re.compile(form), calendar_date)
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}",
        rf"{_YEAR}-(?P<month>\d\d)(?![\d-])",
        rf"(?:{_YEAR} ?年 ?)?(?P<month>(?<!\d)\d\d?|十[一二]?|[一二三四五六七八九]) ?月"
        rf"(?: ?(?P<day>{chinese.COUNT}) ?[日号號])?",
        rf"{_DAY} (?:of )?{MONTH}(?:\.?,? ?{_YEAR})?",
        rf"\b{MONTH}\.? (?:the )?{_DAY}(?:,? ?{_YEAR})?",
        rf"\b{MONTH}\.?,? (?:of )?{_YEAR}",
        rf"\b(?:in|of|during|since|last|this|early|late|mid)[ -]{MONTH}",
        rf"\b(?:in|of|during) {_YEAR}(?!-\d)",
        rf"{_YEAR} ?年",
    )
]
CHINESE_WEEKDAY = rf"(?<![每一]){chinese.WEEK}(?P<weekday>[一二三四五六日天])(?!次)"
_PAST_WEEKDAYS: list[Rule] = [
    (re.compile(form), lambda match, today: coming_weekday(match, today - timedelta(6)))
    for form in (rf"\bon {english.WEEKDAY}\b", CHINESE_WEEKDAY)
]


def named_periods(folded: str, today: date) -> list[Period]:
    """Nothing for a text full of dates, which is a log or a table and asks about none of them."""
    found = mentions([*CALENDAR_RULES, *RELATIVE_RULES, *_PAST_WEEKDAYS], folded, today)
    distinct = list({mention.when: mention for mention in found}.values())
    if sum(map(is_calendar_date, distinct)) > _MOST_DATES:
        return []
    return [period for mention in distinct for period in _periods(mention, today)]


def is_calendar_date(mention: Mention) -> bool:
    return not {"year", "month"}.isdisjoint(mention.match.re.groupindex)


def in_years(mention: Mention, years: range) -> Iterator[Period]:
    """A calendar date in each of these years, unless it names its own."""
    unit, day = mention.when
    for year in [day.year] if mention.match.groupdict().get("year") else years:
        with suppress(ValueError):  # 29 February
            yield When(unit, day.replace(year=year)).period


def _periods(mention: Mention, today: date) -> list[Period]:
    weight = 0.5 if mention.when.unit == "year" else 1.0
    if is_calendar_date(mention):
        periods = list(in_years(mention, range(today.year - _YEARS_BACK, today.year + 1)))
    else:
        # These weigh less: in a task they are mostly said in passing.
        periods, weight = [mention.when.period] * (mention.when.period.first <= today), weight / 2
    return [period._replace(weight=weight, words=mention.match[0]) for period in periods]
