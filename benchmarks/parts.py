"""What each part of the ranking gives: `python -m benchmarks.parts FOLDER`.

The server is started once for each part, with the constant that weighs it set to nothing.
"""

import json
import random
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from app.tuning import Cutoff, Tuning
from benchmarks import report
from benchmarks.live import live_server
from benchmarks.quality import data_argument, load, measure
from testkit.labelled import DataSet, Marks, Memory, Pool, Query, read_sets

_WITHOUT = {
    "literal score": Tuning(literal_weight=0),
    "single Chinese characters": Tuning(character_weight=0),
    "rare identifiers first": Tuning(identifier_bonus=0),
    "long messages in parts": Tuning(most_parts=0),
    "named periods": Tuning(period_gain=0),
    "second hop": Tuning(hop_weight=0),
    "generality in the cut-off": Tuning(memories=Cutoff(generality_weight=0)),
}
_WITHOUT_PIECES = {"long memories in pieces": Tuning(whole_memory_bytes=10**6)}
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


def _marks(sets: Sequence[DataSet], folder: Path, tuning: Tuning) -> list[Marks]:
    with live_server(folder, BANZ_RANKING=json.dumps(asdict(tuning))) as server:
        users = load(server, sets)
        return [measure(one, users[one.name])[0] for one in sets]


def _table(title: str, sets: Sequence[DataSet], parts: dict[str, Tuning], *, reindex: bool) -> None:
    report.heading(title, "part", *(one.name for one in sets))
    with tempfile.TemporaryDirectory() as scratch:
        whole = _marks(sets, Path(scratch, "all"), Tuning())
        for part, tuning in parts.items():
            without = _marks(sets, Path(scratch, part if reindex else "all"), tuning)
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
