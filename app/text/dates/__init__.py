"""Dates in Chinese and English text: in what is said, in what is asked, and in imported files."""

from app.text.dates.calendar import Period
from app.text.dates.endings import ending, temporary_until
from app.text.dates.periods import named_periods
from app.text.dates.relative import absolute_dates
from app.text.dates.timestamps import UnreadableTime, read_time

__all__ = [
    "Period",
    "UnreadableTime",
    "absolute_dates",
    "ending",
    "named_periods",
    "read_time",
    "temporary_until",
]
