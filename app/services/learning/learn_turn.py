"""Learning from one turn: extract its facts, route each to a scope, and pass them to the gate."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta, timezone

from sqlmodel import col, select

from app.db.database import Session
from app.db.tables import Turn, User
from app.learners import base
from app.schemas.settings import Settings
from app.services.access import Caller, load_access
from app.services.jobs import queue
from app.services.jobs.queue import Claim, ClaimLost, JobFailed
from app.services.learning.evidence import nearest_memories
from app.services.learning.gate import Gate, Outdated
from app.services.learning.proposal import Proposal
from app.services.runtime import Runtime
from app.vocabulary import JobStatus, Outcome, ScopeKind

_EARLIER_TURNS = 3
_CONTEXT_CHARS = 2_000


async def learn_turn(runtime: Runtime, claim: Claim) -> None:
    """All of a turn's facts commit together with the job's end, or none does."""
    learner = runtime.learners.require()
    caller = await _caller(runtime, claim)
    async with runtime.db.transaction() as session:
        turn = await session.get(Turn, claim.turn_id)
        if turn is None or not caller.settings.learn_from_turns:
            await queue.finish(session, claim, JobStatus.CANCELLED)
            return None
        earlier = await _earlier_messages(session, turn)
    if turn.messages is None:
        raise JobFailed("The turn's text is no longer kept.")
    messages = [base.Message(**message) for message in turn.messages]
    local_time = turn.ended_at.astimezone(timezone(timedelta(seconds=turn.utc_offset_seconds)))
    known = await _known(runtime, caller, turn, messages)
    facts = await learner.extract(base.Turn(messages, local_time, earlier, known))

    gate = Gate(runtime)
    while True:
        # Roles and settings may have changed while a model was thinking.
        caller = await _caller(runtime, claim)
        judgement = await gate.judge(caller, _routed(caller, turn, facts))
        latest = await _caller(runtime, claim)
        same_places = _routed(latest, turn, facts) == _routed(caller, turn, facts)
        if latest.settings == caller.settings and same_places:
            with suppress(Outdated):
                async with runtime.db.transaction() as session:
                    counts = Counter(r.outcome for r in await gate.commit(session, judgement))
                    outcomes = {outcome.value: counts[outcome] for outcome in Outcome}
                    return await queue.finish(session, claim, result=outcomes)


LEARN = queue.Kind("learn", learn_turn, needs_embedder=True)


def _routed(caller: Caller, turn: Turn, facts: list[base.Fact]) -> list[Proposal]:
    return [routed for fact in facts if (routed := route(caller, turn, fact))]


def route(caller: Caller, turn: Turn, fact: base.Fact) -> Proposal | None:
    """None for a team's fact that this user may not, or does not want to, teach it."""
    access = caller.access
    grant = access.grants.get(turn.scope_id)
    if fact.personal or turn.scope_id == access.personal_id:
        scope_id, needs_review = access.personal_id, False
    elif grant and grant.kind is ScopeKind.PROJECT and access.is_private(grant):
        scope_id, needs_review = grant.id, False
    elif grant and grant.writable and caller.settings.topic_learning:
        scope_id, needs_review = grant.id, grant.kind is not ScopeKind.TOPIC
    else:
        return None
    return Proposal.of(scope_id, fact.text, fact.title, fact.tags, needs_review, turn.id)


async def _caller(runtime: Runtime, claim: Claim) -> Caller:
    async with runtime.db.transaction() as session:
        user = await session.get(User, claim.user_id)
    if user is None:
        raise ClaimLost
    access, settings = await load_access(runtime.db, user.id), Settings(**user.settings)
    return Caller(user.id, access, settings, service_token_id=claim.service_token_id)


async def _earlier_messages(session: Session, turn: Turn) -> list[base.Message]:
    query = select(Turn.messages).where(
        Turn.user_id == turn.user_id,
        Turn.session_id == turn.session_id,
        # What was said in one scope must not teach another through a "yes".
        Turn.scope_id == turn.scope_id,
        Turn.created_at < turn.created_at,
    )
    newest = await session.scalars(
        query.order_by(col(Turn.created_at).desc()).limit(_EARLIER_TURNS)
    )
    return [base.Message(**message) for each in reversed(newest.all()) for message in each or []]


async def _known(
    runtime: Runtime, caller: Caller, turn: Turn, messages: list[base.Message]
) -> list[str]:
    said = "\n".join(message.text for message in messages if message.role == "user")
    # Only a chat model reads these.
    if not runtime.config.llm_url or not said.strip():
        return []
    scope_ids = [caller.access.personal_id]
    if turn.scope_id in caller.access.grants:
        scope_ids += caller.access.lineage_ids(turn.scope_id)
    nearest = await nearest_memories(runtime, list(set(scope_ids)), said[:_CONTEXT_CHARS])
    return [memory.text for memory in nearest]
