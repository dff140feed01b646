"""The built-in judge on groups that it was not trained on: `python -m benchmarks.judging`.

`BANZ_EMBEDDING_MODEL` chooses the embedder, as it does for a server.
"""

import asyncio
from collections import Counter

from app.config import Config
from app.inference.local import DEFAULT_MODEL, LocalEmbedder
from app.learners import BuiltinLearner
from app.learners.base import Learner
from training.pairs import HELD_OUT, written_groups

_KINDS = {
    "=": "a rewording",
    "+": "a further detail",
    "!": "a contradiction",
    ">": "a change in other words",
    "~": "another fact",
}
_OUTCOMES = ("new", "duplicate", "supplement", "conflict", "sure", "blocked")


async def measure(learner: Learner) -> None:
    counts = {sign: Counter[str]() for sign in _KINDS}
    for (_, memory), *later in written_groups(HELD_OUT):
        for sign, text in later:
            verdict = await learner.judge(text, [memory])
            blocked = await learner.repeats(text, [memory])
            counts[sign].update({verdict.relation: 1, "sure": verdict.sure, "blocked": blocked})
            counts[sign]["pairs"] += 1
    print("| the later text is | pairs |", " | ".join(_OUTCOMES), "|")
    for sign, count in counts.items():
        shares = (f"{count[outcome] / count['pairs']:.0%}" for outcome in _OUTCOMES)
        print(f"| {_KINDS[sign]} | {count['pairs']} |", " | ".join(shares), "|")


def main() -> None:
    config = Config()
    embedder = None
    if config.embeds:
        embedder = LocalEmbedder(
            config.embedding_model or DEFAULT_MODEL, config.cache_dir / "models"
        )
    asyncio.run(measure(BuiltinLearner(embedder, config.cache_dir / "learner")))


if __name__ == "__main__":
    main()
