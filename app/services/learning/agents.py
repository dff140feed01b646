"""What agents propose: a fact to remember, or a correction."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from app import limits, metrics
from app.errors import Invalid, Unavailable
from app.inference.errors import ModelError
from app.schemas.learning import Remembered
from app.schemas.memories import MemoryCreate
from app.schemas.reviews import CorrectionCreate
from app.services.access import Caller
from app.services.idempotency import Idempotency
from app.services.learning.gate import Gate, Outdated
from app.services.learning.proposal import Correction, Proposal, tidy, tidy_content
from app.services.memories import lookup
from app.services.runtime import Runtime
from app.text.block import strip_block
from app.vocabulary import Role

_WAIT_FOR_MODEL_SECONDS = 20
# Release 0.1.0 kept a correction's answer by itself.
_KEPT_ANSWER: Any = list[Remembered] | Remembered


async def remember(
    runtime: Runtime, caller: Caller, new: MemoryCreate, idempotency: Idempotency
) -> Remembered:
    scope_id = caller.access.require(new.scope_id, Role.EDITOR).id
    fields = new.model_dump(include={"said_at", "expires_at", "pinned", "metadata"})
    content = tidy_content(new.title, _own_words(new.text), new.tags, **fields)
    return await _propose(runtime, caller, Proposal.of(caller, scope_id, content), idempotency)


async def propose_correction(
    runtime: Runtime,
    caller: Caller,
    memory_id: UUID,
    new: CorrectionCreate,
    idempotency: Idempotency,
) -> Remembered:
    """Always a review, unless it is blocked or changes nothing."""
    text = _own_words(new.text)
    async with runtime.db.transaction() as session:
        memory = await lookup.readable(session, caller, memory_id)
    caller.access.require(memory.scope_id, Role.EDITOR)
    content = tidy_content(None, text, (), expires_at=memory.expires_at)
    correction = Correction(memory_id, tidy(new.reason, limits.REASON_CHARS))
    proposal = replace(Proposal.of(caller, memory.scope_id, content), corrects=correction)
    return await _propose(runtime, caller, proposal, idempotency)


def _own_words(text: str) -> str:
    if words := strip_block(text).strip():
        return words
    raise Invalid("The text holds nothing but recalled memories.", reason="only_recalled_text")


async def _propose(
    runtime: Runtime, caller: Caller, proposal: Proposal, idempotency: Idempotency
) -> Remembered:
    async with runtime.db.transaction() as session:
        answer: list[Remembered] | Remembered | None = await idempotency.earlier(
            session, _KEPT_ANSWER
        )
    embedding = runtime.embedding
    if embedding.name and not embedding.error:
        with suppress(TimeoutError):
            await asyncio.wait_for(embedding.loaded.wait(), _WAIT_FOR_MODEL_SECONDS)
    gate = Gate(runtime)
    while not answer:
        try:
            judgement = await gate.judge(caller, [proposal])
        except ModelError as error:
            metrics.count_model_error("learn", error)
            raise Unavailable(
                f"Nothing was stored. {error}", code="model_unavailable", reason=error.reason
            ) from error
        with suppress(Outdated):
            async with runtime.db.transaction() as session:
                commit = partial(gate.commit, session, judgement)
                answer = await idempotency.run(session, _KEPT_ANSWER, commit)
    return answer[0] if isinstance(answer, list) else answer
