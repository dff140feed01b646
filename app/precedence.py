"""Someone waits for a recall and nobody for background work, so that work pauses between steps.

It keeps a fixed share of the clock, so that no stream of recalls can starve it. The state is the
process's, as the cores and the interpreter are.
"""

import asyncio
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

_PERIOD_SECONDS = 0.2
_KEPT_SECONDS = 0.04
# A client that sends one recall after another is back within this.
_LINGER_SECONDS = 0.003
_LATELY_SECONDS = 1

_in_background = ContextVar("in_background", default=False)
_for_recall = ContextVar("for_recall", default=False)
_all_cores_but_one = threading.Semaphore(max(1, (os.cpu_count() or 1) - 1))


class _Recalls:
    under_way = 0
    last_ended_at = float("-inf")

    def within(self, seconds: float) -> bool:
        return self.under_way > 0 or time.monotonic() - self.last_ended_at < seconds


_recalls = _Recalls()


@contextmanager
def recalling() -> Iterator[None]:
    _recalls.under_way += 1
    try:
        yield
    finally:
        _recalls.last_ended_at = time.monotonic()
        _recalls.under_way -= 1


def mark_as_background() -> None:
    """This task, and those that it starts."""
    _in_background.set(True)


def mark_as_recalls() -> None:
    """This thread: recalls wait for its model calls."""
    _for_recall.set(True)


async def give_way() -> None:
    """In a background task, waits until it may take its next step."""
    while _in_background.get() and _must_pause():  # noqa: ASYNC110  The clock ends it too.
        await asyncio.sleep(_LINGER_SECONDS)


def may_delay_a_recall() -> bool:
    """Whether this thread works for something else, while recalls are coming in."""
    return not _for_recall.get() and _recalls.within(_LATELY_SECONDS)


@contextmanager
def spare_core() -> Iterator[None]:
    """Around a model call. It cannot be paused, so where recalls come it leaves them a core."""
    with _all_cores_but_one if may_delay_a_recall() else nullcontext():
        while not _for_recall.get() and _must_pause():
            time.sleep(_LINGER_SECONDS)
        yield


def _must_pause() -> bool:
    return _recalls.within(_LINGER_SECONDS) and time.monotonic() % _PERIOD_SECONDS > _KEPT_SECONDS
