"""An import as a background job. The file waits in the database, and goes when the job ends."""

from itertools import chain
from uuid import UUID

from sqlalchemy import ColumnElement, insert
from sqlmodel import col, select

from app.db.database import Database, Session
from app.db.tables import Job, JobFile
from app.errors import Conflict, Forbidden, NotFound, RateLimited
from app.schemas import transfer as schemas
from app.services.access import Caller
from app.services.jobs import queue
from app.services.jobs.queue import Claim, JobFailed
from app.services.runtime import Runtime
from app.services.transfer import importing
from app.services.transfer.readers.entry import BadFile
from app.services.transfer.reading import File
from app.vocabulary import JobStatus, Role

_PART_BYTES = 1 << 20
_UNFINISHED_FOR_A_USER = 3


async def start(
    session: Session, caller: Caller, data: bytes, asked: schemas.ImportRequest
) -> UUID:
    caller.access.require(None, Role.EDITOR)
    unfinished = select(Job.id).where(_of(caller), col(Job.status).in_(queue.UNFINISHED))
    if len((await session.scalars(unfinished)).all()) >= _UNFINISHED_FOR_A_USER:
        raise RateLimited(
            f"A user may have at most {_UNFINISHED_FOR_A_USER} imports under way.",
            reason="imports_under_way",
            params={"limit": _UNFINISHED_FOR_A_USER},
        )
    job_id = await queue.enqueue(session, IMPORT, caller.user_id, caller=caller, bulk=True)
    # The request comes first among the parts: it names a file and a user, which is users' text.
    pieces = (data[at : at + _PART_BYTES] for at in range(0, len(data), _PART_BYTES))
    for number, part in enumerate(chain([asked.model_dump_json().encode()], pieces)):
        await session.execute(insert(JobFile).values(job_id=job_id, number=number, part=part))
    return job_id


async def get(session: Session, caller: Caller, job_id: UUID) -> schemas.ImportJob:
    caller.access.require(None)
    query = select(Job).where(_of(caller), Job.id == job_id)
    if not (job := await session.scalar(query.execution_options(populate_existing=True))):
        raise NotFound("There is no such import.")
    reported = job.result or {}
    return schemas.ImportJob(
        **job.model_dump(include={"id", "status", "created_at", "finished_at"}),
        done=reported.get("done", 0),
        total=reported.get("total"),
        result=reported.get("result"),
        error=job.last_error,
        error_code=job.last_error_code,
    )


async def cancel(session: Session, caller: Caller, job_id: UUID) -> schemas.ImportJob:
    await get(session, caller, job_id)
    await queue.cancel(session, (col(Job.id) == job_id) & col(Job.status).in_(queue.UNFINISHED))
    job = await get(session, caller, job_id)
    if job.status is not JobStatus.CANCELLED:
        raise Conflict("This import has already ended.", code="job_finished")
    return job


def _of(caller: Caller) -> ColumnElement[bool]:
    return (col(Job.kind) == IMPORT.name) & (col(Job.user_id) == caller.user_id)


async def _run(runtime: Runtime, claim: Claim) -> None:
    try:
        await _import(runtime.db, claim)
    except (BadFile, Conflict, Forbidden, NotFound) as refusal:
        # A bad file's message may quote it, and the job outlives the file.
        is_bad_file = isinstance(refusal, BadFile)
        message = "The file was refused. Its preview says why." if is_bad_file else refusal.detail
        raise JobFailed(message, reason=refusal.reason) from None


async def _import(db: Database, claim: Claim) -> None:
    file, fingerprint = await _waiting_file(db, claim)
    caller = await queue.caller_of(db, claim)
    survey = await importing.surveyed(caller, file)

    async def report(done: int, total: int) -> None:
        async with db.transaction() as apart:
            await queue.report(apart, claim, {"done": done, "total": total})

    async with db.transaction() as session:
        result = await importing.write(session, caller, file, survey, fingerprint, report)
        written = result.new + (result.new_turns or 0)
        ending = {"done": written, "total": written, "result": result.model_dump()}
        await queue.finish(session, claim, result=ending)


async def _waiting_file(db: Database, claim: Claim) -> tuple[File, str]:
    parts = "SELECT part FROM job_files WHERE job_id = $1 ORDER BY number"
    if not (rows := await db.fetch(parts, claim.job_id)):
        raise Conflict(
            "Something was erased while the import waited, so its file was dropped. Send it again.",
            reason="file_dropped",
        )
    request, *content = (row[0] for row in rows)
    asked = schemas.ImportRequest.model_validate_json(request)
    return File(b"".join(content), asked), asked.fingerprint


IMPORT = queue.Kind("import", _run)
