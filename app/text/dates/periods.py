"""The days, months and years that a query names, in Chinese or English."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from app.text.dates.calendar import MONTHS, Period, month_of, week_of, year_of
from app.text.numerals import number

_SHORT_MONTHS = [name[:3] for name in MONTHS]
_NAME = "|".join([*MONTHS, "sept", *_SHORT_MONTHS])
_YEAR = r"(?<!\d)(?P<year>(?:19|20)\d\d)(?!\d)"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?(?![\d:])"
# Most specific first: what one form has read is not read again.
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}",
        rf"(?:{_YEAR} ?年 ?)?(?P<month>(?<!\d)\d\d?|十[一二]?|[一二三四五六七八九]) ?月"
        rf"(?: ?{_DAY} ?[日号號])?",
        rf"{_DAY} (?:of )?(?P<month>{_NAME})\b(?:\.?,? ?{_YEAR})?",
        rf"\b(?P<month>{_NAME})\.? {_DAY}(?:,? ?{_YEAR})?",
        rf"\b(?P<month>{_NAME})\.?,? (?:of )?{_YEAR}",
        rf"\b(?:in|of|during|since|last|this|early|late|mid)[ -](?P<month>{_NAME})\b",
        rf"\b(?:in|of|during) {_YEAR}",
        rf"{_YEAR} ?年",
    )
]
_RELATIVE = re.compile(
    r"(?P<yesterday>\byesterday\b|昨[天晚日])|(?P<day_before>前天)"
    r"|(?P<last_week>\blast week\b|上[个個]?(?:周|週|星期|礼拜|禮拜))"
    r"|(?P<last_month>\blast month\b|上[个個]?月)|(?P<last_year>\blast year\b|去年)"
)
_YEARS_BACK = 10
_MOST_DATES = 4


def named_periods(folded: str, today: date) -> list[Period]:
    """Nothing for a text full of dates, which is a log or a table and asks about none of them."""
    named: set[tuple[str | None, ...]] = set()
    for form in _FORMS:
        for match in form.finditer(folded):
            named.add(tuple(match.groupdict().get(part) for part in ("year", "month", "day")))
        folded = form.sub(" ", folded)
    if len(named) > _MOST_DATES:
        return []
    relative = {match.lastgroup for match in _RELATIVE.finditer(folded)}
    return [
        *(period for parts in named for period in _absolute(today, *parts)),
        *(_relative(name, today) for name in relative),
    ]


def _absolute(
    today: date, year: str | None = None, month: str | None = None, day: str | None = None
) -> Iterator[Period]:
    for each in [int(year)] if year else range(today.year - _YEARS_BACK, today.year + 1):
        with suppress(ValueError):  # There is no such day.
            if month is None:
                yield year_of(each)
            else:
                first = date(each, _month_number(month), int(day or 1))
                yield Period(first, first) if day else month_of(first)


def _relative(name: str | None, today: date) -> Period:
    """These weigh less: in a task they are mostly said in passing."""
    if name == "last_year":
        period = year_of(today.year - 1)
    elif name == "last_month":
        period = month_of(today.replace(day=1) - timedelta(1))
    elif name == "last_week":
        period = week_of(today - timedelta(7))
    else:
        day = today - timedelta(1 if name == "yesterday" else 2)
        period = Period(day, day)
    return period._replace(weight=period.weight / 2)


def _month_number(written: str) -> int:
    return _SHORT_MONTHS.index(written[:3]) + 1 if written[:3] in _SHORT_MONTHS else number(written)
