"""Rules find the user's statements; two small heads on the active embedder judge them."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from app.inference.adapted import adapted_model
from app.inference.embedder import Embedder
from app.learners.base import Fact, Reading, Turn, Verdict
from app.learners.builtin.extraction import Extraction
from app.learners.builtin.hashing import SpellingEmbedder
from app.learners.builtin.heads import Heads, embed_each, heads_for
from app.learners.builtin.judging import passage_for, says_again, verdict
from app.learners.builtin.pair_features import texts_to_embed
from app.learners.builtin.relation_head import Odds
from app.learners.builtin.sentence_head import bare
from app.learners.builtin.tagger import TUNED_WEIGHTS, SmallTagger, Tagger, TunedTagger
from app.learners.language.comparing import index_of_same
from app.locations import default_cache_dir


class BuiltinLearner:
    name = "built-in"

    def __init__(self, embedder: Embedder | None, cache_folder: Path | None = None) -> None:
        """With no embedder, it learns only what the user asks it to remember."""
        self._explicit_only = embedder is None
        self._embedder = embedder or SpellingEmbedder()
        self._cache_folder = cache_folder
        self._heads: Heads | None = None
        self._fitting = asyncio.Lock()
        self._tagger: Tagger | None = None
        self._loading = asyncio.Lock()

    async def prepare(self) -> Heads:
        """Fit or load the heads now; otherwise the first call that needs them does."""
        async with self._fitting:
            if self._heads is None:
                self._heads = await heads_for(self._embedder, self._cache_folder)
            return self._heads

    async def extract(self, turn: Turn) -> list[Fact]:
        return list((await self.read(turn)).facts)

    async def read(self, turn: Turn) -> Reading:
        extraction = Extraction(turn, await self._load_tagger(), cued_only=self._explicit_only)
        return await asyncio.to_thread(extraction.reading)

    async def _load_tagger(self) -> Tagger:
        async with self._loading:
            if self._tagger is None:
                cache = self._cache_folder or default_cache_dir() / "learner"
                model = None
                if not self._explicit_only:
                    model = await asyncio.to_thread(
                        adapted_model, TUNED_WEIGHTS, self._embedder, cache
                    )
                self._tagger = TunedTagger(model) if model else SmallTagger()
            return self._tagger

    async def judge(self, text: str, neighbours: Sequence[str]) -> Verdict:
        if not neighbours:
            return Verdict("new")
        if (same := index_of_same(text, neighbours)) is not None:
            return Verdict("duplicate", same)
        passages, odds = await self._compare(text, neighbours)
        return await asyncio.to_thread(verdict, text, neighbours, passages, odds)

    async def repeats(self, text: str, withheld: Sequence[str]) -> bool:
        if not withheld:
            return False
        if index_of_same(text, withheld) is not None:
            return True
        passages, odds = await self._compare(text, withheld)
        return any(says_again(old, text, each) for old, each in zip(passages, odds, strict=True))

    async def _compare(self, text: str, memories: Sequence[str]) -> tuple[list[str], list[Odds]]:
        heads = await self.prepare()

        def read() -> tuple[list[str], list[tuple[str, str]], list[str]]:
            passages = [passage_for(text, memory) for memory in memories]
            pairs = [(bare(passage) or passage, bare(text) or text) for passage in passages]
            parts = [part for pair in pairs for each in pair for part in texts_to_embed(each)]
            return passages, pairs, parts

        passages, pairs, parts = await asyncio.to_thread(read)
        vectors = await embed_each(self._embedder, parts)
        return passages, await asyncio.to_thread(heads.relations.odds, pairs, vectors)
