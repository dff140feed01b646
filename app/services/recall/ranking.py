"""Ranking memories or passages for a query, by meaning and by words together."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Generic

from app import metrics, precedence
from app.db.tables import CollectionState
from app.inference.errors import ModelError
from app.schemas.recall import RecallNote
from app.search.query import Query, read_query
from app.search.vector_index import IndexUnavailable
from app.services import literal
from app.services.recall.candidates import Candidate, Pool
from app.services.recall.cutoff import relevant
from app.services.recall.meaning import Meaning
from app.services.recall.scoring import weigh_evidence
from app.services.runtime import Runtime
from app.text.block import strip_block
from app.text.dates import Period
from app.text.secrets import scrub
from app.tuning import Cutoff, Tuning

PATIENCE_SECONDS = 1.5
INLINE_CHARS = 2_000


@dataclass(slots=True, eq=False)
class Scored(Generic[Candidate]):
    found: Candidate
    score: float
    relevant: bool = True
    """It passes the default cut-off."""
    similarity: float | None = None
    literal_score: float = 0
    matched_terms: list[str] = field(default_factory=list)
    asked: str = ""
    piece: int = 0
    """The part of the query and the piece of the memory that match best."""


@dataclass
class Ranking(Generic[Candidate]):
    scored: list[Scored[Candidate]]
    notes: list[RecallNote] = field(default_factory=list)


class ReadQuery:
    """A message, read, with its vectors on their way."""

    def __init__(self, runtime: Runtime, text: str, query: Query) -> None:
        self.text, self.query = text, query
        self.meaning = asyncio.ensure_future(self._embed(runtime))

    @classmethod
    async def of(cls, runtime: Runtime, text: str) -> "ReadQuery":
        tuning, is_long = runtime.config.ranking, len(text) > INLINE_CHARS
        query = await asyncio.to_thread(_read, text, tuning) if is_long else _read(text, tuning)
        read = cls(runtime, text, query)
        await asyncio.sleep(0)  # The model takes longest, so it starts first.
        return read

    async def _embed(self, runtime: Runtime) -> Meaning | None:
        embedding, tuning = runtime.embedding, runtime.config.ranking
        if not (embedding.embedder and embedding.calibration and self.query.whole.text):
            return None
        try:
            with metrics.stage("embed"):
                return await Meaning.of(
                    self.query, embedding.embedder, embedding.calibration, tuning
                )
        except ModelError as error:
            metrics.count_model_error("recall", error)
            return None


class Ranker:
    """Of one query, which is embedded once while the database does its part."""

    def __init__(self, runtime: Runtime, read: ReadQuery, patience_seconds: float) -> None:
        self.query = query = read.query
        parts = [part.terms for part in query.parts]
        self.terms = literal.QueryTerms(query.whole.terms, parts, runtime.config.ranking)
        self.periods: list[Period] = []
        """Those that the query names, which depend on the asker's calendar day."""
        self._runtime, self._patience, self._meaning = runtime, patience_seconds, read.meaning
        self._give_up_at = asyncio.get_running_loop().time() + patience_seconds

    @classmethod
    @asynccontextmanager
    async def of(
        cls, runtime: Runtime, asked: str | ReadQuery, patience_seconds: float = PATIENCE_SECONDS
    ) -> AsyncIterator["Ranker"]:
        read = await ReadQuery.of(runtime, asked) if isinstance(asked, str) else asked
        ranker = cls(runtime, read, patience_seconds)
        giving_up = asyncio.get_running_loop().call_at(ranker._give_up_at, ranker._stop_waiting)
        try:
            with precedence.recalling():
                yield ranker
        finally:
            giving_up.cancel()
            read.meaning.cancel()

    @property
    def meaning(self) -> Meaning | None:
        """None unless the query was embedded in time."""
        is_there = self._meaning.done() and not self._meaning.cancelled()
        return self._meaning.result() if is_there else None

    def patience(self) -> asyncio.Timeout:
        """For a call to the model or the vector index, which recall can do without."""
        left = self._give_up_at - asyncio.get_running_loop().time()
        return asyncio.timeout(max(left, self._patience / 4))

    async def rank(
        self,
        pool: Pool[Candidate],
        limit: int,
        cutoff: Cutoff,
        known: Sequence[Candidate] = (),
        held_already: int = 0,
    ) -> Ranking[Candidate]:
        """Best first. `known` are weighed too, in place of what the pool holds of them."""
        query, tuning = self.query, self._runtime.config.ranking
        if not query.whole.text or not pool.holder_ids:
            return Ranking([])
        limit = limit * (tuning.wider_for_a_period if self.periods else 1) + held_already
        with metrics.stage("literal"):
            await pool.narrow()
            unposted = {key for one in known for key in literal.unpack_terms(one.terms)}
            counted = pool.counted or await self.terms.counted(self._runtime.db, pool.holder_ids)
            words = self.terms.weighed(counted, unposted)
            by_words = await pool.by_words(words, limit)
        found = list({one.number: one for one in (*by_words, *known)}.values())

        meaning, notes = None, [RecallNote.LITERAL_ONLY]
        if not self._meaning.done():
            await asyncio.wait([self._meaning])
        if (embedded := self.meaning) and pool.collection:
            with suppress(TimeoutError, IndexUnavailable), metrics.stage("vectors"):
                async with self.patience():
                    found = await pool.nearest(embedded.searched, limit, found)
                is_active = pool.collection.state is CollectionState.ACTIVE
                meaning, notes = embedded, [] if is_active else [RecallNote.INDEX_BUILDING]
        with metrics.stage("score"):
            scored = self._score(words, meaning, found, cutoff, held_already) if found else []
        return Ranking(sorted(scored, key=lambda one: -one.score), notes)

    def _stop_waiting(self) -> None:
        if self._meaning.cancel():
            metrics.count_model_error("recall", TimeoutError())

    def _score(
        self,
        words: literal.WeightedQuery,
        meaning: Meaning | None,
        found: list[Candidate],
        cutoff: Cutoff,
        held_already: int,
    ) -> list[Scored[Candidate]]:
        evidence = weigh_evidence(self.query, self.periods, words, meaning, found)
        passes = relevant(self.query, evidence, words, meaning, cutoff, held_already)
        scores = evidence.scores.clip(0).tolist()
        similarity, by_words = evidence.similarity[0].tolist(), evidence.literal[0].tolist()
        asked = [self.query.embedded[0], *(part.text for part in self.query.parts)]
        return [
            Scored(
                found=candidate,
                score=scores[at],
                relevant=passes[at],
                similarity=similarity[at] if meaning and candidate.vectors else None,
                literal_score=by_words[at],
                matched_terms=sorted(words.terms[key] for key in evidence.matched[at]),
                asked=asked[evidence.best_row[at]],
                piece=evidence.best_piece[at],
            )
            for at, candidate in enumerate(found)
        ]


def _read(text: str, tuning: Tuning) -> Query:
    return read_query(scrub(strip_block(text)).strip(), tuning)
