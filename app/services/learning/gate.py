"""The one gate that every learned or proposed fact passes, in two steps: judge, then commit.

Judging calls models, so it holds no transaction. If a scope changed meanwhile, committing raises
`Outdated` and the caller judges again, which costs a model call only for news near the fact.
"""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from app.db.database import Session
from app.db.tables import Memory
from app.errors import NotFound, Unavailable
from app.schemas.learning import Remembered
from app.services.access import Caller
from app.services.learning.judging import Judge
from app.services.learning.outcomes import carry_out
from app.services.learning.proposal import Decision, Proposal, Target
from app.services.memories import writes
from app.services.runtime import Runtime
from app.vocabulary import MemoryStatus

# After these, a fact counts as older than whatever else was saved while it was judged.
_ROUNDS_FOR_ANY_CHANGE = 3
_MOST_ROUNDS = 20

_REVISIONS = "SELECT id, revision, withheld_revision FROM scopes WHERE id = ANY($1)"


class Outdated(Exception):
    """The judgement no longer holds. Judge again."""


class _Revision(NamedTuple):
    of_all: int
    of_withheld: int


class Judgement(NamedTuple):
    caller: Caller
    decisions: list[Decision]
    revisions: dict[UUID, _Revision | None]


class Gate:
    """For one turn or one proposal. It keeps what the learner said, for the next round."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._judges: dict[str, Judge] = {}
        self._rounds = 0

    async def judge(self, caller: Caller, proposals: Sequence[Proposal]) -> Judgement:
        self._rounds += 1
        if self._rounds > _MOST_ROUNDS:
            raise Unavailable(
                "Nothing was stored: what the fact bears on keeps changing.", reason="scope_busy"
            )
        lineages = {p.scope_id: caller.access.lineage_ids(p.scope_id) for p in proposals}
        scope_ids = {id_ for line in lineages.values() for id_ in line}
        rows = await self._runtime.db.fetch(_REVISIONS, scope_ids) if scope_ids else []
        revisions = dict.fromkeys(scope_ids) | {id_: _Revision(*both) for id_, *both in rows}
        decisions: list[Decision] = []
        for proposal in proposals:
            text = proposal.content.text
            if text not in self._judges:
                self._judges[text] = Judge(self._runtime, text)
            lineage = lineages[proposal.scope_id]
            decisions.append(await self._judges[text].decide(proposal, lineage, decisions))
        return Judgement(caller, decisions, revisions)

    async def commit(self, session: Session, judgement: Judgement) -> list[Remembered]:
        if not judgement.decisions:
            return []
        try:
            scopes = await writes.lock_scopes(session, judgement.revisions.keys())
        except NotFound:
            raise Outdated from None
        revisions = {id_: _Revision(s.revision, s.withheld_revision) for id_, s in scopes.items()}
        if revisions != judgement.revisions:
            if self._rounds <= _ROUNDS_FOR_ANY_CHANGE:
                raise Outdated
            for decision in judgement.decisions:
                scope_id = decision.proposal.scope_id
                then = judgement.revisions[scope_id]
                if not then or then.of_withheld != revisions[scope_id].of_withheld:
                    raise Outdated
                if decision.target and not await _stands(session, decision.target):
                    raise Outdated
        return await carry_out(session, judgement.caller, judgement.decisions)


async def _stands(session: Session, target: Target) -> bool:
    memory = await session.get(Memory, target.id)
    if memory is None or memory.status is not MemoryStatus.ACTIVE:
        return False
    return Target(memory.id, memory.scope_id, memory.text) == target
