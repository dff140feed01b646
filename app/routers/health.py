from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from app.routers.dependencies import CurrentCaller, CurrentRuntime
from app.routers.problems import may_fail
from app.schemas.common import Health
from app.services.monitoring import metrics_page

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


@router.get(
    "/metrics",
    response_class=PlainTextResponse,
    responses={200: {"content": {"text/plain": {"example": "banz_index_pending 0.0"}}}},
)
async def get_metrics(caller: CurrentCaller, runtime: CurrentRuntime) -> PlainTextResponse:
    """For Prometheus, with an admin's token or a service token that was given this operation."""
    return PlainTextResponse(await metrics_page(runtime.db, caller), media_type=CONTENT_TYPE_LATEST)
