from typing import Annotated

from fastapi import APIRouter, Query

from app.routers.dependencies import CurrentCaller, CurrentRuntime
from app.schemas import recall as schemas
from app.services.recall.recall import recall
from app.services.recall.search import search

router = APIRouter(prefix="/v1", tags=["recall"])


@router.post("/recall")
async def recall_memories(
    caller: CurrentCaller, runtime: CurrentRuntime, asked: schemas.RecallRequest
) -> schemas.Recall:
    """The block of memories for a task's first message, within a budget and a deadline."""
    return await recall(runtime, caller, asked)


@router.get("/search")
async def search_memories(
    caller: CurrentCaller, runtime: CurrentRuntime, asked: Annotated[schemas.SearchQuery, Query()]
) -> schemas.SearchResult:
    """Active memories, best first."""
    return await search(runtime, caller, asked)
