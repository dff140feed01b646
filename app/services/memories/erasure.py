"""Removing a memory's text from every table for good, and knowing it again by its keyed hash."""

import asyncio
import hmac
from collections.abc import Collection, Sequence
from hashlib import sha256
from itertools import islice
from typing import Any
from uuid import UUID

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    delete,
    or_,
    union,
    update,
)
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from app.db.database import Database, Session, among
from app.db.tables import (
    ErasedText,
    Job,
    Memory,
    MemorySource,
    MemoryVector,
    MemoryVersion,
    Review,
    ReviewSource,
    Scope,
    Transcript,
)
from app.services.access import Caller
from app.services.index import collections
from app.services.jobs import queue
from app.services.keyed_hash import keyed_hashes
from app.services.learning import turn_text
from app.services.memories import lookup, redaction, writes
from app.services.memories.content import text_hash
from app.services.memories.redaction import MARK, Erased
from app.services.recall.echoes import remove_echoes
from app.services.runtime import Runtime
from app.text import verbatim
from app.text.verbatim import Span
from app.vocabulary import MemoryStatus

_ECHOED_VERSIONS = 20
_MOST_WINDOWS = 100_000
_LONGEST_UNCOUNTED = 40

_MARKED = """
SELECT (SELECT hash_key FROM instance), array_agg(DISTINCT tokens)
FROM erased_texts WHERE scope_id = $1 HAVING count(*) > 0
"""
_MARKS = "SELECT keyed_hash FROM erased_texts WHERE scope_id = $1 AND keyed_hash = ANY($2)"


async def erase(
    runtime: Runtime,
    session: Session,
    caller: Caller,
    memory_id: UUID,
    expected_version: int | None,
) -> None:
    memory = await lookup.lock_one(session, caller, memory_id, expected_version)
    history = select(MemoryVersion.scope_id, MemoryVersion.text_hash, MemoryVersion.text)
    versions = await session.execute(history.where(MemoryVersion.memory_id == memory_id).distinct())
    erased = await asyncio.to_thread(Erased.of, memory, versions.all())
    lived_in = select(Scope.id).where(among(col(Scope.id), erased.scope_ids))
    for scope_id in (await session.scalars(lived_in.order_by(col(Scope.id)))).all():
        await _mark(session, scope_id, erased.texts)

    links = (Review.target_id, Review.promoted_id, Review.memory_id)
    same_text = among(col(Review.scope_id), erased.scope_ids) & among(
        col(Review.text_hash), erased.texts
    )
    its_reviews = or_(same_text, *(col(link) == memory_id for link in links))
    await redaction.erase_sources(
        session, erased, _sources(col(Memory.id) == memory_id, its_reviews)
    )
    await session.execute(delete(Review).where(its_reviews))
    await redaction.redact_reviews(session, caller, erased)
    await redaction.redact_turns(session, caller, erased)
    await _remove_echoes(runtime, session, caller, erased)
    await queue.drop_files(session, col(Job.user_id) == caller.user_id)
    await writes.remove(session, caller, memory, "memory.erased")


async def _remove_echoes(
    runtime: Runtime, session: Session, caller: Caller, erased: Erased
) -> None:
    """Turns that say it in other words keep their text, but are no longer quoted."""
    memory, collection = erased.memory, await collections.to_search(runtime)
    stored = (
        await session.get(MemoryVector, (memory.number, collection.space)) if collection else None
    )
    own = (col(Transcript.user_id) == caller.user_id) & among(
        col(Transcript.scope_id), caller.access.readable_ids
    )
    shared = col(Transcript.scope_id).in_(erased.readers)
    earlier = (text for text in erased.texts.values() if text not in (memory.text, MARK))
    for text in (memory.text, *islice(earlier, _ECHOED_VERSIONS)):
        whose = own | shared if erased.distinctive.find(text) else own
        vectors = stored.vectors if stored and text == memory.text else None
        await remove_echoes(runtime, session, whose, text, vectors)


