"""Speed and memory over HTTP: `python -m benchmarks.speed FOLDER`.

Three servers run side by side, so that every ratio is of figures taken in the same minutes.
"""

import secrets
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from statistics import fmean, median

import click

from benchmarks import corpus, report
from benchmarks.floor import Floor
from benchmarks.live import Client, Server, live_server
from benchmarks.quality import data_argument, wait_for_reranker
from benchmarks.timing import Call, Latency, in_turns, throughput, timed
from testkit.labelled import DataSet, read_sets

_FEW, _MANY, _MOST = 1_000, 10_000, 100_000
_CLIENTS = 16


def _filled(server: Server, name: str, texts: Iterator[str], size: int) -> Client:
    user = server.user(name)
    if user.call("GET", "/v1/memories?limit=1")["total"] == 0:
        user.import_entries([{"text": text} for text in islice(texts, size)])
    server.wait_for_index()
    return user


def _compare(what: str, figure: float, against: str, base: float, unit: str = "ms") -> None:
    report.row(
        what, f"{figure:.1f} {unit}", f"{against}, {base:.1f} {unit}", f"{figure / base:.2f}"
    )


def _recall(floor: Floor, users: dict[str, Client], queries: Sequence[str]) -> None:
    taken = in_turns(
        {"floor": floor} | {name: user.recall for name, user in users.items()}, queries
    )
    few, many = taken["few"].median, taken["many"].median
    _compare("recall at 10,000, median", many, "the floor", taken["floor"].median)
    _compare("recall at 10,000, p95", taken["many"].p95, "its median", many)
    _compare("recall at 10,000, median", many, "at 1,000", few)
    _compare("recall at 100,000, median", taken["most"].median, "at 10,000", many)
    _compare("1,000 among 100,000 of another's", taken["among"].median, "alone", few)


def _many_clients(user: Client, queries: Iterator[str]) -> None:
    clients = [Client(user.port, user.token).recall for _ in range(_CLIENTS)]
    rounds = [
        [throughput(some, list(islice(queries, 160))) for some in (clients, clients[:1])]
        for _ in range(5)
    ]
    together, alone = map(median, zip(*rounds, strict=True))
    _compare(f"recalls with {_CLIENTS} clients", together, "with one", alone, "a second")


def _saving_and_paging(many: Client, most: Client, texts: Sequence[str]) -> None:
    def save(user: Client) -> Call:
        mark = secrets.token_hex(3)
        return lambda text: user.call("POST", "/v1/memories", {"text": f"{text} {mark}"})

    def page(user: Client) -> Call:
        cursor = user.call("GET", "/v1/memories?limit=200")["next_cursor"]
        return lambda _: user.call("GET", f"/v1/memories?limit=50&cursor={cursor}")

    for what, call in (("a page of 50", page), ("saving", save)):
        taken = in_turns({"many": call(many), "most": call(most)}, texts)
        _compare(f"{what} at 100,000", taken["most"].median, "at 10,000", taken["many"].median)


def _indexing(server: Server, floor: Floor, texts: Sequence[str]) -> None:
    """The bare encoder runs before and after."""
    bare = [floor.encoding_rate(texts[:1_000])]
    server.user(secrets.token_hex(4)).import_entries([{"text": text} for text in texts])
    started = time.perf_counter()
    server.wait_for_index()
    rate = len(texts) / (time.perf_counter() - started)
    bare.append(floor.encoding_rate(texts[-1_000:]))
    _compare("memories indexed", rate, "the bare encoder", fmean(bare), "a second")


def _during_import(server: Server, user: Client, texts: list[str], queries: Iterator[str]) -> None:
    at_rest = Latency.of([timed(user.recall, query) for query in islice(queries, 300)])
    importer, seconds = server.user(secrets.token_hex(4)), []
    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(importer.import_entries, [{"text": text} for text in texts])
        while not (importing.done() and server.is_indexed()):
            seconds += [timed(user.recall, query) for query in islice(queries, 20)]
        importing.result()
    busy = Latency.of(seconds)
    _compare("recall during an import of 10,000, median", busy.median, "at rest", at_rest.median)
    _compare(f"the slowest of those {len(seconds):,}", busy.longest, "at rest", at_rest.longest)


def _memory(server: Server, user: Client, queries: Iterator[str]) -> None:
    report.row("resident at 100,000", f"{server.resident_megabytes():.0f} MB", "", "")
    wait_for_reranker(user, next(queries))
    for query in islice(queries, 20):
        user.recall(query, effort="thorough")
    report.row("the same with the reranker", f"{server.resident_megabytes():.0f} MB", "", "")


def _run(sets: Sequence[DataSet], folder: Path) -> None:
    with ExitStack() as stack:
        small, medium, large = (
            stack.enter_context(live_server(folder / name)) for name in ("small", "medium", "large")
        )
        users = {
            "few": _filled(small, "few", corpus.memories(sets, 1), _FEW),
            "among": _filled(large, "few", corpus.memories(sets, 1), _FEW),
            "many": _filled(medium, "many", corpus.memories(sets, 2), _MANY),
            "most": _filled(large, "many", corpus.memories(sets, 2), _MOST),
        }
        floor = Floor(medium.admin, _MANY)
        queries, texts = corpus.queries(sets), corpus.memories(sets, 3)
        report.heading("Speed and memory", "what", "figure", "against", "ratio")
        _recall(floor, users, list(islice(queries, 620)))
        _many_clients(users["many"], queries)
        _saving_and_paging(users["many"], users["most"], list(islice(texts, 120)))
        _indexing(small, floor, list(islice(texts, _MANY)))
        _during_import(medium, users["many"], list(islice(texts, _MANY)), queries)
        _memory(large, users["most"], queries)


@click.command()
@data_argument
@click.option(
    "--stores",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the filled stores here, so that the next run starts at once.",
)
def main(data: Path, stores: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _run(read_sets(data), stores or Path(scratch))


if __name__ == "__main__":
    main()
