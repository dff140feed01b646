from fastapi import APIRouter

from app.routers.dependencies import CurrentCaller, CurrentRuntime
from app.routers.problems import may_fail
from app.schemas.index import IndexStatus
from app.schemas.learning import Status
from app.schemas.recall import RecallExplanation, RecallToolRequest
from app.services.index import status
from app.services.learning.jobs import learning_status
from app.services.recall.recall import explain

router = APIRouter(prefix="/v1", tags=["tools"])


@router.post("/tools/recall")
async def explain_recall(
    caller: CurrentCaller, runtime: CurrentRuntime, asked: RecallToolRequest
) -> RecallExplanation:
    """Recall from the personal scope, saying why each memory was taken or left."""
    return await explain(runtime, caller, asked)


@router.get("/index")
async def get_index(_: CurrentCaller, runtime: CurrentRuntime) -> IndexStatus:
    return await status.index_status(runtime)


@router.post("/index/rebuild", status_code=202, responses=may_fail(409))
async def rebuild_index(caller: CurrentCaller, runtime: CurrentRuntime) -> IndexStatus:
    """Fill a new collection while recall goes on, then switch to it."""
    return await status.rebuild(runtime, caller)


@router.get("/status")
async def get_status(caller: CurrentCaller, runtime: CurrentRuntime) -> Status:
    return await learning_status(runtime, caller)
