"""Make relative dates absolute, so that a memory is still true when it is read later."""

from datetime import datetime

from app.text.dates import chinese, english


def absolute_dates(text: str, said_at: datetime) -> str:
    """`text` with "tomorrow", "下周三" and the like as ISO dates, by `said_at`'s own calendar."""
    today = said_at.date()
    try:
        return chinese.resolve(english.resolve(text, today), today)
    except (OverflowError, ValueError):  # the date would lie outside the calendar
        return text
