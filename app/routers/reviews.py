from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query

from app.routers.dependencies import CurrentCaller, CurrentIdempotency, CurrentRuntime, Transaction
from app.routers.problems import may_fail
from app.schemas import reviews as schemas
from app.schemas.learning import Remembered
from app.services.learning import agents
from app.services.reviews import listing, settling

router = APIRouter(prefix="/v1", tags=["reviews"])


@router.post("/memories/{memory_id}/corrections", status_code=202, responses=may_fail(409))
async def propose_correction(
    caller: CurrentCaller,
    runtime: CurrentRuntime,
    memory_id: UUID,
    new: schemas.CorrectionCreate,
    idempotency: CurrentIdempotency,
) -> Remembered:
    """An agent's view that a memory is wrong. Nothing changes until a person approves."""
    return await agents.propose_correction(runtime, caller, memory_id, new, idempotency)


@router.get("/reviews")
async def list_reviews(
    caller: CurrentCaller, session: Transaction, asked: Annotated[schemas.ReviewQuery, Query()]
) -> schemas.ReviewPage:
    return await listing.list_reviews(session, caller, asked)


@router.post("/reviews/batch", responses=may_fail(404, 409))
async def settle_reviews(
    caller: CurrentCaller, session: Transaction, batch: schemas.ReviewBatch
) -> schemas.ReviewBatchResult:
    """Approve, reject or undo many: all of them or none. A refusal names the `ids` at fault."""
    return await settling.settle_batch(session, caller, batch)


@router.get("/reviews/{review_id}")
async def get_review(
    caller: CurrentCaller, session: Transaction, review_id: UUID
) -> schemas.Review:
    return await listing.get(session, caller, review_id)


@router.patch("/reviews/{review_id}", responses=may_fail(409))
async def edit_review(
    caller: CurrentCaller, session: Transaction, review_id: UUID, changes: schemas.ReviewUpdate
) -> schemas.Review:
    """To edit and save in one step, approve with `text`."""
    return await settling.edit(session, caller, review_id, changes)


@router.post("/reviews/{review_id}/approve", responses=may_fail(409))
async def approve_review(
    caller: CurrentCaller,
    session: Transaction,
    review_id: UUID,
    approval: schemas.Approval | None = None,
) -> schemas.Review:
    return await settling.approve(session, caller, review_id, approval or schemas.Approval())


@router.post("/reviews/{review_id}/reject", responses=may_fail(409))
async def reject_review(
    caller: CurrentCaller, session: Transaction, review_id: UUID
) -> schemas.Review:
    """The same proposal is then blocked for 30 days."""
    return await settling.reject(session, caller, review_id)


@router.post("/reviews/{review_id}/undo", responses=may_fail(409))
async def undo_review(
    caller: CurrentCaller, session: Transaction, review_id: UUID
) -> schemas.Review:
    """Make a settled review pending again, and take back what its approval wrote."""
    return await settling.undo(session, caller, review_id)
