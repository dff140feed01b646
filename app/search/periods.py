"""The days, months and years that a query names, in Chinese or English."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from app.inference.embedder import Vectors

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS.split(), 1)} | {
    name: number
    for number, name in enumerate("一 二 三 四 五 六 七 八 九 十 十一 十二".split(), 1)  # noqa: SIM905
}
_NAME = "|".join([*_MONTHS.split(), "sept", *(name[:3] for name in _MONTHS.split())])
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
# People tell of things some days after they happen, and seldom before.
_DAYS_LATE, _DAYS_EARLY = 7, 1


class Period(NamedTuple):
    first: date
    last: date
    weight: float = 1.0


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


def closeness(periods: Sequence[Period], days: Sequence[date]) -> Vectors:
    """For each day: a period's weight inside it, fading to 0 outside."""
    first, last, weight = np.array(
        [(period.first.toordinal(), period.last.toordinal(), period.weight) for period in periods]
    ).T
    when = np.array([[day.toordinal()] for day in days])
    distance = np.maximum((first - when) / _DAYS_EARLY, (when - last) / _DAYS_LATE).clip(0)
    return np.asarray((weight * np.exp(-distance)).max(axis=1), np.float32)


def _absolute(
    today: date, year: str | None = None, month: str | None = None, day: str | None = None
) -> Iterator[Period]:
    for number in [int(year)] if year else range(today.year - _YEARS_BACK, today.year + 1):
        with suppress(ValueError):  # There is no such day.
            if month is None:
                yield _year(number)
            else:
                first = date(number, _MONTH_NUMBERS.get(month[:3]) or int(month), int(day or 1))
                yield Period(first, first) if day else _month(first)


def _relative(name: str | None, today: date) -> Period:
    """These weigh less: in a task they are mostly said in passing."""
    if name == "last_year":
        period = _year(today.year - 1)
    elif name == "last_month":
        period = _month(today.replace(day=1) - timedelta(1))
    elif name == "last_week":
        monday = today - timedelta(today.weekday() + 7)
        period = Period(monday, monday + timedelta(6))
    else:
        day = today - timedelta(1 if name == "yesterday" else 2)
        period = Period(day, day)
    return period._replace(weight=period.weight / 2)


def _month(day: date) -> Period:
    first = day.replace(day=1)
    return Period(first, (first + timedelta(31)).replace(day=1) - timedelta(1))


def _year(number: int) -> Period:
    return Period(date(number, 1, 1), date(number, 12, 31), weight=0.5)
