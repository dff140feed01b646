"""The text of stored turns: who reads it, and every way in which it is taken away."""

from collections.abc import Callable, Collection, Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, delete, exists, literal_column, update
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from app.db.database import Database, Session, among
from app.db.tables import Job, Memory, MemorySource, Review, ReviewSource, Turn
from app.schemas.learning import Finding, Source
from app.search.terms import query_terms, text_terms
from app.services import passages
from app.services.access import Caller
from app.services.jobs import queue
from app.vocabulary import MemoryStatus, Origin, ReviewStatus

EARLIER_TURNS = 3
_OPENING_CHARS = 160
_MOST = 0.6
_DROPPED_AT_ONCE = 1_000

_PAST_KEEPING = f"""
SELECT t.id FROM users u, LATERAL (
    SELECT id FROM turns WHERE user_id = u.id AND messages IS NOT NULL
      AND created_at < now() - make_interval(
        days => least(coalesce((u.settings ->> 'keep_conversations_days')::int, $1), $2))
    LIMIT {_DROPPED_AT_ONCE}
) t LIMIT {_DROPPED_AT_ONCE}
"""
_FINDINGS_WITHOUT_TEXT: ColumnElement[Any] = literal_column(
    "(SELECT jsonb_agg(one - 'text') FROM jsonb_array_elements(turns.findings) one)"
)


_FIRST_SAID = '$[*] ? (@.role == "user" && @.text != "").text'
OPENING: ColumnElement[str | None] = literal_column(
    f"left(jsonb_path_query_first(turns.messages, '{_FIRST_SAID}') #>> '{{}}', {_OPENING_CHARS})"
)
"""The start of what the user said in a turn."""


def visible_to(caller: Caller) -> ColumnElement[bool]:
    """The turns that the caller may know of."""
    own = col(Turn.user_id) == caller.user_id
    if caller.service_token_id:
        return own & among(col(Turn.scope_id), caller.access.readable_ids)
    return own


def may_read(caller: Caller, turn: Turn) -> bool:
    """A turn may hold personal facts wherever it was said."""
    in_reach = not caller.service_token_id or turn.scope_id in caller.access.grants
    return turn.user_id == caller.user_id and caller.access.personal is not None and in_reach


def scopes_around(caller: Caller, turn: Turn) -> set[UUID]:
    """Those that the turn could recall from."""
    access = caller.access
    lineage = access.lineage_ids(turn.scope_id) if turn.scope_id in access.grants else []
    return {*lineage, *([access.personal.id] if access.personal else [])}


def as_source(caller: Caller, turn: Turn, user_name: str) -> Source:
    hidden = [] if may_read(caller, turn) else ["session_id", "turn_id", "messages"]
    return Source(**turn.model_dump() | dict.fromkeys(hidden), user_name=user_name)


def findings_for(caller: Caller, stored: list[dict[str, Any]] | None) -> list[Finding]:
    """Without personal memory, a service learns only the fate of what is not in its scopes."""
    findings = [Finding(**each) for each in stored or []]
    return [
        each
        if caller.access.personal or each.scope_id in caller.access.grants
        else Finding(outcome=each.outcome, reason=each.reason)
        for each in findings
    ]


def before(turn: Turn) -> SelectOfScalar[Turn]:
    """The few turns that give it its context, newest first."""
    earlier = select(Turn).where(
        Turn.user_id == turn.user_id,
        Turn.session_id == turn.session_id,
        Turn.scope_id == turn.scope_id,
        Turn.created_at < turn.created_at,
    )
    return earlier.order_by(col(Turn.created_at).desc()).limit(EARLIER_TURNS)


def says_most_of(said: str, fact: str) -> bool:
    terms = set(query_terms(fact))
    return bool(terms) and len(terms.intersection(text_terms(said))) >= _MOST * len(terms)


async def learned_only_from(
    session: Session, scope_ids: Collection[UUID], turn_ids: Sequence[UUID]
) -> tuple[Sequence[Memory], Sequence[Review]]:
    """The active memories and pending reviews that these turns, and nothing else, gave."""
    memory_source = select(MemorySource).where(MemorySource.memory_id == Memory.id)
    from_these = among(col(MemorySource.turn_id), turn_ids)
    memories = select(Memory).where(
        col(Memory.id).in_(select(MemorySource.memory_id).where(from_these)),
        among(col(Memory.scope_id), scope_ids),
        Memory.status == MemoryStatus.ACTIVE,
        Memory.origin == Origin.LEARNED,
        ~exists(memory_source.where(~from_these)),
        # One that is older than its sources was only repeated by them.
        exists(memory_source.join(Turn).where(Turn.created_at <= Memory.created_at)),
    )
    by_these = among(col(ReviewSource.turn_id), turn_ids)
    reviews = select(Review).where(
        col(Review.id).in_(select(ReviewSource.review_id).where(by_these)),
        among(col(Review.scope_id), scope_ids),
        Review.status == ReviewStatus.PENDING,
        col(Review.from_turn),
        ~exists(select(ReviewSource).where(ReviewSource.review_id == Review.id, ~by_these)),
    )
    return (await session.scalars(memories)).all(), (await session.scalars(reviews)).all()


async def rewrite(
    session: Session, turn: Turn, messages: list[dict[str, str]], repeats: Callable[[str], bool]
) -> None:
    """Cut something from a locked turn. The findings that repeat it lose their text."""
    turn.messages, turn.progress = messages, None
    if turn.findings:
        turn.findings = [
            each | {"text": None} if repeats(each.get("text") or "") else each
            for each in turn.findings
        ]
    await session.flush()
    await passages.remove_stale(session, turn)


async def drop_text(session: Session, turn_ids: Collection[UUID]) -> None:
    """Who said something when stays, and what became of it."""
    textless = {"messages": None, "progress": None, "findings": _FINDINGS_WITHOUT_TEXT}
    dropping = update(Turn).where(among(col(Turn.id), turn_ids)).values(textless)
    await session.execute(dropping.execution_options(synchronize_session=False))
    await passages.remove_turns(session, turn_ids)


async def remove(session: Session, turn_ids: Collection[UUID]) -> None:
    # Locked in a job's own order: its turn, then passages, then its place in the queue.
    locked = select(Turn.id).where(among(col(Turn.id), turn_ids)).order_by(col(Turn.id))
    await session.execute(locked.with_for_update())
    await passages.remove_turns(session, turn_ids)
    await queue.cancel(
        session, among(col(Job.turn_id), turn_ids) & col(Job.status).in_(queue.UNFINISHED)
    )
    await session.execute(delete(Turn).where(among(col(Turn.id), turn_ids)))


async def drop_old_text(db: Database, default_days: int, most_days: int | None) -> None:
    while rows := await db.fetch(_PAST_KEEPING, default_days, most_days):
        async with db.transaction() as session:
            await drop_text(session, [row["id"] for row in rows])
