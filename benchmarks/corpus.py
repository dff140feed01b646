"""Any number of distinct memories and queries, spliced from the texts of labelled data."""

import itertools
import random
from collections.abc import Iterator, Sequence

from testkit.labelled import DataSet

_HALF_BYTES = 36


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
