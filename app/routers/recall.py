from typing import Annotated

from fastapi import APIRouter, Query

from app.routers.dependencies import CurrentCaller, CurrentRuntime, HeadStart
from app.schemas import recall as schemas
from app.services.recall import recall, search

router = APIRouter(prefix="/v1", tags=["recall"])


@router.post("/recall")
async def recall_memories(
    read: HeadStart, caller: CurrentCaller, runtime: CurrentRuntime, asked: schemas.RecallRequest
) -> schemas.Recall:
    """The block of memories for a task's message, within a budget and a deadline."""
    return await recall.recall(runtime, caller, asked, read)


@router.get("/search")
async def search_memories(
    caller: CurrentCaller, runtime: CurrentRuntime, asked: Annotated[schemas.SearchQuery, Query()]
) -> schemas.SearchResult:
    """Active memories, best first."""
    return await search.search(runtime, caller, asked)


@router.get("/profile")
async def get_profile(
    caller: CurrentCaller, runtime: CurrentRuntime, asked: Annotated[schemas.ProfileQuery, Query()]
) -> schemas.Profile:
    """Pinned memories, then what matters most about you: the same bytes until a memory changes."""
    return await recall.get_profile(runtime, caller, asked)


@router.get("/excerpts")
async def search_excerpts(
    caller: CurrentCaller, runtime: CurrentRuntime, asked: Annotated[schemas.ExcerptQuery, Query()]
) -> schemas.ExcerptPage:
    """Passages of your own conversations, best first."""
    return await search.search_excerpts(runtime, caller, asked)
