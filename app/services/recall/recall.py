"""From a task's first message to the block for its prompt."""

import asyncio
from typing import Any
from uuid import UUID

from app import metrics
from app.schemas import recall as schemas
from app.schemas.recall import RecallNote, RecallReason, RecallStatus
from app.services.access import Caller
from app.services.recall import candidates
from app.services.recall.budget import Block
from app.services.recall.ranking import Scored, rank
from app.services.recall.thorough import rerank
from app.services.runtime import Runtime
from app.vocabulary import Effort

PATIENCE_SECONDS = 1.5
_RERANKING_SECONDS = 20


async def recall(runtime: Runtime, caller: Caller, asked: schemas.RecallRequest) -> schemas.Recall:
    scope_ids, notes = _scopes_to_read(caller, asked.scope_id)
    if not caller.settings.inject:
        scope_ids, notes = [], [*notes, RecallNote.INJECTION_OFF]
    answer, _, _ = await _within_deadline(runtime, caller, asked, scope_ids, notes)
    return schemas.Recall(**answer)


async def explain(
    runtime: Runtime, caller: Caller, asked: schemas.RecallToolRequest
) -> schemas.RecallExplanation:
    """Of the personal scope, and whether or not injection is on."""
    request = schemas.RecallRequest(**asked.model_dump())
    notes = [] if caller.settings.inject else [RecallNote.INJECTION_OFF]
    scope_ids = [caller.access.personal_id]
    answer, block, weighed = await _within_deadline(runtime, caller, request, scope_ids, notes)
    taken = {item.id: item.reason for item in block.items}
    reasons = taken | {skipped.id: skipped.reason for skipped in block.skipped}
    explained = [
        schemas.ExplainedMemory(
            **block.describe(
                one.memory, one.score, reasons.get(one.memory.id, RecallReason.BELOW_CUTOFF)
            ).model_dump(),
            taken=one.memory.id in taken,
            similarity=one.similarity,
            literal_score=one.literal_score,
            matched_terms=one.matched_terms,
        )
        for one in weighed
    ]
    return schemas.RecallExplanation(**answer, candidates=explained)


def _scopes_to_read(caller: Caller, scope_id: UUID | None) -> tuple[list[UUID], list[RecallNote]]:
    """Narrowest first."""
    personal = [caller.access.personal.id] if caller.access.personal else []
    lineage = caller.access.lineage_ids(scope_id) if scope_id else []
    if not caller.settings.recall_shared:
        return personal, [RecallNote.SHARED_NOT_RECALLED]
    return list(dict.fromkeys([*lineage, *personal])), []


async def _within_deadline(
    runtime: Runtime,
    caller: Caller,
    asked: schemas.RecallRequest,
    scope_ids: list[UUID],
    notes: list[RecallNote],
) -> tuple[dict[str, Any], Block, list[Scored]]:
    seconds: float = caller.settings.recall_timeout_seconds
    if asked.timeout_ms:
        seconds = min(seconds, asked.timeout_ms / 1000)
    max_chars = asked.max_chars or caller.settings.max_inject_chars
    block, status = Block(caller.access, max_chars), RecallStatus.OK
    clock = asyncio.get_running_loop().time
    ends_at = clock() + seconds
    deadline = asyncio.timeout_at(ends_at)
    try:
        async with deadline:
            await _add_hand_picked(runtime, caller, asked.memory_ids, block)
            patience = min(PATIENCE_SECONDS, seconds / 2)
            ranking = await rank(
                runtime, scope_ids, asked.query, runtime.config.ranking.candidates, patience
            )
            thorough = (asked.effort or runtime.config.recall_effort) is Effort.THOROUGH
            if thorough and any(_passes(one, asked) for one in ranking.scored):
                # Given up on early enough for the first ranking to arrive in time.
                allowed = min(_RERANKING_SECONDS, 0.8 * (ends_at - clock()))
                with metrics.stage("rerank"):
                    ranking = await rerank(runtime, ranking, allowed)
    except TimeoutError:
        if not deadline.expired():
            raise
        metrics.recall_timeouts.inc()
        block, status, weighed = Block(caller.access, max_chars), RecallStatus.TIMED_OUT, []
    else:
        weighed, notes = ranking.scored, notes + ranking.notes
        for note in ranking.notes:
            metrics.recall_degraded.labels(note).inc()
        for one in weighed:
            if _passes(one, asked) and one.memory.id not in asked.memory_ids:
                block.offer(one.memory, one.score, _reason(one))
    answer = {
        "status": status,
        "prompt": block.prompt,
        "items": block.items,
        "skipped": block.skipped,
        "notes": notes,
        "max_chars": max_chars,
    }
    return answer, block, weighed


async def _add_hand_picked(runtime: Runtime, caller: Caller, ids: list[UUID], block: Block) -> None:
    found = await candidates.by_ids(runtime.db, caller.access.readable_ids, ids)
    by_id = {memory.id: memory for memory in found}
    for memory_id in dict.fromkeys(ids):
        if memory := by_id.get(memory_id):
            block.offer(memory, 1.0, RecallReason.HAND_PICKED)
        else:
            block.skipped.append(schemas.SkippedMemory(id=memory_id, reason=RecallReason.NOT_FOUND))


def _passes(one: Scored, asked: schemas.RecallRequest) -> bool:
    return one.relevant if asked.min_score is None else one.score >= asked.min_score


def _reason(one: Scored) -> RecallReason:
    by_words = one.similarity is None or one.literal_score >= 0.5
    return RecallReason.MATCHING_WORDS if by_words else RecallReason.SIMILAR_MEANING
