"""Labelled recall data, and how a ranking is marked against it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

from pydantic import BaseModel

from app.text.normalize import canonical

OWN_DATA = Path(__file__).parents[1] / "benchmarks" / "data"
_PLACES = 10


class Memory(BaseModel):
    id: str
    text: str
    title: str | None = None
    time: str | None = None

    def entry(self) -> dict[str, str]:
        fields = {"text": self.text, "title": self.title, "created_at": self.time}
        return {name: value for name, value in fields.items() if value}


class Query(BaseModel):
    text: str
    gold: list[str]
    """Empty for a message that no memory bears on."""


class Pool(BaseModel):
    """One user's memories."""

    memories: list[Memory]
    queries: list[Query]

    def gold_texts(self, query: Query) -> set[str]:
        """Import gives memories new ids and merges those that are the same, so texts tell."""
        return {canonical(memory.text) for memory in self.memories if memory.id in query.gold}


class DataSet(BaseModel):
    name: str
    pools: list[Pool]


def read_sets(folder: Path) -> list[DataSet]:
    sets = [
        DataSet.model_validate_json(file.read_bytes()) for file in sorted(folder.glob("*.json"))
    ]
    if not sets:
        raise SystemExit(f"{folder} holds no .json data sets.")
    return sets


@dataclass(frozen=True)
class Marks:
    recall: float
    ndcg: float
    quiet: float | None
    median_items: float

    @classmethod
    def of(cls, answers: Sequence[tuple[set[str], list[str]]]) -> "Marks":
        """From each query's gold texts and the texts that it got."""
        on_topic = [(gold, texts) for gold, texts in answers if gold]
        silences = [not texts for gold, texts in answers if not gold]
        hits = [
            (len(gold), [at for at, text in enumerate(texts[:_PLACES]) if canonical(text) in gold])
            for gold, texts in on_topic
        ]
        return cls(
            recall=fmean(len(places) / wanted for wanted, places in hits),
            ndcg=fmean(
                _gain(places) / _gain(range(min(wanted, _PLACES))) for wanted, places in hits
            ),
            quiet=fmean(silences) if silences else None,
            median_items=median(len(texts) for _, texts in on_topic),
        )


def _gain(places: Sequence[int]) -> float:
    return sum(1 / math.log2(place + 2) for place in places)
