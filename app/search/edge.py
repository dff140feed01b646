"""Qdrant Edge: Qdrant's engine inside this process.

Edge holds the GIL, so a thread would gain nothing and calls run on the event loop. For the same
reason no HNSW graph is built, and nothing is flushed before closing: a collection that was not
closed is thrown away and refilled from Postgres.

Each piece of a memory is a point of its own, since Edge scans multivectors at half the speed.
"""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path
from uuid import UUID

import numpy as np
import qdrant_edge as edge

from app import limits
from app.inference.embedder import Vectors
from app.search.vector_index import SCOPE_KEY, IndexUnavailable, Point

_CLOSED_MARK = "closed-cleanly"
# What the mark says. A collection of another layout is refilled too.
_LAYOUT = b"a point for each piece"
# A piece's id is its memory's number times this, plus its place. No memory has as many.
_PIECES = 64
_PLACE_KEY = "place"
_HITS_A_MEMORY = 2


class DiskFull(IndexUnavailable):
    reason = "disk_full"


class EdgeIndex:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._shards: dict[str, edge.EdgeShard] = {}
        folder.mkdir(parents=True, exist_ok=True)
        for path in folder.iterdir():
            try:
                self._require_room()
                with _engine_errors():
                    if (path / _CLOSED_MARK).read_bytes() != _LAYOUT:
                        raise IndexUnavailable("The vector collection has another layout.")
                    (path / _CLOSED_MARK).unlink()
                    self._shards[path.name] = edge.EdgeShard.load(str(path))
            except IndexUnavailable:
                shutil.rmtree(path, ignore_errors=True)

    async def create(self, collection: str, dimensions: int) -> None:
        vectors = edge.EdgeVectorParams(
            dimensions,
            edge.Distance.Dot,
            # A byte a dimension is enough to pick candidates, which are scored again exactly.
            datatype=edge.VectorStorageDatatype.Turbo8,
        )
        self._require_room()
        with _engine_errors():
            (path := self._folder / collection).mkdir(parents=True)
            shard = edge.EdgeShard.create(str(path), edge.EdgeConfig(vectors, wal_enabled=False))
            tenant = edge.KeywordIndexParams(is_tenant=True)
            shard.update(edge.UpdateOperation.create_field_index(SCOPE_KEY, tenant))
        self._shards[collection] = shard

    async def exists(self, collection: str) -> bool:
        return collection in self._shards and (self._folder / collection).is_dir()

    async def drop(self, collection: str) -> None:
        with suppress(IndexUnavailable), self._shard(collection) as shard:
            del self._shards[collection]
            shard.close()
        shutil.rmtree(self._folder / collection, ignore_errors=True)

    async def upsert(self, collection: str, points: Sequence[Point]) -> None:
        rows = [
            edge.Point(
                point.number * _PIECES + place,
                vector,
                {SCOPE_KEY: str(point.scope_id), _PLACE_KEY: place},
            )
            for point in points
            for place, vector in enumerate(point.vectors.tolist())
        ]
        self._require_room()
        with self._shard(collection) as shard:
            shard.update(edge.UpdateOperation.upsert_points(rows))
            _delete_from(shard, [point.number * _PIECES + len(point.vectors) for point in points])

    async def delete(self, collection: str, numbers: Sequence[int]) -> None:
        self._require_room()
        with self._shard(collection) as shard:
            _delete_from(shard, [number * _PIECES for number in numbers])

    async def count(self, collection: str) -> int:
        first = edge.FieldCondition(_PLACE_KEY, match=edge.MatchValue(0))
        with self._shard(collection) as shard:
            return shard.count(edge.CountRequest(filter=edge.Filter(must=[first])))

    async def scan(self, collection: str, after: int, limit: int) -> list[Point]:
        pieces: list[Point] = []
        start: edge.PointId | None = (after + 1) * _PIECES
        with self._shard(collection) as shard:
            # The last memory is whole only once a piece of the next has been seen.
            while start is not None and len({one.number // _PIECES for one in pieces}) <= limit:
                request = edge.ScrollRequest(start, limit + 1, with_payload=True, with_vector=True)
                records, start = shard.scroll(request)
                pieces += map(Point.of_record, records)
        memories = groupby(pieces, lambda piece: piece.number // _PIECES)
        return [_joined(number, list(own)) for number, own in memories][:limit]

    async def search(
        self, collection: str, vector: Vectors, scope_ids: Sequence[UUID], limit: int
    ) -> list[int]:
        if not scope_ids:
            return []
        scopes = [str(scope_id) for scope_id in scope_ids]
        # Matching one value takes half the time of matching a list of one.
        match = edge.MatchValue(scopes[0]) if len(scopes) == 1 else edge.MatchAny(scopes)
        within = edge.Filter(must=[edge.FieldCondition(SCOPE_KEY, match=match)])
        query, asked = edge.Query.Nearest(vector.tolist()), _HITS_A_MEMORY * limit
        with self._shard(collection) as shard:
            while True:
                hits = shard.search(edge.SearchRequest(query, asked, filter=within))
                numbers = list(dict.fromkeys(int(hit.id) // _PIECES for hit in hits))
                if len(numbers) >= limit or len(hits) < asked:
                    return numbers[:limit]
                asked *= 4

    async def aclose(self) -> None:
        for collection in list(self._shards):
            with suppress(IndexUnavailable), self._shard(collection) as shard:
                del self._shards[collection]
                shard.flush()
                shard.close()
                (self._folder / collection / _CLOSED_MARK).write_bytes(_LAYOUT)

    def _require_room(self) -> None:
        """Edge writes into mapped sparse files. On a full disk that is a SIGBUS, not an error."""
        with _engine_errors():
            self._folder.mkdir(parents=True, exist_ok=True)
            free = shutil.disk_usage(self._folder).free
        if free < limits.FREE_DISK_BYTES:
            raise DiskFull("No space is left on the disk for the vector index.")

    @contextmanager
    def _shard(self, collection: str) -> Iterator[edge.EdgeShard]:
        if collection not in self._shards:
            raise IndexUnavailable("The vector collection is missing.")
        try:
            with _engine_errors():
                yield self._shards[collection]
        except IndexUnavailable:
            # Damaged files do not heal. As a missing collection, it is refilled.
            self._shards.pop(collection, None)
            raise


def _delete_from(shard: edge.EdgeShard, ids: Sequence[int]) -> None:
    """These pieces, and the later ones of their memories."""
    while held := [
        int(record.id) for record in shard.retrieve([*ids], with_payload=False, with_vector=False)
    ]:
        shard.update(edge.UpdateOperation.delete_points([*held]))
        ids = [one + 1 for one in held]


def _joined(number: int, pieces: Sequence[Point]) -> Point:
    return Point(number, pieces[0].scope_id, np.concatenate([one.vectors for one in pieces]))


@contextmanager
def _engine_errors() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in Rust arrives as a BaseException, of a class that cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise IndexUnavailable(f"The embedded vector index failed: {error}") from error
        raise
