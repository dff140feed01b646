"""The one path by which passages change, together with their terms and index tasks."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Sequence
from uuid import UUID, uuid4, uuid5

from sqlalchemy import ColumnElement, bindparam, delete, text, update
from sqlalchemy.dialects.postgresql import JSONB, insert
from sqlmodel import col, select

from app.db.database import Session, among
from app.db.tables import MemoryVector, Passage, Transcript, Turn
from app.search.passages import Stretch, cut_turn, is_still_said
from app.services import literal
from app.services.index import tasks

_INLINE_CHARS = 4_000

# No row unless the turn still needs passages. With it come the assistant's last quotable words.
_BEFORE_ADDING = text("""
SELECT earlier.id, (
    SELECT text FROM passages WHERE turn_id = earlier.id AND role = 'assistant'
    ORDER BY number DESC LIMIT 1
) AS last_words
FROM turns t JOIN scopes s ON s.id = t.scope_id LEFT JOIN LATERAL (
    SELECT id FROM turns WHERE user_id = t.user_id AND session_id = t.session_id
        AND scope_id = t.scope_id AND meta = t.meta AND created_at < t.created_at
    ORDER BY created_at DESC LIMIT 1
) earlier ON true
WHERE t.id = :id AND t.messages = :messages
    AND NOT EXISTS (SELECT FROM passages WHERE turn_id = t.id)
FOR SHARE OF t
""").bindparams(bindparam("messages", type_=JSONB))
_GROW = text("""
INSERT INTO transcripts AS t
    (id, user_id, scope_id, passage_count, term_total, last_said_at, utc_offset_seconds)
VALUES (:id, :user_id, :scope_id, :count, :length, :said_at, :offset)
ON CONFLICT (id) DO UPDATE SET
    passage_count = t.passage_count + excluded.passage_count,
    term_total = t.term_total + excluded.term_total,
    last_said_at = greatest(t.last_said_at, excluded.last_said_at),
    utc_offset_seconds = CASE WHEN excluded.last_said_at >= t.last_said_at
        THEN excluded.utc_offset_seconds ELSE t.utc_offset_seconds END
""")


async def add(session: Session, turn: Turn) -> None:
    """Make a turn quotable, unless it is already, or it or its scope was erased meanwhile."""
    still_there = await session.execute(_BEFORE_ADDING, {"id": turn.id, "messages": turn.messages})
    if (before := still_there.first()) is None:
        return
    messages = [(message["role"], message["text"]) for message in turn.messages or []]

    def cut() -> list[tuple[Stretch, bytes]]:
        stretches = cut_turn(messages, before.last_words or "")
        return [(one, literal.pack_terms(one.in_reply_to, one.text)) for one in stretches]

    is_long = sum(len(text) for _, text in messages) > _INLINE_CHARS
    if not (stretches := await asyncio.to_thread(cut) if is_long else cut()):
        return
    transcript_id = await _grow_transcript(session, turn, [terms for _, terms in stretches])
    shared = {"transcript_id": transcript_id, "turn_id": turn.id, "said_at": turn.ended_at}
    rows = [
        one._asdict()
        | shared
        | {
            "id": uuid4(),
            "terms": terms,
            "asked_in": before.id if one.role == "user" and one.in_reply_to else None,
        }
        for one, terms in stretches
    ]
    inserted = (
        insert(Passage)
        .returning(col(Passage.number), col(Passage.terms))
        .execution_options(render_nulls=True)
    )
    documents = [literal.Document(*row) for row in await session.execute(inserted, rows)]
    await literal.add(session, transcript_id, documents)
    await tasks.enqueue(session, [document.number for document in documents], bulk=True)


async def remove(session: Session, which: ColumnElement[bool]) -> None:
    """`which` is a condition on `Passage`."""
    concerned = col(Transcript.id).in_(select(Passage.transcript_id).where(which))
    in_order = select(Transcript.id).where(concerned).order_by(col(Transcript.id))
    if not (await session.scalars(in_order.with_for_update(key_share=True))).all():
        return
    deleted = delete(Passage).where(which).execution_options(synchronize_session=False)
    removed = defaultdict(list)
    for transcript_id, number, terms in await session.execute(
        deleted.returning(col(Passage.transcript_id), col(Passage.number), col(Passage.terms))
    ):
        removed[transcript_id].append(literal.Document(number, terms))
    for transcript_id, documents in removed.items():
        length = sum(literal.length_of(document.terms) for document in documents)
        await session.execute(
            update(Transcript)
            .where(col(Transcript.id) == transcript_id)
            .values(
                passage_count=Transcript.passage_count - len(documents),
                term_total=Transcript.term_total - length,
            )
        )
        await literal.remove(session, transcript_id, documents)
        numbers = [document.number for document in documents]
        await session.execute(
            delete(MemoryVector).where(among(col(MemoryVector.memory_number), numbers))
        )
        await tasks.enqueue(session, numbers, bulk=True)


async def remove_turns(session: Session, turn_ids: Collection[UUID]) -> None:
    await remove(session, among(Passage.turn_id, turn_ids) | among(Passage.asked_in, turn_ids))


async def remove_stale(session: Session, turn: Turn) -> None:
    """After something was cut from the turn."""
    texts = [message["text"] for message in turn.messages or []]
    stale = [
        passage.number
        for passage in await session.scalars(select(Passage).where(Passage.turn_id == turn.id))
        if not is_still_said(Stretch(passage.role, passage.text, passage.in_reply_to), texts)
    ]
    await remove(session, among(Passage.number, stale) | (col(Passage.asked_in) == turn.id))


async def remove_transcripts(session: Session, which: ColumnElement[bool]) -> None:
    """Before their user or scope is deleted. `which` is a condition on `Transcript`."""
    await remove(session, col(Passage.transcript_id).in_(select(Transcript.id).where(which)))


async def _grow_transcript(session: Session, turn: Turn, terms: Sequence[bytes]) -> UUID:
    """Its row stays locked, so changes to its term counts take turns."""
    transcript_id = uuid5(turn.user_id, str(turn.scope_id))
    sizes = {"count": len(terms), "length": sum(map(literal.length_of, terms))}
    whose = {"id": transcript_id, "user_id": turn.user_id, "scope_id": turn.scope_id}
    when = {"said_at": turn.ended_at, "offset": turn.utc_offset_seconds}
    await session.execute(_GROW, sizes | whose | when)
    return transcript_id
