from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse

from app.routers.dependencies import CurrentCaller, CurrentIdempotency, CurrentRuntime, Transaction
from app.routers.problems import may_fail
from app.schemas import transfer as schemas
from app.services.transfer import export, importing, jobs
from app.services.transfer.reading import File

router = APIRouter(prefix="/v1", tags=["transfer"])

_FILE_BODY = {
    "requestBody": {
        "description": "The file, as it is.",
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


@router.get("/export", response_model=schemas.Export)
async def export_memories(
    caller: CurrentCaller,
    runtime: CurrentRuntime,
    everything: Annotated[
        bool, Query(description="Personal projects, their topics and conversations too.")
    ] = False,
) -> StreamingResponse:
    """The personal scope, active and forgotten, with history."""
    return StreamingResponse(
        await export.export_file(runtime.db, caller, everything=everything),
        media_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{export.file_name()}"'},
    )


@router.get("/export/contents")
async def get_export_contents(
    caller: CurrentCaller, runtime: CurrentRuntime
) -> schemas.ExportContents:
    """What there is to export, and so whether `everything` adds anything."""
    return await export.contents(runtime.db, caller)


@router.post("/import/preview", openapi_extra=_FILE_BODY)
async def preview_import(
    caller: CurrentCaller,
    runtime: CurrentRuntime,
    request: Request,
    options: Annotated[schemas.ImportOptions, Query()],
) -> schemas.ImportPreview:
    """What importing this file would do. It writes nothing."""
    return await importing.preview(runtime.db, caller, File(await request.body(), options))


@router.post(
    "/import", openapi_extra=_FILE_BODY, responses=may_fail(409), response_model_exclude_none=True
)
async def import_memories(
    caller: CurrentCaller,
    runtime: CurrentRuntime,
    request: Request,
    asked: Annotated[schemas.ImportRequest, Query()],
    idempotency: CurrentIdempotency,
) -> schemas.ImportResult:
    """Into your own scopes, all or nothing."""
    file = File(await request.body(), asked)
    return await importing.import_file(runtime.db, caller, file, asked.fingerprint, idempotency)


@router.post("/import/jobs", status_code=202, openapi_extra=_FILE_BODY)
async def start_import(
    caller: CurrentCaller,
    runtime: CurrentRuntime,
    request: Request,
    asked: Annotated[schemas.ImportRequest, Query()],
    idempotency: CurrentIdempotency,
) -> schemas.ImportJob:
    """The same import in the background, for a file that takes longer than a request should."""
    data = await request.body()
    async with runtime.db.transaction() as session:
        job_id = await idempotency.run(
            session, UUID, lambda: jobs.start(session, caller, data, asked)
        )
        return await jobs.get(session, caller, job_id)


@router.get("/import/jobs/{import_id}", responses=may_fail(404))
async def get_import(
    caller: CurrentCaller, session: Transaction, import_id: UUID
) -> schemas.ImportJob:
    """How far an import has come, and at last its result."""
    return await jobs.get(session, caller, import_id)


@router.post("/import/jobs/{import_id}/cancel", responses=may_fail(404, 409))
async def cancel_import(
    caller: CurrentCaller, session: Transaction, import_id: UUID
) -> schemas.ImportJob:
    """Nothing of the file is kept."""
    return await jobs.cancel(session, caller, import_id)
