"""The one gate that every learned or proposed fact passes, in two steps: judge, then commit.

Judging calls models, so it holds no transaction. A judgement is committed only if the scopes are
as they were when it began; otherwise the caller judges again.
"""

from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from app.db.database import Session
from app.errors import NotFound
from app.schemas.learning import Remembered
from app.schemas.settings import ReviewMode
from app.services.access import Caller
from app.services.learning.judging import Judge
from app.services.learning.outcomes import carry_out
from app.services.learning.proposal import Decision, Proposal
from app.services.memories import writes
from app.services.runtime import Runtime

_ROUNDS = 30


class ScopeBusy(Exception):
    """The scope changed during every round of judging."""


class Outdated(Exception):
    """The judgement no longer holds. Judge again."""


class Judgement(NamedTuple):
    caller: Caller
    decided: list[tuple[Proposal, Decision]]
    revisions: dict[UUID, int]


class Gate:
    """For one turn or one proposal. It keeps what the learner said, for the next round."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._judges: dict[str, Judge] = {}
        self._rounds = 0

    async def judge(self, caller: Caller, proposals: list[Proposal]) -> Judgement:
        self._rounds += 1
        if self._rounds > _ROUNDS:
            raise ScopeBusy
        lineages = {p.scope_id: caller.access.lineage_ids(p.scope_id) for p in proposals}
        scope_ids = {id_ for line in lineages.values() for id_ in line}
        rows = await self._runtime.db.fetch(
            "SELECT id, revision FROM scopes WHERE id = ANY($1)", scope_ids
        )
        decided = []
        for proposal in proposals:
            if caller.settings.review_mode is ReviewMode.MANUAL:
                proposal = replace(proposal, needs_review=True)
            if proposal.text not in self._judges:
                self._judges[proposal.text] = Judge(self._runtime, proposal.text)
            judge = self._judges[proposal.text]
            decided.append((proposal, await judge.decide(proposal, lineages[proposal.scope_id])))
        revisions = dict.fromkeys(scope_ids, -1) | {row["id"]: row["revision"] for row in rows}
        return Judgement(caller, decided, revisions)

    async def commit(self, session: Session, judgement: Judgement) -> list[Remembered]:
        try:
            scopes = await writes.lock_scopes(session, judgement.revisions.keys())
        except NotFound:
            raise Outdated from None
        if any(scope.revision != judgement.revisions[scope.id] for scope in scopes.values()):
            raise Outdated
        return await carry_out(session, judgement.caller, judgement.decided)
