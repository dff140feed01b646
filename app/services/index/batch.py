"""Bringing a batch of memories and passages up to date in one collection."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

import numpy as np

from app import metrics
from app.inference.embedder import Embedder
from app.inference.errors import InputRefused, ModelError
from app.search.pieces import pieces
from app.search.vector_index import Point, pack_vectors, unpack_vectors
from app.services.embedding import PROBE_TEXT
from app.services.index import tasks
from app.services.index.vectors import INDEXED, Embedded, discard, join_current, store
from app.services.runtime import OpenCollection, Runtime
from app.tuning import Tuning

_ATTEMPTS = 3

_READ = f"SELECT m.*, v.vectors FROM {INDEXED} m {join_current('$2')} WHERE m.number = ANY($1)"


@dataclass
class _Row:
    number: int
    scope_id: UUID
    active: bool
    version: int
    content_version: int
    title: str
    text: str
    vectors: bytes | None


async def apply(
    runtime: Runtime, embedder: Embedder, collection: OpenCollection, claimed: Sequence[tasks.Task]
) -> None:
    db = runtime.db
    numbers = {task.memory_number for task in claimed}
    rows = [_Row(**row) for row in await db.fetch(_READ, numbers, collection.space)]

    # Forgotten memories get vectors too, though no points: the gate compares against them.
    if missing := [row for row in rows if row.vectors is None]:
        tuning = runtime.config.ranking
        for row in missing:
            # The gate has just embedded what it learned.
            if pieces(row.title, row.text, tuning) == [row.text]:
                row.vectors = runtime.embedding.recent_vectors(row.text)
        if unseen := [row for row in missing if row.vectors is None]:
            await _embed(embedder, unseen, tuning)
        hopeless = {task.memory_number for task in claimed if task.attempts >= _ATTEMPTS}
        for row in missing:
            if row.vectors is None and row.number in hopeless:
                row.vectors = b""
        embedded = [
            Embedded(r.number, r.content_version, r.vectors)
            for r in missing
            if r.vectors is not None
        ]
        await store(db, collection.space, embedded)

    points = [
        Point(row.number, row.scope_id, unpack_vectors(row.vectors, embedder.dimensions))
        for row in rows
        if row.active and row.vectors
    ]
    if points:
        await runtime.index.upsert(collection.name, points)
    if absent := numbers - {point.number for point in points}:
        await runtime.index.delete(collection.name, sorted(absent))
    await discard(db, numbers - {row.number for row in rows})

    failed = {row.number for row in rows if row.vectors is None}
    done = [task for task in claimed if task.memory_number not in failed]
    await tasks.settle(db, collection.name, done, {row.number: row.version for row in rows})
    if failed:
        await tasks.put_back(db, [t for t in claimed if t.memory_number in failed], at_fault=True)


async def _embed(embedder: Embedder, rows: Sequence[_Row], tuning: Tuning) -> None:
    """Halves a failing batch until the text at fault stands alone."""
    texts = [pieces(row.title, row.text, tuning) for row in rows]
    try:
        vectors = await embedder.embed([piece for parts in texts for piece in parts])
    except ModelError as error:
        metrics.count_model_error("index", error)
        # If this fails too, the model is at fault and no text is.
        await embedder.embed([PROBE_TEXT])
        if len(rows) > 1:
            await _embed(embedder, rows[: len(rows) // 2], tuning)
            await _embed(embedder, rows[len(rows) // 2 :], tuning)
        elif isinstance(error, InputRefused):
            rows[0].vectors = b""
        return
    ends = np.cumsum([len(parts) for parts in texts])
    for row, own in zip(rows, np.split(vectors, ends[:-1]), strict=True):
        row.vectors = pack_vectors(own)
