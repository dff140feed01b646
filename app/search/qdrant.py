"""A Qdrant server or cluster."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from heapq import nlargest
from uuid import UUID

import httpx
from qdrant_client import AsyncQdrantClient, models
from qdrant_client.common.client_exceptions import QdrantException
from qdrant_client.http.exceptions import ApiException, UnexpectedResponse

from app.config import Config, reveal
from app.inference.embedder import Vectors
from app.search.vector_index import SCOPE_KEY, IndexUnavailable, Point
from app.text.loopback import is_loopback

# Qdrant refuses requests over 32 MB, and a number takes up to 24 bytes in JSON.
_NUMBERS_A_REQUEST = 500_000
# Any further scopes are scanned together, which is exact but takes time for each point.
_SCOPES_SEARCHED_APART = 16
_QUOTED_CHARS = 300
_REMEDIES = {
    401: " Check BANZ_QDRANT_API_KEY.",
    403: " BANZ_QDRANT_API_KEY must allow writing and managing collections.",
    507: " Its disk is full.",
}


class QdrantIndex:
    def __init__(
        self,
        client: AsyncQdrantClient,
        shards: int = 1,
        replication: int = 1,
        key: str | None = None,
    ) -> None:
        self._key = key
        self._client = client
        self._shards = shards
        self._replication = replication

    @classmethod
    def at(cls, url: str, config: Config) -> "QdrantIndex":
        key = reveal(config.qdrant_api_key)
        client = AsyncQdrantClient(
            url=url,
            # Where the URL names none. The client would take 6333 for https too.
            port=443 if url.startswith("https:") else 6333,
            # As `api_key` it would print a warning on every start inside a private network.
            headers={"api-key": key} if key else None,
            # The client's default opens a connection for each call to localhost.
            limits=httpx.Limits(max_connections=100, keepalive_expiry=2),
            timeout=30,
            check_compatibility=False,
            trust_env=not is_loopback(url),
        )
        return cls(client, config.qdrant_shards, config.qdrant_replication, key)

    async def create(self, collection: str, dimensions: int) -> None:
        try:
            await self._create(collection, dimensions)
        except IndexUnavailable:
            # The next try has another name, so a half-made collection would stay for ever.
            with suppress(IndexUnavailable):
                await self.drop(collection)
            raise

    async def _create(self, collection: str, dimensions: int) -> None:
        max_sim = models.MultiVectorConfig(comparator=models.MultiVectorComparator.MAX_SIM)
        tenant = models.KeywordIndexParams(type=models.KeywordIndexType.KEYWORD, is_tenant=True)
        with self._server_errors():
            await self._client.create_collection(
                collection,
                vectors_config=models.VectorParams(
                    size=dimensions,
                    distance=models.Distance.DOT,
                    datatype=models.Datatype.FLOAT16,
                    multivector_config=max_sim,
                ),
                # Every search names its scopes, so each scope gets a graph and the whole none.
                hnsw_config=models.HnswConfigDiff(m=0, payload_m=16),
                shard_number=self._shards,
                replication_factor=self._replication,
            )
            await self._client.create_payload_index(collection, SCOPE_KEY, field_schema=tenant)

    async def exists(self, collection: str) -> bool:
        with self._server_errors():
            return await self._client.collection_exists(collection)

    async def drop(self, collection: str) -> None:
        with self._server_errors():
            await self._client.delete_collection(collection)

    async def upsert(self, collection: str, points: Sequence[Point]) -> None:
        largest = max((point.vectors.size for point in points), default=1)
        at_once = max(1, _NUMBERS_A_REQUEST // largest)
        for start in range(0, len(points), at_once):
            rows = [
                models.PointStruct(
                    id=point.number,
                    vector=point.vectors.tolist(),
                    payload={SCOPE_KEY: str(point.scope_id)},
                )
                for point in points[start : start + at_once]
            ]
            with self._server_errors():
                _require_applied(await self._client.upsert(collection, rows, wait=True))

    async def delete(self, collection: str, numbers: Sequence[int]) -> None:
        if not numbers:
            return
        selection = models.PointIdsList(points=list(numbers))
        with self._server_errors():
            _require_applied(await self._client.delete(collection, selection, wait=True))

    async def count(self, collection: str) -> int:
        with self._server_errors():
            return (await self._client.count(collection, exact=True)).count

    async def scan(self, collection: str, after: int, limit: int) -> list[Point]:
        with self._server_errors():
            records, _ = await self._client.scroll(
                collection, offset=after + 1, limit=limit, with_vectors=True
            )
            return [Point.of_record(record) for record in records]

    async def search(
        self, collection: str, vector: Vectors, scope_ids: Sequence[UUID], limit: int
    ) -> list[int]:
        if not scope_ids:
            return []
        # A filter on several scopes would walk one scope's graph, and never reach the others.
        groups = [[scope_id] for scope_id in scope_ids[:_SCOPES_SEARCHED_APART]]
        groups += filter(None, [list(scope_ids[_SCOPES_SEARCHED_APART:])])
        requests = [
            models.QueryRequest(
                query=[vector.tolist()],
                filter=_within(group),
                params=models.SearchParams(exact=len(group) > 1),
                limit=limit,
                with_payload=False,
            )
            for group in groups
        ]
        with self._server_errors():
            answers = await self._client.query_batch_points(collection, requests)
        found = (point for answer in answers for point in answer.points)
        return [int(point.id) for point in nlargest(limit, found, key=lambda point: point.score)]

    async def aclose(self) -> None:
        await self._client.close()

    @contextmanager
    def _server_errors(self) -> Iterator[None]:
        try:
            yield
        except UnexpectedResponse as error:
            remedy = _REMEDIES.get(error.status_code or 0) or self._cause(error)
            raise IndexUnavailable(f"Qdrant answered {error.status_code}.{remedy}") from error
        except QdrantException as error:
            raise IndexUnavailable("Qdrant answered 429.") from error
        # The client asserts that an answer has a result. A proxy's page has none.
        except (ApiException, ValueError, AssertionError) as error:
            kind = type(getattr(error, "source", error)).__name__
            raise IndexUnavailable(f"Qdrant gave no usable answer ({kind}).") from error

    def _cause(self, error: UnexpectedResponse) -> str:
        """In Qdrant's own words, which hold no user's text since it is sent none."""
        try:
            cause = " ".join(error.structured()["status"]["error"].split())
        except (ValueError, LookupError, TypeError, AttributeError):
            return ""
        return " " + (cause.replace(self._key, "…") if self._key else cause)[:_QUOTED_CHARS]


def _within(scope_ids: Sequence[UUID]) -> models.Filter:
    scopes = models.MatchAny(any=[str(scope_id) for scope_id in scope_ids])
    return models.Filter(must=[models.FieldCondition(key=SCOPE_KEY, match=scopes)])


def _require_applied(result: models.UpdateResult) -> None:
    """Qdrant answers 200 also when it gave up waiting for the change."""
    if result.status is not models.UpdateStatus.COMPLETED:
        raise IndexUnavailable("Qdrant is behind with its changes.")
