from fastapi import APIRouter

from app.routers.dependencies import CurrentRuntime
from app.routers.problems import may_fail
from app.schemas.common import Health

router = APIRouter(tags=["health"])


@router.get("/healthz")
async def check_health() -> Health:
    """The process is alive."""
    return Health(status="ok")


@router.get("/readyz", responses=may_fail(503))
async def check_readiness(runtime: CurrentRuntime) -> Health:
    """The database answers. Without a model or the vector index, recall is still literal."""
    await runtime.db.fetch("SELECT 1")
    return Health(status="ok")
