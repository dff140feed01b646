"""Previewing and importing a file, always into the caller's own scopes."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar
from uuid import UUID

from sqlalchemy import text
from sqlmodel import col, select

from app.db.database import Database, Session, among
from app.db.tables import Memory, MemoryVersion
from app.errors import Conflict
from app.schemas import transfer as schemas
from app.services.access import Caller
from app.services.idempotency import Idempotency
from app.services.memories import lookup, writes
from app.services.memories.content import Draft
from app.services.memories.erasure import erased_among
from app.services.transfer import conversations, projects
from app.services.transfer.readers.checking import ImportedMemory
from app.services.transfer.readers.entry import Kind
from app.services.transfer.reading import File, Survey, batches, survey_file
from app.vocabulary import MemoryStatus, Origin

_LOOKED_UP_AT_ONCE = 2_000
_USERS_LISTED = 200
_SEVERAL_USERS = "the file holds the memories of several users."

Batch = TypeVar("Batch")
Progress = Callable[[int, int], Awaitable[None]]
"""Told how many memories and turns are written, and of how many."""


@dataclass
class Plan:
    """What an import would do, by positions in the survey."""

    survey: Survey
    homes: projects.Homes
    new: set[int]
    stay_forgotten: set[int]
    new_turns: set[int]

    def result(self) -> schemas.ImportResult:
        total = len(self.survey.memories)
        result = schemas.ImportResult(
            total=total, new=len(self.new), duplicate=total - len(self.new)
        )
        if self.survey.projects or self.survey.turns:
            result.new_projects = sum(one not in self.homes for one in self.survey.projects)
            result.new_turns = len(self.new_turns)
        return result

    def fingerprint(self, caller: Caller) -> str:
        digest = sha256(caller.user_id.bytes + self.survey.digest)
        # The hashes, because another format or user reads other memories from the same bytes.
        for position, memory in enumerate(self.survey.memories):
            digest.update(memory.text_hash + bytes([position in self.new]))
        digest.update(bytes(project in self.homes for project in self.survey.projects))
        digest.update(bytes(turn in self.new_turns for turn in range(len(self.survey.turns))))
        return digest.hexdigest()[:32]


async def preview(db: Database, caller: Caller, file: File) -> schemas.ImportPreview:
    survey = await surveyed(caller, file)
    async with db.transaction() as session:
        plan = await _plan(session, caller, survey)
    reading = survey.reading
    if survey.needs_a_user:
        reading.warn_once("choose_user", survey.choose_user(_SEVERAL_USERS).detail)
    forgotten = plan.stay_forgotten | (survey.forgotten & plan.new)
    sample = [
        schemas.ImportSample(
            **draft.content.values(),
            duplicate=position not in plan.new,
            status=MemoryStatus.FORGOTTEN if position in forgotten else MemoryStatus.ACTIVE,
        )
        for position, draft in enumerate(survey.sample)
    ]
    users = reading.users.most_common(_USERS_LISTED)
    return schemas.ImportPreview(
        **plan.result().model_dump(exclude_none=True),
        format=survey.kind or (Kind.FOLDER if reading.files else Kind.EXPORT),
        fingerprint=plan.fingerprint(caller),
        sample=sample,
        more=len(survey.memories) - len(sample),
        forgotten=len(forgotten),
        split=reading.split.listed,
        split_total=reading.split.total,
        skipped=reading.skipped.listed,
        skipped_total=reading.skipped.total,
        warnings=reading.warnings.listed,
        users=[schemas.ImportUser(id=name, memories=count) for name, count in users],
    )


async def import_file(
    db: Database, caller: Caller, file: File, fingerprint: str, idempotency: Idempotency
) -> schemas.ImportResult:
    survey = await surveyed(caller, file)
    async with db.transaction() as session:
        return await idempotency.run(
            session, schemas.ImportResult, lambda: write(session, caller, file, survey, fingerprint)
        )


async def surveyed(caller: Caller, file: File) -> Survey:
    caller.access.require(None)
    return await asyncio.to_thread(survey_file, file)


async def write(
    session: Session,
    caller: Caller,
    file: File,
    survey: Survey,
    fingerprint: str,
    progress: Progress | None = None,
) -> schemas.ImportResult:
    if survey.needs_a_user:
        raise survey.choose_user(_SEVERAL_USERS)
    caller = await projects.lock(session, caller, all_own=bool(survey.projects or survey.turns))
    plan = await _plan(session, caller, survey)
    if fingerprint != plan.fingerprint(caller):
        raise Conflict(
            "The file or your memories changed since the preview. Preview it again.",
            code="fingerprint_mismatch",
        )
    done = 0
    async for written in _write_batches(session, caller, file, plan):
        done += written
        # A foreign key's check that was planned for a small table would scan the grown one.
        await session.execute(text("DISCARD PLANS"))
        if progress:
            await progress(done, len(plan.new) + len(plan.new_turns))
    return plan.result()


async def _write_batches(
    session: Session, caller: Caller, file: File, plan: Plan
) -> AsyncIterator[int]:
    caller, homes = await projects.create_missing(session, caller, plan.survey.projects, plan.homes)
    async for memories in _in_a_thread(batches(file, ImportedMemory, plan.new)):
        drafts: dict[UUID, list[Draft]] = defaultdict(list)
        for memory in memories:
            drafts[homes[memory.project]].append(memory.draft)
        for scope_id, of_scope in drafts.items():
            await writes.add(session, caller, scope_id, of_scope, Origin.IMPORTED)
        yield len(memories)
    if plan.new_turns:
        async for turns in _in_a_thread(batches(file, schemas.ExportedTurn, plan.new_turns)):
            await conversations.put_back(session, caller, turns, homes)
            yield len(turns)
        await conversations.quote_in_the_background(session, caller)


async def _in_a_thread(remaining: Iterator[Batch]) -> AsyncIterator[Batch]:
    while batch := await asyncio.to_thread(next, remaining, None):
        yield batch


async def _plan(session: Session, caller: Caller, survey: Survey) -> Plan:
    homes = await projects.existing_homes(session, caller, survey.projects)
    plan = Plan(
        survey, homes, set(), set(), await conversations.new_among(session, caller, survey, homes)
    )
    positions: dict[str | None, list[int]] = defaultdict(list)
    for position, memory in enumerate(survey.memories):
        positions[memory.project].append(position)
    for project, of_project in positions.items():
        hashes = [survey.memories[position].text_hash for position in of_project]
        held, forgotten = await _known(session, caller, homes.get(project), hashes)
        chosen: dict[bytes, int] = {}
        for position, digest in zip(of_project, hashes, strict=True):
            if digest in forgotten:
                plan.stay_forgotten.add(position)
            # Of entries with one text the first counts, unless a later one was forgotten.
            elif digest not in held and (digest not in chosen or position in survey.forgotten):
                chosen[digest] = position
        plan.new.update(chosen.values())
    return plan


async def _known(
    session: Session, caller: Caller, scope_id: UUID | None, hashes: list[bytes]
) -> tuple[set[bytes], set[bytes]]:
    """Which of these the scope holds, and which were forgotten or erased there."""
    if scope_id is None:
        return set(), set()
    held: set[bytes] = set()
    gone = await lookup.hashes_once_forgotten(session, scope_id)
    if above := caller.access.lineage_ids(scope_id)[1:]:
        promoted = select(MemoryVersion.text_hash).join(Memory)
        promoted = promoted.where(MemoryVersion.scope_id == scope_id)
        held.update(await session.scalars(promoted.where(col(Memory.scope_id).in_(above))))
    active = select(Memory.text_hash).where(Memory.scope_id == scope_id)
    active = active.where(Memory.status == MemoryStatus.ACTIVE)
    for start in range(0, len(hashes), _LOOKED_UP_AT_ONCE):
        some = hashes[start : start + _LOOKED_UP_AT_ONCE]
        held.update(await session.scalars(active.where(among(col(Memory.text_hash), some))))
        gone |= await erased_among(session, scope_id, some)
    return held, gone - held
