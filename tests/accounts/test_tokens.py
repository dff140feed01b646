import pytest

from app.services.accounts.sign_in import ensure_owner
from tests.support.api import ADMIN_TOKEN, User

FUTURE = "2999-01-01T00:00:00Z"


async def issue(service, user, **fields):
    issued = await user.post(f"/v1/users/{user.id}/tokens", {"name": "extra", **fields})
    holder = await service.sign_in(issued["token"])
    holder.token_id = issued["id"]
    return holder


async def test_tokens_are_stored_hashed_and_can_be_revoked(service, ann):
    extra = await issue(service, ann)
    assert await service.tables_holding(extra.token) == []
    assert extra.token not in str(await ann.get(f"/v1/users/{ann.id}/tokens"))
    await ann.delete(f"/v1/users/{ann.id}/tokens/{extra.token_id}")
    answer = await extra.send("GET", "/v1/me")
    assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")


async def test_a_read_only_token_reads_and_recalls(service, ann):
    memory = await ann.save("Tea, no sugar")
    reader = await issue(service, ann, read_only=True)
    assert await reader.recalled("tea") == [memory["text"]]
    assert not (await reader.get(f"/v1/memories/{memory['id']}"))["writable"]
    await reader.act("forget", memory, expect=403)
    await reader.post(f"/v1/users/{ann.id}/tokens", {"name": "stronger"}, expect=403)


async def test_a_token_expires_and_cannot_outlive_itself(service, ann):
    passing = await issue(service, ann, expires_at=FUTURE)
    child = await passing.post(f"/v1/users/{ann.id}/tokens", {"name": "child"})
    assert child["expires_at"] == FUTURE
    await service.sql("UPDATE tokens SET expires_at = now() WHERE expires_at IS NOT NULL")
    assert (await passing.get("/v1/me", expect=401))["code"] == "token_expired"


async def test_a_retried_issue_makes_one_working_token(service, ann):
    path, key = f"/v1/users/{ann.id}/tokens", {"Idempotency-Key": "k"}
    first, second = [await ann.post(path, {"name": "x"}, headers=key) for _ in range(2)]
    assert first["id"] == second["id"]
    assert (await service.sign_in(second["token"])).id == ann.id


async def test_an_admin_reads_no_memory_by_role_and_its_tokens_show(service, ann):
    memory = await ann.save("Private")
    await service.admin.get(f"/v1/memories/{memory['id']}", expect=404)
    issued = [e for e in (await ann.get("/v1/events"))["items"] if e["type"] == "token.issued"]
    assert [event["actor_id"] for event in issued] == [service.admin.id]


async def test_a_sign_in_code_works_once(service, ann):
    code = await ann.post("/v1/sign-in/codes")
    issued = (await service.http.post("/v1/sign-in", json=code)).json()
    assert (await service.sign_in(issued["token"])).id == ann.id
    assert (await service.http.post("/v1/sign-in", json=code)).status_code == 401


async def test_a_changed_admin_token_ends_the_old_one(service):
    await ensure_owner(service.runtime.db, configured="rotated", stored=None, may_reissue=False)
    await User(service.http, ADMIN_TOKEN).get("/v1/me", expect=401)
    assert (await service.sign_in("rotated")).id == service.admin.id


class TestServiceTokens:
    @pytest.fixture
    async def team(self, ann):
        return await ann.team()

    @pytest.fixture
    def service_for(self, service, team):
        async def make(name, **grant):
            operations = ["recall_memories", "create_memory", "list_memories", "create_user"]
            grant = {"organization_ids": [team.org], "operations": operations} | grant
            issued = await service.admin.post("/v1/service-tokens", {"name": "s", "service": grant})
            acting = User(service.http, issued["token"], **({"Banz-Act-As": name} if name else {}))
            acting.token_id = issued["id"]
            return acting

        return make

    async def test_it_acts_for_a_user_and_is_recorded(self, ann, team, service_for):
        acting = await service_for(ann.id)
        await acting.save("From the service", team.topic)
        events = (await ann.get("/v1/events"))["items"][-2:]
        assert [(e["type"], e["actor_id"], e["service_token_id"]) for e in events] == [
            ("service.acted", ann.id, acting.token_id),
            ("memory.created", ann.id, acting.token_id),
        ]

    async def test_it_stays_inside_its_organizations(self, service, ann, team, service_for):
        await ann.save("plan at home")
        await ann.save("plan elsewhere", await ann.scope("organization"))
        await ann.save("plan here", team.org)
        acting = await service_for("ann")
        assert await acting.texts() == ["plan here"]
        assert await acting.recalled("plan", scope_id=team.org) == ["plan here"]
        await acting.post("/v1/memories", {"text": "Personal"}, expect=403)
        assert await (await service_for("ann", personal=True)).texts() == [
            "plan at home",
            "plan here",
        ]
        await service.user("bob")
        await (await service_for("bob", personal=True)).get("/v1/memories", expect=404)

    async def test_it_stays_inside_its_operations(self, service, ann, service_for):
        await (await service_for("ann")).get("/v1/export", expect=403)
        alone = await service_for(None)
        assert (await alone.get("/v1/memories", expect=403))["code"] == "act_as_required"
        await alone.post("/v1/users", {"name": "cy"})
        await alone.post("/v1/users", {"name": "root", "is_admin": True}, expect=403)
        grant = {"organization_ids": [], "operations": ["create_token"]}
        await service.admin.post("/v1/service-tokens", {"name": "s", "service": grant}, expect=422)
        await service.admin.get("/v1/me", headers={"Banz-Act-As": ann.id}, expect=403)


async def test_a_link_passes_on_whether_tokens_may_last(service, ann):
    async def browser_of(user):
        code = await user.post("/v1/sign-in/codes")
        return await service.sign_in((await user.post("/v1/sign-in", code))["token"])

    for holder, lasting in ((ann, True), (await issue(service, ann, expires_at=FUTURE), False)):
        browser = await browser_of(holder)
        limit = (await browser.get("/v1/me"))["new_tokens_expire_by"]
        made = await browser.post(f"/v1/users/{ann.id}/tokens", {"name": "laptop"})
        assert made["expires_at"] == limit
        assert (limit is None) is lasting


async def test_the_token_that_the_server_hands_to_the_cli_is_marked(service):
    await issue(service, service.admin, name="banz serve")
    listed = (await service.admin.get(f"/v1/users/{service.admin.id}/tokens"))["items"]
    assert [token["used_by_server"] for token in listed] == [True, False]
