"""A moment, however it is spelled. What could mean two days is refused."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Any

from dateutil import parser

from app.text.normalize import clean, normalized

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LONGEST = 100
_POWERSHELL = re.compile(r"\\?/Date\((-?\d{1,14})(?:[+-]\d{4})?\)\\?/")
_SECONDS = re.compile(r"\d{9,10}(?:\.\d+)?")
_MILLISECONDS = re.compile(r"\d{12,13}(?:\.\d+)?")
_YEAR = re.compile(r"(?<![\d+:])(?:19|2\d)\d\d")
_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"\([^)]*\)$|(?:星期|周)[一二三四五六日天]", " "),
        (r"(\d+) ?年 ?(\d+) ?月 ?(\d+) ?[日号]?", r"\1-\2-\3 "),
        (r"(\d+)[时点](\d+)分(\d+)秒", r"\1:\2:\3"),
        (r"(\d+)[时点](\d+)分?", r"\1:\2"),
        (r"(\d+)[时点]", r"\1:00"),
        (r"(?:上午|早上|凌晨) ?([\d:]+)", r" \1 AM"),
        (r"(?:下午|晚上) ?([\d:]+)", r" \1 PM"),
        # dateutil reads GMT+8 as POSIX does, eight hours behind.
        (r"(?:GMT|UTC)(?=[+-]\d)", ""),
    )
]


class UnreadableTime(Exception):
    pass


def read_time(value: Any) -> datetime | None:
    """A time without an offset is in UTC."""
    if isinstance(value, dict):
        # Windows PowerShell's `Get-Date`.
        value = value.get("value", value)
    if not isinstance(value, str | int | float | None):
        raise UnreadableTime("this is not a date")
    written = "" if value is None else str(value).strip()
    if written in ("", "null", "~"):
        return None
    try:
        moment = _counted(written) or _spelled(written)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, ArithmeticError):
        raise UnreadableTime(f'"{clean(written[:_LONGEST])}" is not a whole date') from None


def _counted(written: str) -> datetime | None:
    if powershell := _POWERSHELL.fullmatch(written):
        return _EPOCH + timedelta(milliseconds=int(powershell[1]))
    if _SECONDS.fullmatch(written):
        return _EPOCH + timedelta(seconds=float(written))
    if _MILLISECONDS.fullmatch(written):
        return _EPOCH + timedelta(milliseconds=float(written))
    return None


def _spelled(written: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(written)
    if len(written) > _LONGEST:
        raise ValueError
    plain = normalized(written)
    for pattern, spelling in _RESPELLINGS:
        plain = pattern.sub(spelling, plain).strip()
    if not (year := _YEAR.search(plain)):
        raise ValueError
    # dateutil fills in what is missing and guesses an order, so ask it both ways.
    one = _parse(plain, missing=1, day_first=False)
    if one != _parse(plain, missing=3, day_first=False):
        raise ValueError
    other = _parse(plain, missing=1, day_first=year.start() > 0)
    if one != other:
        raise UnreadableTime(f'"{clean(written)}" may mean {one.date()} or {other.date()}')
    return one


def _parse(plain: str, *, missing: int, day_first: bool) -> datetime:
    default = datetime(2000 + 4 * missing, missing, missing, tzinfo=UTC).replace(tzinfo=None)
    return parser.parse(plain, default=default, dayfirst=day_first, tzinfos=_zone)


def _zone(name: str | None, offset: int | None) -> tzinfo:
    if offset is None and name:
        # CST is Chicago's time and Beijing's.
        raise UnreadableTime(f'the time zone "{name}" needs its offset')
    return timezone(timedelta(seconds=offset or 0))
