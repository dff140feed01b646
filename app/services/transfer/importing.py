"""Previewing and importing a file, always into the personal scope."""

import asyncio
from dataclasses import dataclass
from hashlib import sha256
from uuid import UUID

from sqlmodel import col, select

from app.db.database import Database, Session
from app.db.tables import Memory
from app.errors import Conflict
from app.schemas.transfer import ImportPreview, ImportResult, ImportSample
from app.services.access import Caller
from app.services.idempotency import Once
from app.services.memories import lookup, writes
from app.services.memories.content import text_hash
from app.services.memories.drafts import Draft
from app.services.memories.erasure import erased_among
from app.services.transfer.reading import read_file
from app.text.normalize import derive_title
from app.vocabulary import MemoryStatus, Origin

_LOOKED_UP_AT_ONCE = 2_000
_WRITTEN_AT_ONCE = 250
_SAMPLE_SIZE = 10


@dataclass(frozen=True)
class _File:
    format: str
    drafts: list[Draft]
    hashes: list[bytes]
    digest: bytes

    @classmethod
    def read(cls, data: bytes) -> "_File":
        file_format, drafts = read_file(data)
        hashes = [text_hash(draft.text) for draft in drafts]
        return cls(file_format, drafts, hashes, sha256(data).digest())


async def preview(db: Database, caller: Caller, data: bytes) -> ImportPreview:
    scope_id = caller.access.personal_id
    file = await asyncio.to_thread(_File.read, data)
    async with db.transaction() as session:
        is_new = await _which_are_new(session, scope_id, file)
    sample = [
        ImportSample(
            title=draft.title or derive_title(draft.text),
            text=draft.text,
            tags=draft.tags,
            duplicate=not new,
        )
        for draft, new in zip(file.drafts[:_SAMPLE_SIZE], is_new, strict=False)
    ]
    return ImportPreview(
        **_counts(is_new).model_dump(),
        format=file.format,
        sample=sample,
        fingerprint=_fingerprint(caller, file, is_new),
    )


async def import_file(
    db: Database, caller: Caller, data: bytes, fingerprint: str, once: Once
) -> ImportResult:
    scope_id = caller.access.personal_id
    file = await asyncio.to_thread(_File.read, data)

    async def write() -> ImportResult:
        await writes.lock_scopes(session, [scope_id])
        is_new = await _which_are_new(session, scope_id, file)
        if fingerprint != _fingerprint(caller, file, is_new):
            raise Conflict(
                "The file or your memories changed since the preview. Preview it again.",
                code="fingerprint_mismatch",
            )
        new = [draft for draft, wanted in zip(file.drafts, is_new, strict=True) if wanted]
        for start in range(0, len(new), _WRITTEN_AT_ONCE):
            drafts = new[start : start + _WRITTEN_AT_ONCE]
            await writes.add(session, caller, scope_id, drafts, Origin.IMPORTED)
        return _counts(is_new)

    async with db.transaction() as session:
        return await once.run(session, ImportResult, write)


async def _which_are_new(session: Session, scope_id: UUID, file: _File) -> list[bool]:
    known = await lookup.hashes_once_forgotten(session, scope_id)
    for start in range(0, len(file.hashes), _LOOKED_UP_AT_ONCE):
        hashes = file.hashes[start : start + _LOOKED_UP_AT_ONCE]
        held = select(Memory.text_hash).where(Memory.scope_id == scope_id)
        known.update(await session.scalars(held.where(col(Memory.text_hash).in_(hashes))))
        known |= await erased_among(session, scope_id, hashes)
    # Of entries with one text the first counts, unless a later one says that it was forgotten.
    chosen: dict[bytes, int] = {}
    for position, (draft, digest) in enumerate(zip(file.drafts, file.hashes, strict=True)):
        if digest not in known and (digest not in chosen or draft.status is MemoryStatus.FORGOTTEN):
            chosen[digest] = position
    return [chosen.get(digest) == position for position, digest in enumerate(file.hashes)]


def _counts(is_new: list[bool]) -> ImportResult:
    return ImportResult(total=len(is_new), new=sum(is_new), duplicate=is_new.count(False))


def _fingerprint(caller: Caller, file: _File, is_new: list[bool]) -> str:
    return sha256(caller.user_id.bytes + file.digest + bytes(is_new)).hexdigest()[:32]
