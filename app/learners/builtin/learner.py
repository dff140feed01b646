"""Small trained models that ship with the package: a tagger reads turns, a judge compares facts."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from app.inference.adapted import adapted_model, loaded_once
from app.inference.embedder import Embedder
from app.learners.base import Fact, Reading, Turn, Verdict
from app.learners.builtin.extraction import Extraction
from app.learners.builtin.judge import Judge
from app.learners.builtin.tagger import TUNED_WEIGHTS, SmallTagger, TunedTagger
from app.locations import default_cache_dir


class BuiltinLearner:
    name = "built-in"

    def __init__(self, embedder: Embedder | None, cache_folder: Path | None = None) -> None:
        """With no embedder, it learns only what the user asks it to remember."""
        self._embedder = embedder
        cache_folder = cache_folder or default_cache_dir() / "learner"
        self._judge = Judge(embedder, cache_folder)
        self._adapted = loaded_once(lambda: adapted_model(TUNED_WEIGHTS, embedder, cache_folder))

    async def prepare(self) -> None:
        """Load the models now; otherwise the first call that needs one does."""
        await self._adapted()
        await self._judge.alignment()

    async def extract(self, turn: Turn) -> list[Fact]:
        return list((await self.read(turn)).facts)

    async def read(self, turn: Turn) -> Reading:
        tagger = TunedTagger(model) if (model := await self._adapted()) else SmallTagger()
        extraction = Extraction(turn, tagger, cued_only=not self._embedder)
        return await asyncio.to_thread(extraction.reading)

    async def judge(self, text: str, neighbours: Sequence[str]) -> Verdict:
        return await self._judge.judge(text, neighbours)

    async def repeats(self, text: str, withheld: Sequence[str]) -> bool:
        return await self._judge.repeats(text, withheld)
