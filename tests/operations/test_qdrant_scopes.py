"""Edge is the server's engine, so it can build the graphs that a server would."""

from contextlib import aclosing, closing
from uuid import uuid4

import numpy as np
import qdrant_edge as edge

from app.config import Config
from app.inference.embedder import unit_rows
from app.search.qdrant import QdrantIndex
from app.search.vector_index import SCOPE_KEY

DIMENSIONS = 32
SIZES = (3_000, 200, 40)
# The server's is 10,000. The scopes are smaller here too, and the largest lies beyond it.
FULL_SCAN_KB = 50


def optimized_shard(folder, settings, vectors, scopes):
    graphs = settings.hnsw_config
    config = edge.EdgeConfig(
        edge.EdgeVectorParams(
            DIMENSIONS,
            edge.Distance.Dot,
            multivector_config=edge.MultiVectorConfig(edge.MultiVectorComparator.MaxSim),
            datatype=edge.VectorStorageDatatype.Float16,
        ),
        hnsw_config=edge.HnswIndexConfig(graphs.m, 100, FULL_SCAN_KB, payload_m=graphs.payload_m),
        optimizers=edge.EdgeOptimizersConfig(indexing_threshold=FULL_SCAN_KB),
    )
    shard = edge.EdgeShard.create(str(folder), config)
    tenant = edge.KeywordIndexParams(is_tenant=True)
    shard.update(edge.UpdateOperation.create_field_index(SCOPE_KEY, tenant))
    points = [
        edge.Point(n, [v], {SCOPE_KEY: str(scopes[n])}) for n, v in enumerate(vectors.tolist())
    ]
    shard.update(edge.UpdateOperation.upsert_points(points))
    assert shard.optimize()
    return shard


def nearest(shard, query, scopes, limit, exact=False):
    within = edge.FieldCondition(SCOPE_KEY, match=edge.MatchAny(list(map(str, scopes))))
    request = edge.SearchRequest(
        edge.Query.Nearest(query),
        limit,
        filter=edge.Filter(must=[within]),
        params=edge.SearchParams(exact=exact),
    )
    return [(hit.id, hit.score) for hit in shard.search(request)]


async def test_small_scopes_are_found_beside_a_large_one(qdrant, tmp_path):
    team = [uuid4() for _ in SIZES]
    scopes = [scope for scope, size in zip(team, SIZES, strict=True) for _ in range(size)]
    vectors = unit_rows(np.random.default_rng(0).normal(size=(len(scopes), DIMENSIONS)))
    wanted = [*range(SIZES[0], SIZES[0] + 10), *range(len(scopes) - 10, len(scopes))]

    def on_the_shard(_, asked):
        named = asked["filter"]["must"][0]["match"]["any"]
        query = asked["query"]["nearest"]
        return nearest(shard, query, named, asked["limit"], asked["params"]["exact"])

    qdrant.nearest = on_the_shard
    async with aclosing(QdrantIndex.at(qdrant.url, Config(**qdrant.settings))) as index:
        await index.create("c", DIMENSIONS)
        settings = qdrant.collections["c"].settings
        with closing(optimized_shard(tmp_path, settings, vectors, scopes)) as shard:
            in_one_filter = [nearest(shard, [vectors[n].tolist()], team, 5)[0][0] for n in wanted]
            assert in_one_filter != wanted, "This shard does not show the fault."
            for searched in (team, [*(uuid4() for _ in range(20)), *team]):
                found = [(await index.search("c", vectors[n], searched, 5))[0] for n in wanted]
                assert found == wanted
