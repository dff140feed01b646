"""From a task's message to the block for its prompt."""

import asyncio
import math
from collections.abc import Awaitable
from dataclasses import dataclass, field
from typing import TypeVar
from uuid import UUID

from app import metrics
from app.db.tables import now
from app.schemas import recall as schemas
from app.schemas.recall import RecallNote, RecallReason, RecallStatus
from app.schemas.settings import ReviewMode
from app.search.terms import written_forms
from app.services.access import Caller, with_named_topics
from app.services.index import collections
from app.services.recall import excerpts, filters, memories, profile
from app.services.recall.block import Block
from app.services.recall.candidates import (
    Candidate,
    Condition,
    MemoryCandidate,
    PassageCandidate,
    Pool,
)
from app.services.recall.excerpts import Passages, ScoredPassage
from app.services.recall.filters import Expiry
from app.services.recall.memories import Memories
from app.services.recall.overview import Overview
from app.services.recall.ranking import PATIENCE_SECONDS, Ranker, ReadQuery, Scored
from app.services.recall.thorough import rerank
from app.services.runtime import Runtime
from app.vocabulary import Effort

First = TypeVar("First")
Second = TypeVar("Second")

_RERANKING_SECONDS = 20
_MOST_HELD_ALREADY = 100
_MOST_OF_A_PERIOD = 20


async def recall(
    runtime: Runtime, caller: Caller, asked: schemas.RecallRequest, read: ReadQuery | None = None
) -> schemas.Recall:
    """`read` is the message, if reading it had a head start."""
    caller = await with_named_topics(runtime.db, caller, asked.scope_id, asked.memory_ids)
    run = _Recall(runtime, caller, asked, *_scopes_to_read(caller, asked.scope_id))
    return await run.answer(read if read and read.text == asked.query else None)


async def explain(
    runtime: Runtime, caller: Caller, asked: schemas.RecallToolRequest
) -> schemas.RecallExplanation:
    """Of the personal scope, and whether or not injection is on."""
    notes = [] if caller.settings.inject else [RecallNote.INJECTION_OFF]
    request = schemas.RecallRequest(**asked.model_dump())
    run = _Recall(runtime, caller, request, [caller.access.personal_id], notes)
    answer = await run.answer()
    taken = {item.id: item for item in answer.items}
    reasons = {skipped.id: skipped.reason for skipped in answer.skipped}
    as_written = written_forms(asked.query)
    explained = []
    for one in run.weighed:
        left = run.block.describe(
            one.found, one.score, reasons.get(one.found.id, RecallReason.BELOW_CUTOFF)
        )
        explained.append(
            schemas.ExplainedMemory(
                **dict(taken.get(one.found.id, left)) | {"score": one.score},
                taken=one.found.id in taken,
                similarity=one.similarity,
                literal_score=one.literal_score,
                matched_terms=one.matched_terms,
                matched_words=list(dict.fromkeys(as_written.get(t, t) for t in one.matched_terms)),
            )
        )
    return schemas.RecallExplanation(**dict(answer), candidates=explained)


async def get_profile(
    runtime: Runtime, caller: Caller, asked: schemas.ProfileQuery
) -> schemas.Profile:
    """Dates are in UTC and pending changes are left out, so that only a memory can change it."""
    caller = await with_named_topics(runtime.db, caller, asked.scope_id)
    scope_ids, notes = _scopes_to_read(caller, asked.scope_id)
    block = Block(caller.access, asked.max_chars or caller.settings.max_inject_chars, now())
    conditions = [*filters.of_request(asked), Expiry(block.now, []).condition]
    pool = Pool(runtime, None, MemoryCandidate, scope_ids, conditions)
    block.pin(await profile.pinned(pool))
    if not asked.pinned_only:
        await _tell_about_the_person(block, pool)
    return schemas.Profile(
        prompt=block.prompt,
        items=block.items,
        skipped=list(block.skipped.values()),
        notes=notes,
        max_chars=block.max_chars,
    )


def _scopes_to_read(caller: Caller, scope_id: UUID | None) -> tuple[list[UUID], list[RecallNote]]:
    """Narrowest first."""
    personal = [caller.access.personal.id] if caller.access.personal else []
    shared = caller.access.lineage_ids(scope_id) if scope_id else []
    notes = []
    if not caller.settings.recall_shared:
        shared, notes = [], [RecallNote.SHARED_NOT_RECALLED]
    if not caller.settings.inject:
        return [], [*notes, RecallNote.INJECTION_OFF]
    return list(dict.fromkeys([*shared, *personal])), notes


