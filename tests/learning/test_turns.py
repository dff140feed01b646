import httpx
import pytest

from app.services import housekeeping
from tests.support.api import User

FACT = "The staging database is called Heron"
TASTE = "I am allergic to peanuts"


async def test_a_turn_sent_twice_is_learned_once_and_idling_calls_no_model(ann, model):
    assert model.requests == []
    first, second = [await ann.say(FACT, turn_id="same") for _ in range(2)]
    assert first == second
    await ann.job(first)
    assert await ann.say(FACT, turn_id="same") == first
    assert (await ann.job(first))["attempts"] == len(model.requests) == 1
    (memory,) = (await ann.get("/v1/memories"))["items"]
    assert (memory["text"], memory["origin"]) == (FACT, "learned")


async def test_facts_go_where_the_turns_scope_says(ann, model):
    team, own_project = await ann.team(), await ann.scope("project")
    model.personal.add(TASTE)
    for scope_id in (None, own_project, team.topic):
        await ann.learn(f"Service {scope_id} is written in Go", scope_id=scope_id)
        assert f"Service {scope_id} is written in Go" in await ann.texts(
            scope_id=scope_id or ann.personal
        )
    for scope_id in (team.project, team.org):
        await ann.learn(f"{FACT}\n{TASTE}", scope_id=scope_id)
        assert await ann.texts(scope_id=scope_id) == []
        assert [review["text"] for review in await ann.reviews(scope_id=scope_id)] == [FACT]
    assert TASTE in await ann.texts(scope_id=ann.personal)


@pytest.mark.parametrize("obstacle", ["viewer", "topic_learning", "role lost", "scope deleted"])
async def test_team_facts_need_write_access_and_the_setting(service, ann, model, obstacle):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.project, bob, "viewer" if obstacle == "viewer" else "editor")
    await bob.patch("/v1/settings", {"topic_learning": obstacle != "topic_learning"})
    model.personal.add(TASTE)
    model.gate.shut()
    job_id = await bob.say(f"{FACT}\n{TASTE}", scope_id=team.topic)
    await model.gate.reached.wait()
    if obstacle == "role lost":
        await ann.delete(f"/v1/scopes/{team.project}/members/{bob.id}")
    if obstacle == "scope deleted":
        await ann.delete(f"/v1/scopes/{team.topic}")
    model.gate.open()
    assert (await bob.job(job_id))["status"] == "succeeded"
    assert (await bob.texts(), await ann.texts(), await ann.reviews()) == ([TASTE], [], [])


async def test_with_learning_off_nothing_is_stored_and_jobs_are_cancelled(service, ann, model):
    model.gate.shut()
    job_ids = [await ann.say(FACT), await ann.say(TASTE)]
    await ann.patch("/v1/settings", {"learn_from_turns": False})
    assert await ann.say("Never stored") is None
    assert await service.tables_holding("Never stored") == []
    assert [(await ann.job(job_id))["status"] for job_id in job_ids] == ["cancelled"] * 2
    await ann.post(f"/v1/jobs/{job_ids[0]}/resume", expect=409)


async def test_tomorrow_counts_from_the_turns_own_day(ann):
    await ann.learn("明天开始改用新的报销系统", ended_at="2025-03-10T00:30:00+08:00")
    (text,) = await ann.texts()
    assert "2025-03-11" in text


async def test_secrets_reach_no_table_model_or_export(service, ann, model):
    secrets = ["ghp_" + "a1B2" * 9, "s3cretPass", "Tr0ub4dor&3"]
    said = f"令牌 {secrets[0]}\n数据库 postgres://app:{secrets[1]}@db/x\n密码是 {secrets[2]}"
    kept = ["密码每 90 天更换", "The fix is commit 3f786850e387550fdab836ed7e6dc881de23001b"]
    await ann.learn("\n".join([said, *kept]), reply=said)
    memory = await ann.remember(f"The bot's token is {secrets[0]}", title=secrets[0])
    correction = {"text": f"密码是 {secrets[2]}", "reason": f"See {secrets[0]}"}
    await ann.post(f"/v1/memories/{memory['memory_id']}/corrections", correction)
    assert set(kept) <= set(await ann.texts())
    for secret in secrets:
        assert await service.tables_holding(secret) == []
        assert secret not in str([model.requests, await ann.get("/v1/export")])