async def erase_traces_of_scopes(session: Session, scope_ids: Collection[UUID]) -> None:
    """What would outlive scopes that are deleted: source turns, and versions written there."""
    inside = among(col(Memory.scope_id), scope_ids)
    sources = await session.scalars(_sources(inside, among(col(Review.scope_id), scope_ids)))
    await turn_text.drop_text(session, sources.all())

    written_there = among(col(MemoryVersion.scope_id), scope_ids)
    above = select(Scope.root_id).where(among(col(Scope.id), scope_ids))
    promoted = select(Memory.id).join(Scope).where(col(Scope.root_id).in_(above), ~inside)
    left_behind = written_there & col(MemoryVersion.memory_id).in_(promoted)
    past = select(Memory.scope_id, Memory.status, Memory.text_hash, MemoryVersion).join(
        MemoryVersion
    )
    for scope_id, status, present, version in (
        await session.execute(past.where(left_behind))
    ).all():
        if version.text_hash != present:
            await writes.touch_scope(session, scope_id, withheld_revision=1)
            if status is MemoryStatus.FORGOTTEN:
                await _mark(session, scope_id, {version.text_hash: version.text})
    blank: dict[str, Any] = {"title": MARK, "text": MARK, "tags": [], "meta": {}, "reason": None}
    blanking = update(MemoryVersion).where(left_behind).values(blank)
    await session.execute(blanking.execution_options(synchronize_session=False))


async def erased_among(session: Session, scope_id: UUID, hashes: Sequence[bytes]) -> set[bytes]:
    """Which of these text hashes were erased from the scope."""
    by_keyed = dict(zip(await keyed_hashes(session, list(hashes)), hashes, strict=True))
    marks = select(ErasedText.keyed_hash).where(
        ErasedText.scope_id == scope_id, among(col(ErasedText.keyed_hash), by_keyed)
    )
    return {by_keyed[keyed] for keyed in await session.scalars(marks)}


def conversation_hash(session_id: str) -> bytes:
    """It stands among the marks of erased texts, and equals none of theirs."""
    return sha256(b"\0" + session_id.encode()).digest()


async def mark_conversation(session: Session, personal_id: UUID, session_id: str) -> None:
    """So that importing an earlier export does not bring it back."""
    (keyed,) = await keyed_hashes(session, [conversation_hash(session_id)])
    mark = insert(ErasedText).values(scope_id=personal_id, keyed_hash=keyed, tokens=0)
    await session.execute(mark.on_conflict_do_nothing())


async def erased_spans(db: Database, scope_id: UUID, text: str) -> list[Span]:
    """Where the text says word for word what was erased from the scope."""
    if not (marked := await db.fetch(_MARKED, scope_id)):
        return []
    key, counts = marked[0]
    lengths = {*filter(None, counts), *(range(1, _LONGEST_UNCOUNTED) if None in counts else ())}

    def hashed() -> dict[Span, bytes]:
        spans = verbatim.clause_runs(text)
        spans.update(islice(verbatim.windows(text, sorted(lengths)), _MOST_WINDOWS))
        return {span: hmac.digest(key, text_hash(span.of(text)), "sha256") for span in spans}

    hashes = await asyncio.to_thread(hashed)
    found = {row[0] for row in await db.fetch(_MARKS, scope_id, set(hashes.values()))}
    return [span for span, keyed in hashes.items() if keyed in found]


async def _mark(session: Session, scope_id: UUID, texts: dict[bytes, str]) -> None:
    counts = await asyncio.to_thread(
        lambda: [None if text == MARK else len(verbatim.tokens(text)) for text in texts.values()]
    )
    marks = [
        {"scope_id": scope_id, "keyed_hash": keyed, "tokens": count}
        for keyed, count in zip(await keyed_hashes(session, list(texts)), counts, strict=True)
    ]
    await session.execute(insert(ErasedText).on_conflict_do_nothing(), marks)
    await writes.touch_scope(session, scope_id, withheld_revision=1)


def _sources(memories: ColumnElement[bool], reviews: ColumnElement[bool]) -> CompoundSelect[UUID]:
    return union(
        select(MemorySource.turn_id).join(Memory).where(memories),
        select(ReviewSource.turn_id).join(Review).where(reviews),
    )