async def _tell_about_the_person(block: Block, pool: Memories) -> None:
    if (personal := block.access.personal) and personal.id in pool.holder_ids:
        for memory in await profile.about_the_person(pool, personal.id):
            block.offer(memory, 1.0, RecallReason.SIMILAR_MEANING)


@dataclass
class _Recall:
    """One request. Hand-picked memories come first, then pinned ones, the best, and excerpts."""

    runtime: Runtime
    caller: Caller
    asked: schemas.RecallRequest
    scope_ids: list[UUID]
    notes: list[RecallNote]
    weighed: list[Scored[MemoryCandidate]] = field(default_factory=list)

    def __post_init__(self) -> None:
        settings, asked = self.caller.settings, self.asked
        self._seconds = min(settings.recall_timeout_seconds, (asked.timeout_ms or math.inf) / 1000)
        self._ends_at = asyncio.get_running_loop().time() + self._seconds
        self._tuning = self.runtime.config.ranking
        self.block = self._empty_block()

    async def answer(self, read: ReadQuery | None = None) -> schemas.Recall:
        status, deadline = RecallStatus.OK, asyncio.timeout_at(self._ends_at)
        patience = min(PATIENCE_SECONDS, self._seconds / 2)
        try:
            async with (
                deadline,
                Ranker.of(self.runtime, read or self.asked.query, patience) as ranker,
            ):
                await self._fill(ranker)
        except TimeoutError:
            if not deadline.expired():
                raise
            metrics.recall_timeouts.inc()
            status, self.block, self.weighed = RecallStatus.TIMED_OUT, self._empty_block(), []
        return schemas.Recall(
            status=status,
            prompt=self.block.prompt,
            items=self.block.items,
            excerpts=self.block.excerpts,
            skipped=list(self.block.skipped.values()),
            notes=self.notes,
            max_chars=self.block.max_chars,
        )

    def _empty_block(self) -> Block:
        max_chars = self.asked.max_chars or self.caller.settings.max_inject_chars
        return Block(self.caller.access, max_chars, now(), set(self.asked.exclude_ids))

    async def _fill(self, ranker: Ranker) -> None:
        runtime, caller, asked, block = self.runtime, self.caller, self.asked, self.block
        overview = await Overview.of(runtime.db, caller, self.scope_ids, ranker.terms)
        transcripts = overview.transcripts
        block.now = transcripts.now(asked.asked_at)
        ranker.periods = ranker.query.periods(block.now.date())
        expiry = Expiry.of(
            block.now,
            ranker.periods,
            asked,
            whole_past=asked.include_expired,
            looks_back=ranker.query.looks_back,
        )
        pool, passages = await self._pools(overview, expiry)

        if overview.has_pending_changes and caller.settings.review_mode is ReviewMode.AUTO:
            block.pending = await memories.pending_changes(pool, caller.user_id, asked.metadata)
        await self._add_hand_picked()
        if overview.has_pins and asked.include_pinned:
            block.pin(await profile.pinned(pool))
        if ranker.query.wants_the_profile:
            return await _tell_about_the_person(block, pool)

        found, quoted = await self._said_then(ranker, pool, passages)
        if not (found or quoted):
            best = self._best_memories(ranker, pool)
            if passages.holder_ids:
                found, quoted = await _both(best, self._best_passages(ranker, passages))
            else:
                found = await best
        self.weighed = found
        for one in filter(self._passes, found):
            by_words = one.similarity is None or one.literal_score >= 0.5
            reason = RecallReason.MATCHING_WORDS if by_words else RecallReason.SIMILAR_MEANING
            block.offer(one.found, one.score, reason)
        if ranker.query.leans_on_the_profile:
            await _tell_about_the_person(block, pool)
        if quoted := list(filter(self._passes, quoted)):
            withheld = []
            if overview.withholds:
                withheld = await excerpts.withheld_in(ranker, passages, transcripts.scope_ids)
            self._quote(await excerpts.quotable(passages, quoted, withheld, expiry, ranker.meaning))
        return None

    async def _pools(self, overview: Overview, expiry: Expiry) -> tuple[Memories, Passages]:
        runtime, asked = self.runtime, self.asked
        of_memories = [*filters.of_request(asked), expiry.condition]
        if not asked.include_pinned:
            of_memories.append(Condition("NOT r.pinned"))
        of_passages = filters.of_request(asked, tagged=False)
        if asked.session_id:
            of_passages.append(Condition("r.session_id <> {}", [asked.session_id]))
        transcript_ids = overview.transcripts.ids if asked.conversations else []
        collection = await collections.to_search(runtime)
        return (
            Pool(
                runtime,
                collection,
                MemoryCandidate,
                self.scope_ids,
                of_memories,
                overview.in_memories,
            ),
            Pool(
                runtime,
                collection,
                PassageCandidate,
                transcript_ids,
                of_passages,
                overview.in_passages,
            ),
        )

    async def _add_hand_picked(self) -> None:
        if not (ids := self.asked.memory_ids):
            return
        readable = Pool(self.runtime, None, MemoryCandidate, self.caller.access.readable_ids)
        found = await readable.where(Condition("r.id = ANY({})", [ids]), limit=len(ids))
        by_id = {memory.id: memory for memory in found}
        for memory_id in ids:
            if memory := by_id.get(memory_id):
                self.block.offer(memory, 1.0, RecallReason.HAND_PICKED)
            else:
                self.block.skip(memory_id, RecallReason.NOT_FOUND)

    async def _said_then(
        self, ranker: Ranker, pool: Memories, passages: Passages
    ) -> tuple[list[Scored[MemoryCandidate]], list[ScoredPassage]]:
        """For a message that names only a time."""
        periods, today = ranker.periods, self.block.now
        if not ranker.query.names_only(periods):
            return [], []
        limit = _MOST_OF_A_PERIOD
        said, true = (filters.said_during(periods, today, or_true=wide) for wide in (False, True))
        found = await pool.where(said, limit=limit) + await pool.where(
            true, Condition("r.expires_at IS NOT NULL"), limit=limit
        )
        # The start of each turn says most about a day in the fewest words.
        opening = Condition(
            "NOT EXISTS (SELECT FROM passages p "
            " WHERE p.turn_id = r.turn_key AND p.role = r.role AND p.number < r.number)"
        )
        quoted = await passages.where(said, opening, limit=2 * limit)
        distinct = {memory.id: memory for memory in found}.values()
        return [Scored(memory, 1.0) for memory in distinct], [Scored(one, 1.0) for one in quoted]

    async def _best_memories(self, ranker: Ranker, pool: Memories) -> list[Scored[MemoryCandidate]]:
        runtime = self.runtime
        ranking = await memories.best_memories(ranker, pool, self.block.pending, self._held_already)
        thorough = (self.asked.effort or runtime.config.recall_effort) is Effort.THOROUGH
        if thorough and any(map(self._passes, ranking.scored)):
            # Given up on early enough for the first ranking to arrive in time.
            left = self._ends_at - asyncio.get_running_loop().time()
            with metrics.stage("rerank"):
                ranking = await rerank(runtime, ranking, min(_RERANKING_SECONDS, 0.8 * left))
        self.notes += ranking.notes
        for note in ranking.notes:
            metrics.recall_degraded.labels(note).inc()
        return memories.with_later_words(
            ranking.scored,
            runtime.embedding.calibration,
            self._tuning,
            newest_first=ranker.query.wants_the_present,
        )

    async def _best_passages(self, ranker: Ranker, pool: Passages) -> list[ScoredPassage]:
        tuning = self._tuning
        ranking = await ranker.rank(
            pool, tuning.candidates, tuning.excerpts, (), self._held_already
        )
        for one in ranking.scored:
            is_weak = one.similarity is not None and one.score < tuning.least_answer
            one.relevant &= not (is_weak and one.found.role == "assistant")
        return ranking.scored

    def _quote(self, quotable: list[ScoredPassage]) -> None:
        block = self.block
        said = [item.text for item in block.items]
        said += [item.pending_change.text for item in block.items if item.pending_change]
        said += [one.found.text for one in self.weighed if one.found.id in block.excluded]
        room = self._tuning.excerpt_share * block.max_chars - len(block.prompt)
        for one in excerpts.worth_quoting(quotable, said, room, self._tuning):
            block.quote(excerpts.present(one, block.now), self._tuning.excerpt_share)

    @property
    def _held_already(self) -> int:
        """Excluded ones are ranked all the same, or each message would get ever weaker matches."""
        return min(len(self.asked.exclude_ids), _MOST_HELD_ALREADY)

    def _passes(self, one: Scored[Candidate]) -> bool:
        return one.relevant if self.asked.min_score is None else one.score >= self.asked.min_score


async def _both(first: Awaitable[First], second: Awaitable[Second]) -> tuple[First, Second]:
    """At once. Unlike `gather`, it ends the other when one fails."""
    running = asyncio.ensure_future(second)
    try:
        return await first, await running
    finally:
        running.cancel()
