"""More topics than a statement may have parameters."""

import pytest

from app.services.accounts.authentication import authenticate
from tests.support.endpoints import EMBEDDINGS

pytestmark = pytest.mark.fuzzing

TOPICS = 33_000
ADD_TOPICS = """
INSERT INTO scopes
SELECT (jsonb_populate_record(s, jsonb_build_object('id', gen_random_uuid()))).*
FROM scopes s, generate_series(2, $2) WHERE id = $1
"""


async def test_everything_works_for_a_reader_of_33_000_topics(start):
    service = await start(**EMBEDDINGS)
    ann, bob = await service.user("ann"), await service.user("bob")
    team = await ann.team()
    memory = await ann.save("Deploys go out on Fridays", team.topic)
    await service.sql(ADD_TOPICS, team.topic, TOPICS)
    await service.sql("ANALYZE scopes")
    await service.indexed()

    assert (await ann.get("/v1/scopes"))["total"] == TOPICS + 3
    assert await ann.texts(q="deploys") == await ann.searched("deploys") == [memory["text"]]
    for path in ("memories", "events", "reviews", "status", "jobs", "sessions", "export"):
        await ann.get(f"/v1/{path}")
    await ann.get("/v1/excerpts", query="deploys")
    await ann.get(f"/v1/memories/{memory['id']}/versions")
    await ann.learn("I drink oolong tea every morning", scope_id=team.topic)

    for_recall = {"act_as": None, "operation": "recall_memories", "writes": False}
    caller = await authenticate(service.runtime.db, ann.token, **for_recall)
    assert len(caller.access.grants) == 3
    for naming in ({"scope_id": team.topic}, {"memory_ids": [memory["id"]]}):
        assert memory["text"] in await ann.recalled("When do deploys go out?", **naming)
    await bob.post("/v1/recall", {"query": "deploys", "scope_id": team.topic}, expect=404)
    assert await bob.recalled("deploys", memory_ids=[memory["id"]]) == []

    await ann.delete(f"/v1/memories/{memory['id']}")
    await ann.delete(f"/v1/scopes/{team.org}", confirm=True)
