from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse

from app.routers.dependencies import CurrentCaller, CurrentIdempotency, CurrentRuntime
from app.routers.problems import may_fail
from app.schemas import transfer as schemas
from app.services.transfer import export, importing

router = APIRouter(prefix="/v1", tags=["transfer"])

_FILE_BODY = {
    "requestBody": {
        "description": "The file, as it is.",
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


@router.get("/export", response_model=schemas.Export)
async def export_memories(caller: CurrentCaller, runtime: CurrentRuntime) -> StreamingResponse:
    """The personal scope, active and forgotten, with history."""
    return StreamingResponse(
        await export.export_file(runtime.db, caller.access.personal_id),
        media_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{export.file_name()}"'},
    )


@router.post("/import/preview", openapi_extra=_FILE_BODY)
async def preview_import(
    caller: CurrentCaller, runtime: CurrentRuntime, request: Request
) -> schemas.ImportPreview:
    """What importing this file would do. It writes nothing."""
    return await importing.preview(runtime.db, caller, await request.body())


@router.post("/import", openapi_extra=_FILE_BODY, responses=may_fail(409))
async def import_memories(
    caller: CurrentCaller,
    runtime: CurrentRuntime,
    request: Request,
    fingerprint: Annotated[str, Query(description="From the preview.")],
    idempotency: CurrentIdempotency,
) -> schemas.ImportResult:
    """Into the personal scope, all or nothing."""
    return await importing.import_file(
        runtime.db, caller, await request.body(), fingerprint, idempotency
    )
