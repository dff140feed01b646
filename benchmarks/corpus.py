"""Any number of distinct memories and queries, spliced from the texts of labelled data."""

import itertools
import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from app.text.sentences import sentences
from testkit.labelled import DataSet

_HALF_BYTES = 36
_SENTENCE_BYTES = 140

Person = list[dict[str, Any]]
"""One person's turns."""


def memories(sets: Sequence[DataSet], seed: int) -> Iterator[str]:
    """A sentence's worth: the start of one text, the end of another in its pool, and a number."""
    chance = random.Random(seed)
    pools = [[memory.text for memory in pool.memories] for one in sets for pool in one.pools]
    weights = list(itertools.accumulate(map(len, pools)))
    for number in itertools.count():
        (texts,) = chance.choices(pools, cum_weights=weights)
        first, second = (text.encode() for text in chance.choices(texts, k=2))
        spliced = first[:_HALF_BYTES] + b" " + second[-_HALF_BYTES:]
        yield f"{spliced.decode(errors='ignore')} #{seed}{number}"


def queries(sets: Sequence[DataSet]) -> Iterator[str]:
    """All of them, shuffled; then again, numbered."""
    texts = sorted({query.text for one in sets for pool in one.pools for query in pool.queries})
    random.Random(0).shuffle(texts)
    yield from texts
    for number in itertools.count(2):
        yield from (f"({number}) {text}" for text in texts)


def halves(sets: Sequence[DataSet], count: int) -> list[str]:
    """Of memories, for making many more of about their size."""
    texts = [memory.text for one in sets for pool in one.pools for memory in pool.memories]
    cut = [text.encode()[:_HALF_BYTES].decode(errors="ignore") for text in texts]
    return _some(cut, count)


def people(talk: Path) -> list[Person]:
    """Those of the `prefeval` conversations, or where a folder lacks these, its lives."""
    if (file := talk / "conversations" / "prefeval.json").exists():
        return [person["turns"] for person in json.loads(file.read_bytes())["people"]]
    lives = [json.loads(file.read_bytes()) for file in sorted(talk.glob("lives/*.json"))]
    if not lives:
        raise SystemExit(f"{talk} holds neither conversations/prefeval.json nor lives/*.json.")
    return [life["turns"] for life in lives]


def spoken_sentences(speakers: Sequence[Person], count: int) -> list[str]:
    said = [turn[role] for turns in speakers for turn in turns for role in ("user", "assistant")]
    return _some([one.strip() for text in said for one in sentences(text, _SENTENCE_BYTES)], count)


def _some(texts: Sequence[str], count: int) -> list[str]:
    distinct = sorted(set(texts))
    return random.Random(0).sample(distinct, min(count, len(distinct)))
