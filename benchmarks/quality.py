"""Recall quality over HTTP: `python -m benchmarks.quality FOLDER`."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median

import click

from benchmarks import report
from benchmarks.live import Client, Server, live_server
from testkit.labelled import OWN_DATA, DataSet, Marks, read_sets

_MODES: dict[str, dict[str, object]] = {
    "fast": {},
    "uncut": {"min_score": 0},
    "thorough": {"effort": "thorough"},
}

data_argument = click.argument(
    "data", type=click.Path(exists=True, file_okay=False, path_type=Path), default=OWN_DATA
)
part_option = click.option(
    "--part",
    type=click.Choice(["held-out", "tuning"]),
    default="held-out",
    help="Tune on one part, and publish the other without reading its failures.",
)


def load(server: Server, sets: Sequence[DataSet]) -> dict[str, list[Client]]:
    """A user for each pool. What is there already is left as it is."""
    users = {
        one.name: [server.user(f"{one.name}-{number}") for number in range(len(one.pools))]
        for one in sets
    }
    for one in sets:
        for user, pool in zip(users[one.name], one.pools, strict=True):
            user.import_entries([memory.entry() for memory in pool.memories])
    server.wait_for_index()
    return users


def measure(one: DataSet, users: Sequence[Client], **fields: object) -> tuple[Marks, float]:
    """The marks, and the median milliseconds."""
    answers, seconds = [], []
    for user, pool in zip(users, one.pools, strict=True):
        for query in pool.queries:
            started = time.perf_counter()
            answer = user.recall(query.text, max_chars=9500, **fields)
            seconds.append(time.perf_counter() - started)
            answers.append((pool.gold_texts(query), [item["text"] for item in answer["items"]]))
    return Marks.of(answers), 1000 * median(seconds)


def wait_for_reranker(user: Client, query: str) -> None:
    give_up_at = time.monotonic() + 900
    while "not_reranked" in user.recall(query, effort="thorough", min_score=0)["notes"]:
        if time.monotonic() > give_up_at:
            raise click.ClickException("The reranker did not load.")
        time.sleep(1)


@click.command()
@data_argument
@click.option(
    "--mode", "modes", type=click.Choice(list(_MODES)), multiple=True, default=list(_MODES)
)
@click.option("--model", default="", help="Another embedding model, or `none`.")
def main(data: Path, modes: Sequence[str], model: str) -> None:
    sets = read_sets(data)
    with (
        tempfile.TemporaryDirectory() as folder,
        live_server(Path(folder), BANZ_EMBEDDING_MODEL=model) as server,
    ):
        users = load(server, sets)
        for mode in modes:
            if mode == "thorough":
                wait_for_reranker(users[sets[0].name][0], sets[0].pools[0].memories[0].text)
            columns = "set", "recall@10", "nDCG@10", "quiet", "median items", "median ms"
            report.heading(f"Quality, {mode}, model {model or 'default'}", *columns)
            ndcgs = []
            for one in sets:
                marks, milliseconds = measure(one, users[one.name], **_MODES[mode])
                ndcgs.append(marks.ndcg)
                quiet = "" if marks.quiet is None else f"{marks.quiet:.0%}"
                figures = f"{marks.recall:.3f}", f"{marks.ndcg:.3f}", quiet
                report.row(one.name, *figures, f"{marks.median_items:g}", f"{milliseconds:.0f}")
            report.row("mean", "", f"{fmean(ndcgs):.3f}", "", "", "")


if __name__ == "__main__":
    main()
