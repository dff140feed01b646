from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query

from app.routers.dependencies import CurrentCaller, ExpectedVersion, Transaction
from app.routers.problems import may_fail
from app.schemas import memories as schemas
from app.schemas.common import PageQuery, VersionNumber
from app.schemas.learning import SourcePage
from app.services.learning import turns
from app.services.memories import versions

router = APIRouter(prefix="/v1/memories/{memory_id}", tags=["versions"])

Paging = Annotated[PageQuery, Query()]


@router.get("/versions")
async def list_versions(
    caller: CurrentCaller, session: Transaction, memory_id: UUID, asked: Paging
) -> schemas.VersionPage:
    """Newest first, leaving out those written in scopes that the caller may not read."""
    return await versions.list_of(session, caller, memory_id, asked)


@router.post("/versions/{version}/revert", responses=may_fail(409, 412))
async def revert_memory(
    caller: CurrentCaller,
    session: Transaction,
    memory_id: UUID,
    version: VersionNumber,
    expected: ExpectedVersion,
) -> schemas.Memory:
    """Add a version with this one's title, text and tags."""
    return await versions.revert(session, caller, memory_id, version, expected)


@router.get("/sources")
async def list_sources(
    caller: CurrentCaller, session: Transaction, memory_id: UUID, asked: Paging
) -> SourcePage:
    """The turns that it was learned from."""
    return await turns.list_sources(session, caller, memory_id, asked)
