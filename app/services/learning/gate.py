"""The one gate that every learned or proposed fact passes.

Judging calls models, so it holds no transaction. Its decisions are committed only if the scopes
are as they were when it began; otherwise it judges again.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from functools import partial
from typing import TypeAlias
from uuid import UUID

from app.db.database import Session
from app.errors import NotFound
from app.schemas.learning import Remembered
from app.schemas.settings import ReviewMode
from app.services.access import Caller
from app.services.learning.judging import Judge
from app.services.learning.outcomes import carry_out
from app.services.learning.proposal import Proposal
from app.services.memories import writes
from app.services.runtime import Runtime

Commit: TypeAlias = Callable[[], Awaitable[list[Remembered]]]
Proposals: TypeAlias = Callable[[], Awaitable[tuple[Caller, list[Proposal]]]]
InTransaction: TypeAlias = Callable[[Session, Commit], Awaitable[list[Remembered]]]

_ROUNDS = 30


class ScopeBusy(Exception):
    """The scope changed during every round of judging."""


async def admit(runtime: Runtime, propose: Proposals, around: InTransaction) -> list[Remembered]:
    """`propose` is asked afresh each round; `around` runs the commit in its transaction."""
    judges: dict[str, Judge] = {}
    for round_number in range(_ROUNDS):
        caller, proposed = current = await propose()
        lineages = {p.scope_id: caller.access.lineage_ids(p.scope_id) for p in proposed}
        revisions = await _revisions(runtime, {id_ for line in lineages.values() for id_ in line})
        decided = []
        for proposal in proposed:
            if caller.settings.review_mode is ReviewMode.MANUAL:
                proposal = replace(proposal, needs_review=True)
            if proposal.text not in judges:
                judges[proposal.text] = Judge(runtime, proposal.text)
            decision = await judges[proposal.text].decide(proposal, lineages[proposal.scope_id])
            decided.append((proposal, decision))
        if _same(current, await propose()):
            async with runtime.db.transaction() as session:
                if await _lock_if_unchanged(session, revisions):
                    return await around(session, partial(carry_out, session, caller, decided))
        await asyncio.sleep(random.uniform(0, 0.01 * round_number))
    raise ScopeBusy


def _same(then: tuple[Caller, list[Proposal]], now: tuple[Caller, list[Proposal]]) -> bool:
    return (then[0].settings, then[1]) == (now[0].settings, now[1])


async def _revisions(runtime: Runtime, scope_ids: Collection[UUID]) -> dict[UUID, int | None]:
    rows = await runtime.db.fetch("SELECT id, revision FROM scopes WHERE id = ANY($1)", scope_ids)
    return dict.fromkeys(scope_ids) | {row["id"]: row["revision"] for row in rows}


async def _lock_if_unchanged(session: Session, revisions: dict[UUID, int | None]) -> bool:
    try:
        scopes = await writes.lock_scopes(session, revisions.keys())
    except NotFound:
        return False
    return all(scope.revision == revisions[scope.id] for scope in scopes.values())
