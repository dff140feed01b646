from functools import partial
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Response

from app.routers.dependencies import (
    CurrentCaller,
    CurrentIdempotency,
    CurrentRuntime,
    ExpectedVersion,
    Transaction,
)
from app.routers.problems import may_fail
from app.schemas import memories as schemas
from app.services.memories import editing, erasure, listing, lookup
from app.services.reviews.proposals import promote_or_propose
from app.vocabulary import MemoryStatus

router = APIRouter(prefix="/v1/memories", tags=["memories"])


def with_etag(response: Response, memory: schemas.Memory) -> schemas.Memory:
    response.headers["ETag"] = f'"{memory.version}"'
    return memory


@router.post("", status_code=201, responses=may_fail(409))
async def create_memory(
    caller: CurrentCaller,
    session: Transaction,
    new: schemas.MemoryCreate,
    idempotency: CurrentIdempotency,
) -> schemas.Memory:
    """Store a text word for word. Saving a forgotten memory's text restores that memory."""
    memory_id = await idempotency.run(session, UUID, partial(editing.save, session, caller, new))
    return await lookup.get(session, caller, memory_id)


@router.get("")
async def list_memories(
    caller: CurrentCaller, session: Transaction, asked: Annotated[schemas.MemoryQuery, Query()]
) -> schemas.MemoryPage:
    return await listing.list_memories(session, caller, asked)


@router.post("/batch", responses=may_fail(409))
async def apply_batch(
    caller: CurrentCaller, session: Transaction, batch: schemas.Batch
) -> schemas.BatchResult:
    """Wholly or not at all. An error's `ids` are the memories at fault."""
    return await editing.apply_batch(session, caller, batch)


@router.get("/{memory_id}")
async def get_memory(
    caller: CurrentCaller, session: Transaction, memory_id: UUID, response: Response
) -> schemas.Memory:
    return with_etag(response, await lookup.get(session, caller, memory_id))


@router.patch("/{memory_id}", responses=may_fail(409, 412))
async def correct_memory(
    caller: CurrentCaller,
    session: Transaction,
    memory_id: UUID,
    changes: schemas.MemoryUpdate,
    version: ExpectedVersion,
    response: Response,
) -> schemas.Memory:
    return with_etag(response, await editing.correct(session, caller, memory_id, changes, version))


@router.delete("/{memory_id}", status_code=204, responses=may_fail(412))
async def erase_memory(
    caller: CurrentCaller,
    runtime: CurrentRuntime,
    session: Transaction,
    memory_id: UUID,
    version: ExpectedVersion,
) -> None:
    """Remove it for good, with its history, its reviews and the text of its source turns."""
    await erasure.erase(runtime, session, caller, memory_id, version)


@router.post("/{memory_id}/forget", responses=may_fail(412))
async def forget_memory(
    caller: CurrentCaller, session: Transaction, memory_id: UUID, version: ExpectedVersion
) -> schemas.Memory:
    """Stop recalling it, and keep this scope from learning it again."""
    return await editing.set_status(session, caller, memory_id, MemoryStatus.FORGOTTEN, version)


@router.post("/{memory_id}/restore", responses=may_fail(412))
async def restore_memory(
    caller: CurrentCaller, session: Transaction, memory_id: UUID, version: ExpectedVersion
) -> schemas.Memory:
    return await editing.set_status(session, caller, memory_id, MemoryStatus.ACTIVE, version)


@router.post(
    "/{memory_id}/promote",
    responses={202: {"model": schemas.PromotedMemory}} | may_fail(409, 412),
)
async def promote_memory(
    caller: CurrentCaller,
    session: Transaction,
    memory_id: UUID,
    version: ExpectedVersion,
    response: Response,
) -> schemas.PromotedMemory:
    """Move it one level up. Without write access there, this files a review and answers 202."""
    promoted = await promote_or_propose(session, caller, memory_id, version)
    if promoted.review_id:
        response.status_code = 202
    return promoted
