"""Previewing and importing a file, always into the personal scope."""

import asyncio
from hashlib import sha256
from uuid import UUID

from sqlalchemy import text
from sqlmodel import col, select

from app.db.database import Database, Session
from app.db.tables import Memory
from app.errors import Conflict
from app.schemas.transfer import ImportPreview, ImportResult, ImportSample
from app.services.access import Caller
from app.services.idempotency import Idempotency
from app.services.memories import lookup, writes
from app.services.memories.erasure import erased_among
from app.services.transfer.reading import Survey, batches, survey_file
from app.vocabulary import Origin

_LOOKED_UP_AT_ONCE = 2_000


async def preview(db: Database, caller: Caller, data: bytes) -> ImportPreview:
    scope_id = caller.access.personal_id
    survey = await asyncio.to_thread(survey_file, data)
    async with db.transaction() as session:
        new = await _new_positions(session, scope_id, survey)
    sample = [
        ImportSample(
            title=draft.content.title,
            text=draft.content.text,
            tags=draft.content.tags,
            duplicate=position not in new,
        )
        for position, draft in enumerate(survey.sample)
    ]
    return ImportPreview(
        **_counts(survey, new).model_dump(),
        format=survey.kind,
        sample=sample,
        fingerprint=_fingerprint(caller, survey, new),
    )


async def import_file(
    db: Database, caller: Caller, data: bytes, fingerprint: str, idempotency: Idempotency
) -> ImportResult:
    scope_id = caller.access.personal_id
    survey = await asyncio.to_thread(survey_file, data)

    async def write() -> ImportResult:
        await writes.lock_scopes(session, [scope_id])
        new = await _new_positions(session, scope_id, survey)
        if fingerprint != _fingerprint(caller, survey, new):
            raise Conflict(
                "The file or your memories changed since the preview. Preview it again.",
                code="fingerprint_mismatch",
            )
        remaining = batches(data, new)
        while drafts := await asyncio.to_thread(next, remaining, None):
            await writes.add(session, caller, scope_id, drafts, Origin.IMPORTED)
            # A foreign key's check that was planned for a small table would scan the grown one.
            await session.execute(text("DISCARD PLANS"))
        return _counts(survey, new)

    async with db.transaction() as session:
        return await idempotency.run(session, ImportResult, write)


async def _new_positions(session: Session, scope_id: UUID, survey: Survey) -> set[int]:
    known = await lookup.hashes_once_forgotten(session, scope_id)
    held = select(Memory.text_hash).where(Memory.scope_id == scope_id)
    chosen: dict[bytes, int] = {}
    for start in range(0, len(survey.hashes), _LOOKED_UP_AT_ONCE):
        hashes = survey.hashes[start : start + _LOOKED_UP_AT_ONCE]
        known.update(await session.scalars(held.where(col(Memory.text_hash).in_(hashes))))
        known |= await erased_among(session, scope_id, hashes)
        for position, digest in enumerate(hashes, start):
            # Of entries with one text the first counts, unless a later one was forgotten.
            if digest not in known and (digest not in chosen or position in survey.forgotten):
                chosen[digest] = position
    return set(chosen.values())


def _counts(survey: Survey, new: set[int]) -> ImportResult:
    total = len(survey.hashes)
    return ImportResult(total=total, new=len(new), duplicate=total - len(new))


def _fingerprint(caller: Caller, survey: Survey, new: set[int]) -> str:
    outcome = bytes(position in new for position in range(len(survey.hashes)))
    return sha256(caller.user_id.bytes + survey.digest + outcome).hexdigest()[:32]
