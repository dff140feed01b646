"""Choosing the memories for a message: the best ones, each with the later word on its matter."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import compress
from uuid import UUID

import numpy as np

from app.inference.errors import ModelError
from app.schemas.recall import PendingChange
from app.search.calibration import Calibration
from app.search.vector_index import unpack_vectors
from app.services.literal import TermTable, pack_terms
from app.services.recall.candidates import Condition, MemoryCandidate, Pool
from app.services.recall.ranking import Ranker, Ranking, Scored
from app.tuning import Tuning
from app.vocabulary import Metadata

Memories = Pool[MemoryCandidate]
_Copies = list[Scored[MemoryCandidate]]

_MOST_PENDING = 100
_MOST_CANDIDATES = 1_600
_FOLLOWED_UP = 3
# What was said in one sitting is no news on what was said just before.
_LATER_BY = timedelta(hours=1)
_SAME_MATTER_BY_WORDS = 0.4

_PENDING = f"""
SELECT target_id, proposed_text AS text, coalesce(said_at, created_at) AS said_at FROM reviews
WHERE scope_id = ANY($1) AND status = 'pending' AND relation = 'conflict' AND proposer_id = $2
  AND meta @> $3::jsonb AND (expires_at IS NULL OR expires_at > now())
ORDER BY created_at DESC LIMIT {_MOST_PENDING}
"""


async def pending_changes(
    pool: Memories, user_id: UUID, metadata: Metadata | None
) -> dict[UUID, PendingChange]:
    """By the memory that each contradicts: the last word of this user that waits for review."""
    rows = await pool.runtime.db.fetch(_PENDING, pool.holder_ids, user_id, metadata or {})
    return {
        row["target_id"]: PendingChange(text=row["text"], said_at=row["said_at"])
        for row in sorted(rows, key=lambda row: row["said_at"])
    }


async def best_memories(
    ranker: Ranker, pool: Memories, pending: Mapping[UUID, PendingChange], held_already: int
) -> Ranking[MemoryCandidate]:
    """Best first; at equal scores, in the order of the pool's scopes."""
    tuning = pool.runtime.config.ranking
    changed = await _found_by_their_changes_too(ranker, pool, pending)

    async def rank(limit: int, more_places: int = 0) -> tuple[Ranking[MemoryCandidate], _Copies]:
        places = held_already + more_places
        ranking = await ranker.rank(pool, limit, tuning.memories, changed, places)
        return ranking, _surplus_copies(ranking.scored, tuning)

    limit, many = tuning.candidates, tuning.candidates // 2
    ranking, copies = await rank(limit)
    # While near-copies crowd out the candidates, what differs from them has yet to be seen.
    while (
        len(copies) >= many
        and limit <= len(ranking.scored) < len(copies) + tuning.candidates
        and limit < _MOST_CANDIDATES
    ):
        limit *= 4
        ranking, copies = await rank(limit)
    if len(copies) >= many:
        # They also took the first places, which the cut-off spares, so it needs as many more.
        ranking, copies = await rank(limit, more_places=len(copies))
    for copy in copies:
        copy.relevant = False
    if len(pool.holder_ids) > 1:
        places = {scope_id: place for place, scope_id in enumerate(pool.holder_ids)}
        ranking.scored.sort(key=lambda one: (-round(one.score, 2), places[one.found.scope_id]))
    return ranking


def with_later_words(
    scored: Sequence[Scored[MemoryCandidate]],
    calibration: Calibration | None,
    tuning: Tuning,
    *,
    newest_first: bool,
) -> list[Scored[MemoryCandidate]]:
    """With each of the best memories comes the latest one on its matter, whatever its score."""
    ordered = list(scored)
    for earlier in [one for one in scored[:_FOLLOWED_UP] if one.relevant]:
        later = [one for one in scored if one.found.said_at > earlier.found.said_at + _LATER_BY]
        same = _same_matter(earlier.found, [one.found for one in later], calibration, tuning)
        if latest := max(compress(later, same), key=lambda one: one.found.said_at, default=None):
            latest.relevant = True
            if newest_first and ordered.index(latest) > (place := ordered.index(earlier)):
                ordered.remove(latest)
                ordered.insert(place, latest)
    return ordered


def _same_matter(
    memory: MemoryCandidate,
    others: Sequence[MemoryCandidate],
    calibration: Calibration | None,
    tuning: Tuning,
) -> list[bool]:
    if not others:
        return []
    if calibration and memory.vectors and all(other.vectors for other in others):
        width = len(calibration.centre)
        openings = b"".join((one.vectors or b"")[: 2 * width] for one in (memory, *others))
        vectors = unpack_vectors(openings, width)
        return list(calibration.similarity(vectors[:1], vectors[1:])[0] >= tuning.same_matter)
    likeness = TermTable([one.terms for one in (memory, *others)]).likeness()
    return list(likeness[0, 1:] >= _SAME_MATTER_BY_WORDS)


def _surplus_copies(scored: Sequence[Scored[MemoryCandidate]], tuning: Tuning) -> _Copies:
    """Those that have enough near-copies ranked above them."""
    if len(scored) <= tuning.copies_attached:
        return []
    alike = TermTable([one.found.terms for one in scored]).likeness() >= tuning.near_copy
    above = np.tril(alike, -1).sum(axis=1)
    return [scored[at] for at in np.flatnonzero(above >= tuning.copies_attached).tolist()]


async def _found_by_their_changes_too(
    ranker: Ranker, pool: Memories, pending: Mapping[UUID, PendingChange]
) -> list[MemoryCandidate]:
    """The contradicted memories, each with the terms and the vector of the new words added."""
    if not pending or not ranker.query.whole.text:
        return []
    targets = await pool.where(Condition("r.id = ANY({})", [list(pending)]), limit=len(pending))
    texts = [pending[target.id].text for target in targets]
    vectors = [b""] * len(texts)
    with suppress(TimeoutError, ModelError):
        async with ranker.patience():
            vectors = await pool.runtime.embedding.vectors_of(texts, urgent=True)
    return [
        replace(
            target,
            terms=target.terms + pack_terms(text),
            vectors=target.vectors and target.vectors + more,
        )
        for target, text, more in zip(targets, texts, vectors, strict=True)
    ]
