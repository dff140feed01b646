"""What each part of the ranking gives: `python -m benchmarks.parts FOLDER`.

The server is started once for each part, with the constant that weighs it set to nothing.
"""

import random
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks import report
from benchmarks.live import live_server
from benchmarks.quality import data_argument, load, measure
from testkit.labelled import DataSet, Marks, Memory, Pool, Query, read_sets

_WITHOUT = {
    "literal score": "app.services.recall.scoring.LITERAL_WEIGHT = 0",
    "single Chinese characters": "app.services.literal.matching.CHARACTER_WEIGHT = 0",
    "rare identifiers first": "app.services.recall.scoring.IDENTIFIER_BONUS = 0",
    "long messages in parts": "app.search.query.MOST_PARTS = 0",
    "named periods": "app.services.recall.scoring.PERIOD_GAIN = 0",
    "second hop": "app.services.recall.scoring.HOP_WEIGHT = 0",
    "generality in the cut-off": "app.services.recall.cutoff.GENERALITY_WEIGHT = 0",
}
_WITHOUT_PIECES = {"long memories in pieces": "app.search.pieces.WHOLE_BYTES = 10**6"}
_JOINED = 10


def _joined(one: DataSet) -> DataSet:
    """Long memories, made of ten short ones each from the set's first pool."""
    pool = one.pools[0]
    shuffled = random.Random(0).sample(pool.memories, len(pool.memories))
    groups = [shuffled[start : start + _JOINED] for start in range(0, len(shuffled), _JOINED)]
    homes = {memory.id: group[0].id for group in groups for memory in group}
    memories = [Memory(id=group[0].id, text=" ".join(m.text for m in group)) for group in groups]
    queries = [Query(text=q.text, gold=[homes[gold] for gold in q.gold]) for q in pool.queries]
    return DataSet(name=one.name, pools=[Pool(memories=memories, queries=queries)])


def _marks(sets: Sequence[DataSet], folder: Path, assignment: str | None) -> list[Marks]:
    change = f"import {assignment.rpartition('.')[0]}; {assignment}; " if assignment else ""
    command = [sys.executable, "-c", f"{change}from app.cli.main import main; main()"]
    with live_server(folder, command) as server:
        users = load(server, sets)
        return [measure(one, users[one.name])[0] for one in sets]


def _table(title: str, sets: Sequence[DataSet], parts: dict[str, str], *, reindex: bool) -> None:
    report.heading(title, "part", *(one.name for one in sets))
    with tempfile.TemporaryDirectory() as scratch:
        whole = _marks(sets, Path(scratch, "all"), None)
        for part, assignment in parts.items():
            without = _marks(sets, Path(scratch, part if reindex else "all"), assignment)
            gains = [a.ndcg - b.ndcg for a, b in zip(whole, without, strict=True)]
            report.row(part, *(f"{gain:+.3f}" for gain in gains))


@click.command()
@data_argument
def main(data: Path) -> None:
    sets = read_sets(data)
    _table("What each part adds to nDCG@10", sets, _WITHOUT, reindex=False)
    _table("With long memories", [_joined(one) for one in sets], _WITHOUT_PIECES, reindex=True)


if __name__ == "__main__":
    main()