async def test_nul_and_half_an_emoji_in_a_turn_or_an_answer_are_cleaned(ann, model):
    model.wrap = lambda answer: answer.replace("Heron", "Heron\\u0000\\ud83d")
    body = (
        '{"session_id": "s\\u0000", "turn_id": "1\\ud83d",'
        ' "messages": [{"role": "user",'
        ' "text": "The staging\\u0000 database\\ud83d is called Heron"}]}'
    )
    accepted = await ann.post(
        "/v1/turns", content=body, headers={"Content-Type": "application/json"}
    )
    assert (await ann.job(accepted["job_id"]))["status"] == "succeeded"
    assert await ann.texts() == [FACT]


async def test_only_its_owner_sees_a_source_turn_and_only_for_a_while(service, ann):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.project, bob, "viewer")
    await ann.learn(FACT, scope_id=team.topic)
    path = f"/v1/memories/{(await ann.get('/v1/memories'))['items'][0]['id']}/sources"
    (own,), (others,) = (await ann.get(path))["items"], (await bob.get(path))["items"]
    assert own["messages"][0]["text"] == FACT
    assert (others["user_name"], others["messages"], others["session_id"]) == ("ann", None, None)

    await ann.patch("/v1/settings", {"keep_conversations_days": 30})
    await service.sql("UPDATE turns SET created_at = now() - interval '31 days'")
    await housekeeping.tidy(service.runtime)
    assert (await ann.get(path))["items"][0]["messages"] is None
    assert (await ann.post("/v1/sessions/chat/learn"))["job_ids"] == []


async def test_a_whole_conversation_is_learned_again(service, ann, model):
    model.wrap = lambda answer: '{"facts": []}'
    for text in (FACT, TASTE):
        assert not any((await ann.learn(text, session_id="repo/main")).values())
    (conversation,) = (await ann.get("/v1/sessions"))["items"]
    assert (conversation["id"], conversation["turns"]) == ("repo/main", 2)
    model.wrap = lambda answer: answer
    for job_id in (await ann.post("/v1/sessions/repo/main/learn", expect=202))["job_ids"]:
        await ann.job(job_id)
    assert await ann.texts() == [TASTE, FACT]
    assert FACT in model.requests[-2]["messages"][-1]["content"]


@pytest.mark.parametrize(
    "shape",
    ["```json\n{}\n```", "Here you are: {}", '<think>{{"facts": [{{"text": "draft"}}]}}</think>{}'],
)
async def test_the_answers_wrapping_makes_no_difference(ann, model, shape):
    model.wrap = shape.format
    await ann.learn(FACT)
    assert await ann.texts() == [FACT]


@pytest.mark.parametrize(
    "bad", ["", '{"facts": [{"text": "The', httpx.Response(401, text="bad key sk-test-key-123")]
)
async def test_a_bad_answer_fails_the_job_and_resuming_works(ann, model, bad):
    model.wrap = lambda answer: bad
    job = await ann.job(await ann.say(FACT))
    assert (job["status"], job["outcomes"]) == ("failed", None)
    assert len(model.requests) <= 3
    status = await ann.get("/v1/status")
    assert (status["turns_waiting"], status["last_error"]) == (1, job["last_error"])
    assert job["last_error_at"]
    assert "sk-test" not in job["last_error"]
    assert (await ann.get("/v1/jobs", status="failed"))["items"] == [job]

    model.wrap = lambda answer: answer
    await ann.post(f"/v1/jobs/{job['id']}/resume")
    assert (await ann.job(job["id"]))["outcomes"]["created"] == 1
    assert (await ann.get("/v1/status"))["turns_ready"] == 1


async def test_a_personal_turn_is_no_context_for_a_teams_turn(ann, model):
    await ann.learn("Hello", reply="Shall I remember the Initech deal?")
    model.requests.clear()
    await ann.learn(FACT, scope_id=(await ann.team()).topic)
    assert "Initech" not in str(model.requests)


async def test_a_service_does_not_read_turns_of_other_organizations(service, ann, model):
    granted, other = await ann.team(), await ann.team()
    model.personal.add(TASTE)
    await ann.learn(TASTE, scope_id=other.topic)
    grant = {"organization_ids": [granted.org], "operations": ["list_sources"], "personal": True}
    issued = await service.admin.post("/v1/service-tokens", {"name": "s", "service": grant})
    acting = User(service.http, issued["token"], **{"Banz-Act-As": "ann"})
    (memory,) = (await ann.get("/v1/memories"))["items"]
    (source,) = (await acting.get(f"/v1/memories/{memory['id']}/sources"))["items"]
    assert source["messages"] is None
