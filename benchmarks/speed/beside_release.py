"""Recall and learning, taking turns with release 0.1.0."""

import secrets
import time
from collections.abc import Sequence
from itertools import cycle, islice
from statistics import fmean

from benchmarks.corpus import Person
from benchmarks.live import Client, Server
from benchmarks.speed.floor import Floor
from benchmarks.speed.stage import Stage, compare, heading, state
from benchmarks.timing import Latency, in_turns, timed

_MEMORIES, _PASSAGES, _QUERIES = 5_000, 20_000, 620
_ROUNDS, _PEOPLE_AT_ONCE = 2, 4
_RECALLS_A_ROUND = 100
_PAUSE_SECONDS = 0.05


def measure(stage: Stage) -> None:
    with stage.release() as old, stage.server("plain") as new, stage.server("quoting") as quoting:
        users = {
            name: stage.with_imported(server, _MEMORIES)
            for name, server in (("release", old), ("plain", new), ("quoting", quoting))
        }
        stage.add_passages(users["quoting"], "quoting", _PASSAGES)
        for server in (old, new, quoting):
            server.wait_for_index()
        heading("Beside release 0.1.0")
        _recall(stage, Floor(new.admin, stage.embedder, _MEMORIES), users)
        _learning(stage, {"release": old, "now": new})
        for pause, manner in ((0, "back to back"), (_PAUSE_SECONDS, "50 ms apart")):
            _recall_while_learning(stage, new, users["plain"], pause, manner)


def _recall(stage: Stage, floor: Floor, users: dict[str, Client]) -> None:
    calls = {"floor": floor} | {name: user.recall for name, user in users.items()}
    taken = in_turns(calls, stage.queries(_QUERIES))
    plain, release = taken["plain"], taken["release"]
    compare("recall at 5,000 memories, median", plain.median, "the release", release.median)
    compare("the same", plain.median, "the floor", taken["floor"].median)
    compare("its p95", plain.p95, "the release's", release.p95)
    compare("with 20,000 passages too", taken["quoting"].median, "without", plain.median)
    quoted = [bool(users["quoting"].recall(query)["excerpts"]) for query in stage.queries(100)]
    state("of those, recalls that quote a passage", f"{fmean(quoted):.0%}")


def _learning(stage: Stage, servers: dict[str, Server]) -> None:
    """From handing over the first turn until all are learned and indexed."""
    people, seconds, turns = cycle(stage.people), dict.fromkeys(servers, 0.0), 0
    for server in servers.values():
        _wait_until_learned(_hand_over(server, [stage.people[-1][:5]]))
    for _ in range(_ROUNDS):
        some = list(islice(people, _PEOPLE_AT_ONCE))
        turns += sum(map(len, some))
        for name, server in servers.items():
            started = time.perf_counter()
            _wait_until_learned(_hand_over(server, some))
            seconds[name] += time.perf_counter() - started
    now, then = turns / seconds["now"], turns / seconds["release"]
    compare(f"learning {turns} turns", now, "the release", then, "a second")


def _recall_while_learning(
    stage: Stage, server: Server, user: Client, pause: float, manner: str
) -> None:
    """Rest and a backlog alternate. Only recalls that end while turns still wait are counted."""

    def recalls(count: int) -> list[float]:
        seconds = []
        for query in stage.queries(count):
            time.sleep(pause)
            seconds.append(timed(user.recall, query))
        return seconds

    at_rest: list[float] = []
    busy: list[float] = []
    people, learned, elapsed = cycle(stage.people), 0, 0.0
    for _ in range(_ROUNDS):
        at_rest += recalls(_RECALLS_A_ROUND)
        learners = _hand_over(server, list(islice(people, _PEOPLE_AT_ONCE)))
        waiting, started = _waiting(learners), time.perf_counter()
        for _ in range(_RECALLS_A_ROUND // 10):
            some = recalls(10 if pause else 40)
            if not _waiting(learners):
                break
            busy += some
        learned += waiting - _waiting(learners)
        elapsed += time.perf_counter() - started
        _wait_until_learned(learners)
    during, rest = Latency.of(busy), Latency.of(at_rest)
    compare(f"recalls {manner} during a backlog, median", during.median, "at rest", rest.median)
    compare("their p95", during.p95, "at rest", rest.p95)
    state("turns learned meanwhile", f"{learned / elapsed:.1f} a second")


def _hand_over(server: Server, people: Sequence[Person]) -> list[Client]:
    users = [server.user(secrets.token_hex(6)) for _ in people]
    for user, turns in zip(users, people, strict=True):
        for number, turn in enumerate(turns):
            said = [{"role": r, "text": turn[r]} for r in ("user", "assistant") if turn[r]]
            where = {"session_id": turn["session"], "turn_id": str(number)}
            user.call("POST", "/v1/turns", where | {"messages": said})
    return users


def _waiting(users: Sequence[Client]) -> int:
    statuses = [user.call("GET", "/v1/status") for user in users]
    if any(status["jobs_failed"] for status in statuses):
        raise RuntimeError("A turn could not be learned; see the server's log.")
    return sum(status["turns_waiting"] for status in statuses)


def _wait_until_learned(users: Sequence[Client]) -> None:
    for user in users:
        while _waiting([user]) or user.call("GET", "/v1/status")["index"]["pending"]:
            time.sleep(0.2)
