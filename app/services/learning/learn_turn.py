"""Learning from one turn: read it, do as its user asked, and pass its facts to the gate."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta, timezone
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import update
from sqlmodel import col

from app.db.database import Session
from app.db.tables import Turn
from app.learners import base
from app.schemas.learning import Fate, Finding, Remembered
from app.services.access import Caller
from app.services.jobs import queue
from app.services.jobs.queue import Claim, ClaimLost, JobFailed
from app.services.learning import forgetting, quoting, turn_text
from app.services.learning.evidence import Neighbourhood
from app.services.learning.gate import Gate, Outdated
from app.services.learning.proposal import Decision, Proposal, tidy_content
from app.services.memories import writes
from app.services.reviews import proposals as reviews
from app.services.runtime import Runtime
from app.vocabulary import JobStatus, Outcome, ScopeKind

_CONTEXT_CHARS = 2_000
_DROPPED_SHOWN = 20
_DROPPED_CHARS = 300

# What was said in one scope must not teach another through a "yes".
_TURN_AND_CONTEXT = f"""
SELECT * FROM turns WHERE id = $1
UNION ALL
SELECT earlier.* FROM turns t, LATERAL (
    SELECT * FROM turns
    WHERE (user_id, session_id, scope_id) = (t.user_id, t.session_id, t.scope_id)
      AND created_at < t.created_at
    ORDER BY created_at DESC LIMIT {turn_text.EARLIER_TURNS}
) earlier WHERE t.id = $1
ORDER BY created_at
"""


class _Progress(BaseModel):
    """Kept on the turn until its job ends, so that no attempt pays for a reading twice."""

    reading: base.Reading
    findings: list[Finding] = []


async def learn_turn(runtime: Runtime, claim: Claim) -> None:
    """All of a turn's facts commit together with the job's end, or none does."""
    if not (rows := await runtime.db.fetch(_TURN_AND_CONTEXT, claim.turn_id)):
        raise ClaimLost
    *before, turn = (Turn(**row) for row in rows)
    caller = await _caller(runtime, claim, turn)
    if not caller.settings.learn_from_turns:
        async with runtime.db.transaction() as session:
            await queue.finish(session, claim, JobStatus.CANCELLED)
        return
    if turn.messages is None:
        raise JobFailed("The turn's text is no longer kept.", reason="turn_text_gone")
    before = [each for each in before if _in_reach(caller, each)]
    if turn.progress:
        progress = _Progress(**turn.progress)
    else:
        progress = await _read(runtime, caller, turn, before)
    if progress.reading.forget or progress.reading.private:
        progress = await _do_as_asked(runtime, claim, turn, before, progress)
    quotable = await quoting.may_be_quoted(runtime.db, caller, turn)
    await _learn_facts(runtime, claim, caller, turn, progress, quotable=quotable)


LEARN = queue.Kind("learn", learn_turn, needs_embedder=True)


def route(caller: Caller, turn: Turn, fact: base.Fact) -> Proposal | Finding:
    """Where the fact is proposed, or why it is dropped."""
    content = tidy_content(
        fact.title,
        fact.text,
        fact.tags,
        said_at=turn.ended_at,
        expires_at=fact.expires_at,
        pinned=fact.standing,
        metadata=turn.meta,
    )
    access = caller.access
    grant = access.personal if fact.personal else access.grants.get(turn.scope_id)
    if grant is None:
        reason = "personal_not_granted" if fact.personal else "no_write_access"
    elif not grant.writable:
        reason = "no_write_access"
    elif (direct := access.is_private(grant) and grant.kind is not ScopeKind.TOPIC) or (
        caller.settings.topic_learning
    ):
        needs_review = not direct and grant.kind is not ScopeKind.TOPIC
        more = {"from_turn": True, "says_a_change": fact.changes}
        return Proposal.of(caller, grant.id, content, needs_review=needs_review, **more)
    else:
        reason = "topic_learning_off"
    return Finding(text=content.text, outcome=Fate.DROPPED, reason=reason)


async def _caller(runtime: Runtime, claim: Claim, turn: Turn) -> Caller:
    """Within the limits of whoever handed the turn over, and of whoever asked for this run."""
    caller = await queue.caller_of(runtime.db, claim)
    if turn.root_ids is None:
        return caller
    return replace(caller, access=caller.access.within(turn.root_ids))


def _in_reach(caller: Caller, earlier: Turn) -> bool:
    """Any turn may hold personal facts, unless it was handed over within the same limits."""
    access = caller.access
    return bool(
        access.personal or (earlier.root_ids and set(earlier.root_ids) <= access.grants.keys())
    )


async def _read(runtime: Runtime, caller: Caller, turn: Turn, before: list[Turn]) -> _Progress:
    learner = runtime.learners.require()
    messages = [base.Message(**message) for message in turn.messages or []]
    earlier = [base.Message(**message) for each in before for message in each.messages or []]
    local_time = turn.ended_at.astimezone(timezone(timedelta(seconds=turn.utc_offset_seconds)))
    paid = bool(runtime.config.llm_url)
    known = await _known(runtime, caller, turn, messages) if paid else []
    reading = await base.read_turn(learner, base.Turn(messages, local_time, earlier, known))
    progress = _Progress(reading=reading)
    if paid and (reading.facts or reading.forget or reading.private):
        async with runtime.db.transaction() as session:
            await _keep(session, turn, progress)
    return progress


async def _known(
    runtime: Runtime, caller: Caller, turn: Turn, messages: list[base.Message]
) -> list[str]:
    said = "\n".join(message.text for message in messages if message.role == "user")
    scope_ids = turn_text.scopes_around(caller, turn)
    if not said.strip() or not scope_ids:
        return []
    neighbourhood = Neighbourhood(runtime, said[:_CONTEXT_CHARS])
    nearest = await neighbourhood.memories(list(scope_ids), lambda memory: not memory.expired)
    return [memory.text for memory in nearest]


async def _do_as_asked(
    runtime: Runtime, claim: Claim, turn: Turn, before: list[Turn], progress: _Progress
) -> _Progress:
    """Before the facts, which must not be judged against what is to be forgotten."""
    reading, caller = progress.reading, await _caller(runtime, claim, turn)
    # Learning a turn again must not forget what its user has restored since.
    findings = [
        Finding(**each) for each in turn.findings or [] if each["outcome"] == Fate.FORGOTTEN
    ]
    asked = () if findings else reading.forget
    requests = await forgetting.match(runtime, caller, turn, asked, past=claim.bulk)
    async with runtime.db.transaction() as session:
        findings += await forgetting.carry_out(
            runtime, session, caller, turn, requests, reading.private, before
        )
        progress = _Progress(reading=replace(reading, forget=(), private=()), findings=findings)
        await _keep(session, turn, progress)
        await queue.renew(session, claim)
    return progress


async def _learn_facts(
    runtime: Runtime,
    claim: Claim,
    caller: Caller,
    turn: Turn,
    progress: _Progress,
    *,
    quotable: bool,
) -> None:
    facts = progress.reading.facts
    findings = progress.findings + [
        Finding(text=each.text[:_DROPPED_CHARS] or None, outcome=Fate.DROPPED, reason=each.reason)
        for each in progress.reading.dropped[:_DROPPED_SHOWN]
    ]
    if not facts:
        async with runtime.db.transaction() as session:
            return await _finish(session, claim, turn, findings, quotable=quotable)
    gate = Gate(runtime)
    if runtime.config.llm_url:  # Its reading may have taken minutes.
        caller = await _caller(runtime, claim, turn)
    while True:
        routed = [route(caller, turn, fact) for fact in facts]
        judgement = await gate.judge(caller, [p for p in routed if isinstance(p, Proposal)])
        # Roles and settings may have changed while a model was thinking.
        caller = await _caller(runtime, claim, turn)
        same_places = routed == [route(caller, turn, fact) for fact in facts]
        if same_places and caller.settings == judgement.caller.settings:
            with suppress(Outdated):
                async with runtime.db.transaction() as session:
                    results = await gate.commit(session, judgement)
                    judged = zip(judgement.decisions, results, strict=True)
                    found = [finding for pair in judged for finding in _findings(*pair)]
                    found += [each for each in routed if isinstance(each, Finding)]
                    return await _finish(session, claim, turn, found + findings, quotable=quotable)


def _findings(decision: Decision, result: Remembered) -> list[Finding]:
    proposal = decision.proposal
    text = None if result.reason == "erased" else proposal.content.text
    found = [Finding(**result.model_dump(), text=text, scope_id=proposal.scope_id)]
    if decision.withheld_as and result.outcome is not Outcome.BLOCKED:
        found.append(Finding(outcome=Fate.BLOCKED, reason=decision.withheld_as))
    return found


async def _finish(
    session: Session, claim: Claim, turn: Turn, findings: list[Finding], *, quotable: bool
) -> None:
    if findings or turn.findings or turn.progress:
        stored = [finding.model_dump(mode="json", exclude_none=True) for finding in findings]
        if not await _note(session, turn, findings=stored, progress=None):
            textless = [finding | {"text": None} for finding in stored]
            ended = update(Turn).values(findings=textless, progress=None)
            if not await session.scalar(
                ended.where(col(Turn.id) == turn.id).returning(col(Turn.id))
            ):
                raise ClaimLost
    for finding in findings:
        if finding.memory_id and finding.outcome is not Fate.FORGOTTEN:
            await writes.note_source(session, finding.memory_id, turn.id)
        if finding.review_id and finding.outcome is not Fate.FORGOTTEN:
            await reviews.note_source(session, finding.review_id, turn.id)
    counts = Counter(finding.outcome.value for finding in findings)
    if quotable:
        await quoting.make_quotable(session, turn, [*counts, *(each.reason for each in findings)])
    await queue.finish(session, claim, result=dict(counts))


async def _keep(session: Session, turn: Turn, progress: _Progress) -> None:
    turn.progress = progress.model_dump(mode="json")
    await _note(session, turn, progress=turn.progress)


async def _note(session: Session, turn: Turn, **values: object) -> UUID | None:
    """Write beside the turn's text, unless some of that was erased since it was read."""
    unchanged = update(Turn).where(col(Turn.id) == turn.id, col(Turn.messages) == turn.messages)
    noting = unchanged.values(values).returning(col(Turn.id))
    return await session.scalar(noting.execution_options(synchronize_session=False))
