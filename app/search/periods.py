"""How near a day is to the periods that a query names."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from app.inference.embedder import Vectors
from app.text.dates import Period

# People tell of things some days after they happen, and seldom before.
_DAYS_LATE, _DAYS_EARLY = 7, 1


def closeness(periods: Sequence[Period], days: Sequence[date]) -> Vectors:
    """For each day: a period's weight inside it, fading to 0 outside."""
    first, last, weight = np.array(
        [(period.first.toordinal(), period.last.toordinal(), period.weight) for period in periods]
    ).T
    when = np.array([[day.toordinal()] for day in days])
    distance = np.maximum((first - when) / _DAYS_EARLY, (when - last) / _DAYS_LATE).clip(0)
    return np.asarray((weight * np.exp(-distance)).max(axis=1), np.float32)
