"""Names of days and months, and steps through the calendar. Weeks start on Monday."""

import calendar
from datetime import date, timedelta

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
CHINESE_WEEKDAYS = {**{name: day for day, name in enumerate("一二三四五六日")}, "天": 6}
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)


def weekday_of(today: date, weeks_ahead: int, weekday: int) -> date:
    return today + timedelta(days=7 * weeks_ahead + weekday - today.weekday())


def months_from(today: date, months: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + months, 12)
    return date(year, month + 1, min(today.day, calendar.monthrange(year, month + 1)[1]))
