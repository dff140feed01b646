"""A limit on the whole of some work. httpx limits only each step, and name look-ups not at all."""

import queue
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from app.device.errors import TimedOut

Result = TypeVar("Result")


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def run(self, work: Callable[[], Result]) -> Result:
        """Late work is left behind in a thread that does not keep the process alive."""
        outcomes: queue.SimpleQueue[tuple[Result] | Exception] = queue.SimpleQueue()

        def attempt() -> None:
            try:
                outcomes.put((work(),))
            except Exception as error:
                outcomes.put(error)

        threading.Thread(target=attempt, daemon=True).start()
        try:
            outcome = outcomes.get(timeout=self.left)
        except queue.Empty:
            raise TimedOut(f"Gave up on the server after {self.seconds:.3g} seconds.") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome[0]
