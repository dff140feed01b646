from functools import partial
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Path, Query

from app.routers.dependencies import CurrentCaller, CurrentIdempotency, CurrentRuntime, Transaction
from app.routers.problems import may_fail
from app.schemas import learning as schemas
from app.schemas.common import PageQuery
from app.schemas.memories import MemoryCreate
from app.services.learning import agents, jobs, turns

router = APIRouter(prefix="/v1", tags=["learning"])


@router.post("/turns", status_code=202)
async def submit_turn(
    caller: CurrentCaller,
    session: Transaction,
    new: schemas.TurnCreate,
    idempotency: CurrentIdempotency,
) -> schemas.TurnAccepted:
    """Hand over a finished turn. Sending the same `session_id` and `turn_id` again does nothing."""
    work = partial(turns.submit, session, caller, new)
    return await idempotency.run(session, schemas.TurnAccepted, work)


@router.post("/remember")
async def remember_fact(
    caller: CurrentCaller,
    runtime: CurrentRuntime,
    new: MemoryCreate,
    idempotency: CurrentIdempotency,
) -> schemas.Remembered:
    """An agent's proposal. Unlike a person's save, it passes the gate."""
    return await agents.remember(runtime, caller, new, idempotency)


@router.get("/sessions")
async def list_sessions(
    caller: CurrentCaller, session: Transaction, asked: Annotated[PageQuery, Query()]
) -> schemas.ConversationPage:
    return await turns.list_conversations(session, caller, asked)


@router.post("/sessions/{session_id:path}/learn", status_code=202, responses=may_fail(409))
async def learn_session(
    caller: CurrentCaller, session: Transaction, session_id: str
) -> schemas.LearningStarted:
    """Learn from a whole conversation again."""
    return await turns.learn_again(session, caller, session_id)


@router.get("/sessions/{session_id:path}/turns")
async def list_turns(
    caller: CurrentCaller,
    session: Transaction,
    session_id: str,
    asked: Annotated[PageQuery, Query()],
) -> schemas.TurnPage:
    """A conversation in the order said, with what became of each turn."""
    return await turns.list_turns(session, caller, session_id, asked)


@router.delete("/sessions/{session_id:path}", status_code=204)
async def erase_session(
    caller: CurrentCaller,
    session: Transaction,
    session_id: Annotated[str, Path(openapi_examples={"example": {"value": "s-42"}})],
    memories: Annotated[bool, Query(description="Forget what was learned only from it.")] = False,
) -> None:
    """Erase a conversation for good, with its jobs and excerpts."""
    await turns.erase_conversation(session, caller, session_id, memories=memories)


@router.get("/jobs")
async def list_jobs(
    caller: CurrentCaller, session: Transaction, asked: Annotated[schemas.JobQuery, Query()]
) -> schemas.JobPage:
    return await jobs.list_jobs(session, caller, asked)


@router.get("/jobs/{job_id}")
async def get_job(caller: CurrentCaller, session: Transaction, job_id: UUID) -> schemas.Job:
    return await jobs.get(session, caller, job_id)


@router.post("/jobs/{job_id}/resume", responses=may_fail(409))
async def resume_job(caller: CurrentCaller, session: Transaction, job_id: UUID) -> schemas.Job:
    """Run a failed, cancelled or waiting job now."""
    return await jobs.resume(session, caller, job_id)


@router.post("/jobs/{job_id}/cancel", responses=may_fail(409))
async def cancel_job(caller: CurrentCaller, session: Transaction, job_id: UUID) -> schemas.Job:
    """A cancelled job writes nothing, even if it is running."""
    return await jobs.cancel(session, caller, job_id)
