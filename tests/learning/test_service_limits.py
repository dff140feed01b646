"""A job keeps the limits of the service token that asked for it."""

import json

import asyncpg
import pytest

from tests.promises.release import RELEASES
from tests.support.endpoints import CHAT

FACT = "The staging database is called Heron"
TASTE = "I am allergic to peanuts"
PRIVATE = "I take Zebrafen for my allergic reactions"


async def test_personal_memory_is_neither_written_nor_shown_to_the_model(ann, model, acting):
    team = await ann.team()
    model.personal |= {TASTE, PRIVATE}
    await ann.learn(PRIVATE, scope_id=team.topic)
    model.requests.clear()
    bot = await acting(team.org)
    job = await bot.job(await bot.say(f"{FACT}\n{TASTE}", scope_id=team.topic))
    assert [(fact["text"], fact["outcome"], fact["reason"]) for fact in job["facts"]] == [
        (FACT, "created", None),
        (None, "dropped", "personal_not_granted"),
    ]
    assert await ann.texts(scope_id=ann.personal) == [PRIVATE]
    paths = ("/v1/jobs", "/v1/sessions", "/v1/sessions/chat/turns")
    assert "Zebrafen" not in str([model.requests, *[await bot.get(path) for path in paths]])


async def test_with_personal_it_is_learned(ann, model, acting):
    team = await ann.team()
    model.personal.add(TASTE)
    await (await acting(team.org, personal=True)).learn(TASTE, scope_id=team.topic)
    assert await ann.texts(scope_id=ann.personal) == [TASTE]


async def test_limits_outlast_the_token_and_bind_whoever_runs_the_job(service, ann, model, acting):
    team = await ann.team()
    bot = await acting(team.org)
    model.personal |= {TASTE, PRIVATE}
    await bot.learn(TASTE, scope_id=team.topic, session_id="bots")
    model.wrap = lambda answer: '{"facts": []}'
    await ann.learn(PRIVATE, scope_id=team.topic, session_id="anns")
    model.wrap = lambda answer: answer
    job_ids = (await bot.post("/v1/sessions/anns/learn"))["job_ids"]
    await service.admin.delete(bot.token_path)
    job_ids += (await ann.post("/v1/sessions/bots/learn"))["job_ids"]
    assert [(await ann.job(job_id))["status"] for job_id in job_ids] == ["succeeded"] * 2
    assert await ann.texts() == []


async def test_it_forgets_and_erases_nothing_outside_them(ann, reads, acting):
    team = await ann.team()
    await ann.save(TASTE)
    reads()
    await ann.learn(FACT)
    bot = await acting(team.org)
    reads(forget=[TASTE])
    await bot.learn(f"Forget that {TASTE}", scope_id=team.topic)
    await bot.delete(f"/v1/memories/{(await ann.save(FACT, team.topic))['id']}")
    await bot.delete("/v1/sessions/chat", memories="true")
    (turn,) = (await ann.get("/v1/sessions/chat/turns"))["items"]
    assert (turn["messages"][0]["text"], await ann.texts()) == (FACT, [TASTE])


@pytest.mark.parametrize("token", ["personal", "not personal", "revoked"])
async def test_a_job_that_the_first_release_queued_gets_them(start, model, new_database, token):
    url = await new_database("template0")
    connection = await asyncpg.connect(url)
    await connection.execute((RELEASES[0] / "database.sql").read_text(encoding="utf-8"))
    await connection.execute("SET search_path = public")
    grant = {"organization_ids": [], "operations": [], "personal": token == "personal"}
    token_id = await connection.fetchval(
        "INSERT INTO tokens (id, user_id, name, digest, configured, read_only, service, created_at)"
        " SELECT gen_random_uuid(), user_id, 'bot', 'x', false, false, $1, now() FROM jobs LIMIT 1"
        " RETURNING id",
        json.dumps(grant),
    )
    await connection.execute(
        "UPDATE turns SET messages = $1, scope_id = gen_random_uuid(), created_at = now()",
        json.dumps([{"role": "user", "text": PRIVATE}]),
    )
    await connection.execute("UPDATE jobs SET status = 'queued', service_token_id = $1", token_id)
    if token == "revoked":
        await connection.execute("DELETE FROM tokens WHERE id = $1", token_id)
    await connection.close()

    model.personal.add(PRIVATE)
    ann = (await start(database_url=url, embedding_model="none", **CHAT)).admin
    for job in (await ann.get("/v1/jobs"))["items"]:
        assert (await ann.job(job["id"]))["status"] == "succeeded"
    assert (PRIVATE in await ann.texts()) == (token == "personal")
