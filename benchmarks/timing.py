"""Timing calls so that their ratios stay fair on a machine that does other things too."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

Call = Callable[[str], object]

_TURN = 20


class Latency(NamedTuple):
    """In milliseconds."""

    median: float
    p95: float
    longest: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Latency":
        return cls(*(1000 * np.percentile(seconds, [50, 95, 100])).tolist())


def timed(call: Call, text: str) -> float:
    started = time.perf_counter()
    call(text)
    return time.perf_counter() - started


def in_turns(calls: Mapping[str, Call], texts: Sequence[str]) -> dict[str, Latency]:
    """Each call gets every text once, a few at a time. The first turn only warms up."""
    seconds: dict[str, list[float]] = {name: [] for name in calls}
    for start in range(0, len(texts), _TURN):
        for name, call in calls.items():
            seconds[name] += [timed(call, text) for text in texts[start : start + _TURN]]
    return {name: Latency.of(taken[_TURN:]) for name, taken in seconds.items()}


def throughput(clients: Sequence[Call], texts: Sequence[str]) -> float:
    """Calls a second, with the texts shared out among clients that work at once."""

    def work(number: int) -> None:
        for text in texts[number :: len(clients)]:
            clients[number](text)

    started = time.perf_counter()
    with ThreadPoolExecutor(len(clients)) as pool:
        list(pool.map(work, range(len(clients))))
    return len(texts) / (time.perf_counter() - started)
