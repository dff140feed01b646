"""What agents propose: a fact to remember, or a correction."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from uuid import UUID

from app import limits, metrics
from app.db.tables import Review
from app.errors import Invalid, Unavailable
from app.inference.errors import ModelError
from app.schemas.learning import Remembered
from app.schemas.memories import MemoryCreate
from app.schemas.reviews import CorrectionCreate
from app.services.access import Caller
from app.services.idempotency import Idempotency
from app.services.learning.gate import Gate, Outdated, ScopeBusy
from app.services.learning.judging import Judge, is_barred
from app.services.learning.proposal import Proposal, tidy
from app.services.memories import lookup
from app.services.memories.content import text_hash
from app.services.reviews import proposals as reviews
from app.services.runtime import Runtime
from app.text.block import strip_block
from app.vocabulary import Outcome, Relation, Role

_WAIT_FOR_MODEL_SECONDS = 20


async def remember(
    runtime: Runtime, caller: Caller, new: MemoryCreate, idempotency: Idempotency
) -> Remembered:
    scope_id = caller.access.require(new.scope_id, Role.EDITOR).id
    proposal = Proposal.of(scope_id, _own_words(new.text), new.title, new.tags)
    async with runtime.db.transaction() as session:
        if earlier := await idempotency.earlier(session, list[Remembered]):
            return earlier[0]
    gate = Gate(runtime)
    async with _models(runtime):
        while True:
            judgement = await gate.judge(caller, [proposal])
            with suppress(Outdated):
                async with runtime.db.transaction() as session:
                    commit = partial(gate.commit, session, judgement)
                    return (await idempotency.run(session, list[Remembered], commit))[0]


async def propose_correction(
    runtime: Runtime,
    caller: Caller,
    memory_id: UUID,
    new: CorrectionCreate,
    idempotency: Idempotency,
) -> Remembered:
    """Always a review, unless it is blocked or changes nothing."""
    text = tidy(_own_words(new.text), limits.TEXT_CHARS)
    async with runtime.db.transaction() as session:
        scope_id = (await lookup.readable(session, caller, memory_id)).scope_id
    caller.access.require(scope_id, Role.EDITOR)
    async with _models(runtime):
        reworded = await Judge(runtime, text).repeats_withheld(scope_id)

    async def file() -> Remembered:
        memory = await lookup.lock_one(session, caller, memory_id)
        lookup.require_active([memory])
        if memory.text_hash == text_hash(text):
            return Remembered(
                outcome=Outcome.DUPLICATE,
                relation=Relation.DUPLICATE,
                memory_id=memory.id,
                review_id=None,
            )
        if reworded or await is_barred(session, memory.scope_id, text):
            return Remembered(
                outcome=Outcome.BLOCKED, relation=None, memory_id=None, review_id=None
            )
        review = Review(
            scope_id=memory.scope_id,
            relation=Relation.CORRECTION,
            text=text,
            proposed_text=text,
            text_hash=text_hash(text),
            reason=tidy(new.reason, limits.REASON_CHARS),
            target_id=memory.id,
            target_version=memory.version,
            proposer_id=caller.user_id,
        )
        return Remembered(
            outcome=Outcome.REVIEW,
            relation=Relation.CORRECTION,
            memory_id=memory.id,
            review_id=await reviews.file(session, caller, review),
        )

    async with runtime.db.transaction() as session:
        return await idempotency.run(session, Remembered, file)


def _own_words(text: str) -> str:
    if words := strip_block(text).strip():
        return words
    raise Invalid("The text holds nothing but recalled memories.")


@asynccontextmanager
async def _models(runtime: Runtime) -> AsyncIterator[None]:
    embedding = runtime.embedding
    if embedding.name and not embedding.error:
        with suppress(TimeoutError):
            await asyncio.wait_for(embedding.loaded.wait(), _WAIT_FOR_MODEL_SECONDS)
    try:
        yield
    except ModelError as error:
        metrics.count_model_error("learn", error)
        raise Unavailable(f"Nothing was stored. {error}", code="model_unavailable") from error
    except ScopeBusy as error:
        raise Unavailable("Nothing was stored: the scope keeps changing. Try again.") from error
