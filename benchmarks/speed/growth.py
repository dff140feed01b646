"""What a scope's size costs in time and memory."""

import secrets
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from statistics import fmean, median

from benchmarks.live import Client, Server
from benchmarks.quality import wait_for_reranker
from benchmarks.speed.floor import Floor
from benchmarks.speed.stage import Stage, compare, heading, state
from benchmarks.timing import Call, Latency, in_turns, throughput, timed

_MANY, _MOST, _MILLION = 10_000, 100_000, 1_000_000
_IMPORTED = 2_000
_CLIENTS = 16
_STAGES = ("embed", "literal", "vectors", "score")


def measure(stage: Stage) -> None:
    with stage.server("many") as medium, stage.server("most") as large:
        many, most = (
            stage.with_blended(medium, "many", _MANY),
            stage.with_blended(large, "most", _MOST),
        )
        for server in (medium, large):
            server.wait_for_index()
        heading("As a scope grows")
        taken = in_turns({"many": many.recall, "most": most.recall}, stage.queries(320))
        compare("recall at 100,000", taken["most"].median, "at 10,000", taken["many"].median)
        _many_clients(stage, many)
        _saving_and_paging(many, most, list(islice(stage.memories(2), 80)))
        _importing(stage, medium, many)
        _memory(stage, large, most)


def measure_a_million(stage: Stage) -> None:
    with stage.server("million") as server:
        user = stage.with_blended(server, "million", _MILLION)
        server.wait_for_index()
        heading("One million memories in one scope")
        before = _stage_seconds(server)
        queries = stage.queries(120)
        taken = in_turns({"recall": user.recall}, queries)["recall"]
        state("recall, median and p95", f"{taken.median:.0f} ms and {taken.p95:.0f} ms")
        for name, seconds in _stage_seconds(server).items():
            state(f"mean in `{name}`", f"{1000 * (seconds - before[name]) / len(queries):.1f} ms")
        state("resident", f"{server.resident_megabytes():.0f} MB")


def _stage_seconds(server: Server) -> dict[str, float]:
    lines = server.admin.send("GET", "/metrics").decode().splitlines()
    values = dict(line.rsplit(" ", 1) for line in lines)
    return {
        name: float(values.get(f'banz_recall_stage_seconds_sum{{stage="{name}"}}', 0))
        for name in _STAGES
    }


def _many_clients(stage: Stage, user: Client) -> None:
    clients = [Client(user.port, user.token).recall for _ in range(_CLIENTS)]
    rounds = [
        [throughput(some, stage.queries(160)) for some in (clients, clients[:1])] for _ in range(3)
    ]
    together, alone = map(median, zip(*rounds, strict=True))
    compare(f"recalls at 10,000, {_CLIENTS} clients", together, "one", alone, "a second")


def _saving_and_paging(many: Client, most: Client, texts: Sequence[str]) -> None:
    def save(user: Client) -> Call:
        mark = secrets.token_hex(3)
        return lambda text: user.call("POST", "/v1/memories", {"text": f"{text} {mark}"})

    def page(user: Client) -> Call:
        cursor = user.call("GET", "/v1/memories?limit=200")["next_cursor"]
        return lambda _: user.call("GET", f"/v1/memories?limit=50&cursor={cursor}")

    for what, call in (("a page of 50", page), ("saving", save)):
        taken = in_turns({"many": call(many), "most": call(most)}, texts)
        compare(f"{what} at 100,000", taken["most"].median, "at 10,000", taken["many"].median)


def _importing(stage: Stage, server: Server, bystander: Client) -> None:
    texts = list(islice(stage.memories(3), _IMPORTED))
    entries, floor = [{"text": text} for text in texts], Floor(server.admin, stage.embedder, 0)
    bare = [floor.encoding_rate(texts[:500])]
    server.user(secrets.token_hex(4)).import_entries(entries)
    started = time.perf_counter()
    server.wait_for_index()
    rate = len(texts) / (time.perf_counter() - started)
    bare.append(floor.encoding_rate(texts[-500:]))
    compare("imported memories indexed", rate, "the bare encoder", fmean(bare), "a second")

    at_rest = Latency.of([timed(bystander.recall, query) for query in stage.queries(200)])
    importer = server.user(secrets.token_hex(4))
    seconds: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(importer.import_entries, entries)
        while not importing.done() or (len(seconds) < 1_000 and not server.is_indexed()):
            seconds += [timed(bystander.recall, query) for query in stage.queries(20)]
        importing.result()
    busy = Latency.of(seconds)
    compare("recall during an import of 2,000", busy.median, "at rest", at_rest.median)
    compare(f"the slowest of those {len(seconds):,}", busy.longest, "at rest", at_rest.longest)


def _memory(stage: Stage, server: Server, user: Client) -> None:
    for turn in stage.people[0][:20]:
        user.call("POST", "/v1/remember", {"text": turn["user"]})
    state("resident at 100,000 with the learner", f"{server.resident_megabytes():.0f} MB")
    wait_for_reranker(user, *stage.queries(1))
    for query in stage.queries(20):
        user.recall(query, effort="thorough")
    state("with the reranker too", f"{server.resident_megabytes():.0f} MB")
