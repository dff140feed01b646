"""What a request lets recall and search find: its filters, and the time that it asks about."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from app.schemas.memories import Filters
from app.services.recall.candidates import Condition
from app.text.dates import Period

_LONG_AGO = datetime(1900, 1, 1, tzinfo=UTC)
_ANY_SPAN = "EXISTS (SELECT FROM unnest({}::timestamptz[], {}::timestamptz[]) AS span(since, until)"


def of_request(filters: Filters, *, tagged: bool = True) -> list[Condition]:
    """Passages have no tags, so a tag filter leaves none of them."""
    given = [
        ("r.tags && {}::text[]" if tagged else "{}::text[] IS NULL", filters.tags),
        ("r.metadata @> {}::jsonb", filters.metadata),
        ("r.said_at >= {}", filters.since),
        ("r.said_at <= {}", filters.until),
    ]
    return [Condition(sql, [value], narrows=True) for sql, value in given if value]


def said_during(periods: Sequence[Period], now: datetime, *, or_true: bool = False) -> Condition:
    """With `or_true`, also what was said before and had an end that lay in them or later."""
    starts, ends = zip(*(_span(period, now) for period in periods), strict=True)
    last = "coalesce(r.expires_at, r.said_at)" if or_true else "r.said_at"
    within = f"{_ANY_SPAN} WHERE r.said_at < until AND {last} >= since)"
    return Condition(f"r.said_at < {{}} AND {within}", [max(ends), starts, ends])


@dataclass(frozen=True)
class Expiry:
    """What has ended is left out, unless it was still true at a past time that is asked about."""

    now: datetime
    asked_about: Sequence[tuple[datetime, datetime]]

    @classmethod
    def of(
        cls,
        now: datetime,
        periods: Sequence[Period],
        filters: Filters,
        *,
        whole_past: bool,
        looks_back: bool = False,
    ) -> "Expiry":
        spans = [_span(period, now) for period in periods]
        if looks_back:
            # Of a period that is still running, it asks about the part that is over.
            spans = [(since, min(until, now)) for since, until in spans] or [(_LONG_AGO, now)]
        if filters.until:
            spans.append((filters.since or _LONG_AGO, filters.until))
        if whole_past:
            spans.append((_LONG_AGO, now))
        return cls(now, [(since, until) for since, until in spans if until <= now])

    def rules_out(self, said_at: datetime, expires_at: datetime | None) -> bool:
        if expires_at is None or expires_at > self.now:
            return False
        first = min(said_at, expires_at)
        return not any(first < until and expires_at >= since for since, until in self.asked_about)

    @property
    def condition(self) -> Condition:
        """The opposite of `rules_out`, in SQL."""
        current = "r.expires_at IS NULL OR r.expires_at > {}"
        if not self.asked_about:
            return Condition(current, [self.now])
        then = (
            f"{_ANY_SPAN} WHERE least(r.said_at, r.expires_at) < until AND r.expires_at >= since)"
        )
        return Condition(f"{current} OR {then}", [self.now, *zip(*self.asked_about, strict=True)])


def _span(period: Period, now: datetime) -> tuple[datetime, datetime]:
    """Days are those of whoever asks."""
    since = datetime.combine(period.first, time.min, now.tzinfo)
    return since, datetime.combine(period.last + timedelta(1), time.min, now.tzinfo)
