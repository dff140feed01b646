"""A Qdrant server or cluster."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from qdrant_client import AsyncQdrantClient, models
from qdrant_client.common.client_exceptions import QdrantException
from qdrant_client.http.exceptions import ApiException, UnexpectedResponse

from app.config import Config, reveal
from app.inference.embedder import Vectors
from app.search.vector_index import SCOPE_KEY, IndexUnavailable, Point
from app.text.loopback import is_loopback


class QdrantIndex:
    def __init__(self, client: AsyncQdrantClient, shards: int = 1, replication: int = 1) -> None:
        self._client = client
        self._shards = shards
        self._replication = replication

    @classmethod
    def at(cls, url: str, config: Config) -> "QdrantIndex":
        client = AsyncQdrantClient(
            url=url,
            api_key=reveal(config.qdrant_api_key),
            timeout=30,
            check_compatibility=False,
            trust_env=not is_loopback(url),
        )
        return cls(client, config.qdrant_shards, config.qdrant_replication)

    async def create(self, collection: str, dimensions: int) -> None:
        max_sim = models.MultiVectorConfig(comparator=models.MultiVectorComparator.MAX_SIM)
        tenant = models.KeywordIndexParams(type=models.KeywordIndexType.KEYWORD, is_tenant=True)
        with _server_errors():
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
        with _server_errors():
            return await self._client.collection_exists(collection)

    async def drop(self, collection: str) -> None:
        with _server_errors():
            await self._client.delete_collection(collection)

    async def upsert(self, collection: str, points: Sequence[Point]) -> None:
        rows = [
            models.PointStruct(
                id=point.number,
                vector=point.vectors.tolist(),
                payload={SCOPE_KEY: str(point.scope_id)},
            )
            for point in points
        ]
        with _server_errors():
            await self._client.upsert(collection, rows, wait=True)

    async def delete(self, collection: str, numbers: Sequence[int]) -> None:
        with _server_errors():
            selection = models.PointIdsList(points=list(numbers))
            await self._client.delete(collection, selection, wait=True)

    async def count(self, collection: str) -> int:
        with _server_errors():
            return (await self._client.count(collection, exact=True)).count

    async def search(
        self, collection: str, vector: Vectors, scope_ids: Sequence[UUID], limit: int
    ) -> list[int]:
        if not scope_ids:
            return []
        scopes = models.MatchAny(any=[str(scope_id) for scope_id in scope_ids])
        in_scopes = models.Filter(must=[models.FieldCondition(key=SCOPE_KEY, match=scopes)])
        with _server_errors():
            found = await self._client.query_points(
                collection,
                query=[vector.tolist()],
                query_filter=in_scopes,
                limit=limit,
                with_payload=False,
            )
        return [int(point.id) for point in found.points]

    async def aclose(self) -> None:
        await self._client.close()


@contextmanager
def _server_errors() -> Iterator[None]:
    try:
        yield
    except UnexpectedResponse as error:
        raise IndexUnavailable(f"Qdrant answered {error.status_code}.") from error
    except (ApiException, QdrantException, ValueError) as error:
        raise IndexUnavailable(f"Qdrant gave no answer ({type(error).__name__}).") from error
