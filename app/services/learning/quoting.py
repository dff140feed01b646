"""Which turns become quotable, as they are learned from or long after."""

from collections.abc import Iterable

from sqlalchemy import update
from sqlmodel import col, select

from app.db.database import Database, Session, among
from app.db.tables import Job, Turn
from app.learners import base
from app.schemas.learning import Fate
from app.services import passages
from app.services.access import Caller
from app.services.jobs import queue
from app.services.jobs.queue import Claim
from app.services.learning import turn_text
from app.services.memories import erasure
from app.services.runtime import Runtime

_TURNS_AT_ONCE = 20
_SAYS_WHAT_IS_WITHHELD = {Fate.BLOCKED, Fate.FORGOTTEN, "nothing_to_forget"}


async def may_be_quoted(db: Database, caller: Caller, turn: Turn) -> bool:
    """Recall cannot compare with an erased text, so that is looked for before passages are made.

    A turn that is learned from again gets none back that were taken from it for good.
    """
    if turn.findings is not None:
        return False
    scope_ids = turn_text.scopes_around(caller, turn)
    said = "\n".join(m["text"] for m in turn.messages or [] if m["role"] in ("user", "assistant"))
    return not any([await erasure.erased_spans(db, scope_id, said) for scope_id in scope_ids])


async def make_quotable(session: Session, turn: Turn, fates: Iterable[str | None]) -> None:
    """Not a turn that said what is withheld, since the rest of it and the reply turn on that.

    `fates` are the outcomes and reasons of what was found in it.
    """
    if _SAYS_WHAT_IS_WITHHELD.isdisjoint(fates):
        await passages.add(session, turn)


async def quote_stored_turns(runtime: Runtime, claim: Claim) -> None:
    """Those of one user that await passages: an earlier release's, or ones that were imported."""
    waiting = select(Turn, Job.result).outerjoin(Job, col(Job.turn_id) == Turn.id)
    waiting = waiting.where(Turn.user_id == claim.user_id, Turn.awaits_passages)
    while True:
        async with runtime.db.transaction() as session:
            rows = await session.execute(
                waiting.order_by(col(Turn.created_at)).limit(_TURNS_AT_ONCE)
            )
            if not (turns := rows.all()):
                return await queue.finish(session, claim)
        asking = [await _asks_for_secrecy(runtime, turn) for turn, _ in turns]
        async with runtime.db.transaction() as session:
            for (turn, counts), asks in zip(turns, asking, strict=True):
                if not asks:
                    await make_quotable(
                        session, turn, [fate for fate, n in (counts or {}).items() if n]
                    )
                elif before := await session.scalar(turn_text.before(turn)):
                    await passages.remove_turns(session, [before.id])
            done = update(Turn).where(among(col(Turn.id), [turn.id for turn, _ in turns]))
            await session.execute(done.values(awaits_passages=False))
            await queue.renew(session, claim)


QUOTE_STORED_TURNS = queue.Kind("passages", quote_stored_turns, needs_embedder=True)


async def _asks_for_secrecy(runtime: Runtime, turn: Turn) -> bool:
    """Read by the built-in learner, which costs nothing, whichever learner is configured."""
    messages = [base.Message(**message) for message in turn.messages or []]
    reading = await base.read_turn(runtime.learners.built_in(), base.Turn(messages, turn.ended_at))
    return bool(reading.private or reading.forget) or any(
        d.reason == "not_to_keep" for d in reading.dropped
    )
