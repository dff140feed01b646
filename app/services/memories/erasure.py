"""Removing a memory's text from every table for good."""

import re
from collections.abc import Collection, Sequence
from uuid import UUID

from sqlalchemy import Text, cast, delete, func, or_, union, update
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from app.db.database import Session
from app.db.tables import (
    ErasedText,
    Memory,
    MemorySource,
    MemoryVersion,
    Review,
    ReviewSource,
    Scope,
    Turn,
)
from app.services.access import Caller
from app.services.keyed_hash import keyed_hashes
from app.services.memories import lookup, writes

_ERASED = "[erased]"
# Shorter texts turn up by chance in turns that have nothing to do with them.
_SHORTEST_REDACTED = 4


async def erase(
    session: Session, caller: Caller, memory_id: UUID, expected_version: int | None
) -> None:
    memory = await lookup.lock_one(session, caller, memory_id, expected_version)
    history = select(MemoryVersion).where(MemoryVersion.memory_id == memory_id)
    versions = (await session.scalars(history)).all()
    hashes = list({version.text_hash for version in versions})
    lived_in = select(Scope.id).where(col(Scope.id).in_({v.scope_id for v in versions}))
    scope_ids = set(await session.scalars(lived_in))

    marks = [
        {"scope_id": scope_id, "keyed_hash": keyed}
        for keyed in await keyed_hashes(session, hashes)
        for scope_id in scope_ids
    ]
    await session.execute(insert(ErasedText).on_conflict_do_nothing(), marks)
    await _erase_reviews_and_sources(session, memory, scope_ids, hashes)
    for text in {version.text.strip().rstrip(".。!！") for version in versions}:
        if len(text) >= _SHORTEST_REDACTED:
            await _redact_turns(session, caller, scope_ids, text)
    await writes.remove(session, caller, memory, "memory.erased")


async def erased_among(session: Session, scope_id: UUID, hashes: Sequence[bytes]) -> set[bytes]:
    """Which of these text hashes were erased from the scope."""
    by_keyed = dict(zip(await keyed_hashes(session, list(hashes)), hashes, strict=True))
    marks = select(ErasedText.keyed_hash).where(
        ErasedText.scope_id == scope_id, col(ErasedText.keyed_hash).in_(by_keyed)
    )
    return {by_keyed[keyed] for keyed in await session.scalars(marks)}


async def _erase_reviews_and_sources(
    session: Session, memory: Memory, scope_ids: Collection[UUID], hashes: list[bytes]
) -> None:
    links = (Review.target_id, Review.promoted_id, Review.memory_id)
    same_text = col(Review.scope_id).in_(scope_ids) & col(Review.text_hash).in_(hashes)
    its_reviews = or_(same_text, *(col(link) == memory.id for link in links))
    sources = union(
        select(MemorySource.turn_id).where(MemorySource.memory_id == memory.id),
        select(ReviewSource.turn_id).join(Review).where(its_reviews),
    )
    await session.execute(update(Turn).where(col(Turn.id).in_(sources)).values(messages=None))
    await session.execute(delete(Review).where(its_reviews))


async def _redact_turns(
    session: Session, caller: Caller, scope_ids: Collection[UUID], text: str
) -> None:
    """Turns that only repeat the text keep the rest of theirs."""
    as_stored = func.btrim(cast(func.to_jsonb(cast(text, Text)), Text), '"')
    repeating = select(Turn).where(
        (col(Turn.user_id) == caller.user_id) | col(Turn.scope_id).in_(scope_ids),
        func.strpos(func.lower(cast(col(Turn.messages), Text)), func.lower(as_stored)) > 0,
    )
    repeat = re.compile(re.escape(text), re.IGNORECASE)
    for turn in await session.scalars(repeating.with_for_update(key_share=True)):
        turn.messages = [m | {"text": repeat.sub(_ERASED, m["text"])} for m in turn.messages or []]
