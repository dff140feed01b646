"""Times as this computer's user means them."""

from contextlib import suppress
from datetime import UTC, date, datetime, time

from app.device.errors import DeviceError
from app.text.normalize import fold


def local_now() -> str:
    """With this computer's offset, from which the server works out "tomorrow"."""
    return datetime.now(UTC).astimezone().isoformat()


def moment(written: str, *, end: bool = False) -> str:
    """For the API. A day, month or year stands for its first moment, or with `end` its last."""
    written = written.strip()
    with suppress(ValueError, OverflowError):
        if ":" in written:
            return datetime.fromisoformat(written.upper()).astimezone().isoformat()
        if days := _days(written):
            edge = datetime.combine(days[end], time.max if end else time.min)
            return edge.astimezone().isoformat()
    raise DeviceError(
        f"“{written[:60]}” does not name one time."
        " Write 2026-03-10, 2026-03-10T09:30, 10 March 2026, yesterday or last week."
    )


def _days(written: str) -> tuple[date, date] | None:
    """The first and the last."""
    with suppress(ValueError):
        return date.fromisoformat(written), date.fromisoformat(written)
    # Hooks import this module, and need none of those patterns.
    from app.text.dates import named_periods

    periods = named_periods(fold(written), datetime.now(UTC).astimezone().date())
    # "Two days before yesterday" must not pass for yesterday.
    whole = len(periods) == 1 and periods[0].words.strip() == fold(written)
    return (periods[0].first, periods[0].last) if whole else None
