import asyncio

import pytest

from app import limits
from tests.support.api import User

PEANUTS = "I am allergic to peanuts"


@pytest.fixture
def application(service):
    """Call it for a token's way to name its customers."""

    async def issue(name="shop", **grant):
        new = {"name": name, "service": {"end_users": True} | grant}
        token = (await service.admin.post("/v1/service-tokens", new))["token"]
        return lambda named: User(service.http, token, **{"Banz-Act-As": named.encode()})

    return issue


@pytest.mark.parametrize("named", ["c-1", "owner", "顾客 7", "lin@example.com"])
async def test_the_first_request_makes_the_user_with_the_tokens_settings(application, named):
    customer = (await application(settings={"search_limit": 7}))(named)
    answers = await asyncio.gather(*(customer.get("/v1/me") for _ in range(6)))
    assert len({me["id"] for me in answers}) == 1
    assert (answers[0]["external_id"], answers[0]["is_admin"]) == (named, False)
    assert (await customer.get("/v1/settings"))["search_limit"] == 7


async def test_they_belong_to_the_service_by_its_name(application):
    shop = await application()
    memory = await shop("c-1").save(PEANUTS)
    renewed, other = await application(), await application("bank")
    assert await renewed("c-1").recalled("peanuts") == [PEANUTS]
    user_id = (await shop("c-1").get("/v1/me"))["id"]
    for stranger in (other("c-1"), other(user_id), shop("c-2"), shop("C-1")):
        assert await stranger.recalled("peanuts") == []
        await stranger.get(f"/v1/memories/{memory['id']}", expect=404)


async def test_they_are_apart_from_the_servers_own_users(service, ann, application):
    await ann.save(PEANUTS)
    shop = await application()
    for named in ("ann", ann.id):
        assert await shop(named).texts() == []

    bob = shop("bob")
    bob.id = (await bob.get("/v1/me"))["id"]
    assert (await ann.get("/v1/users", name="bob"))["items"] == []
    listed = (await service.admin.get("/v1/users"))["items"]
    assert [user["name"] for user in listed] == ["ann", "owner"]
    await ann.grant(await ann.scope("organization"), bob, "viewer", expect=404)
    assert (await service.user("bob")).id != bob.id


async def test_the_token_reaches_no_further(service, ann, application):
    customer = (await application())("c-1")
    own_id = (await customer.get("/v1/me"))["id"]
    await customer.post(f"/v1/users/{own_id}/tokens", {"name": "x"}, expect=403)
    await customer.post("/v1/scopes", {"kind": "organization", "name": "x"}, expect=403)
    for caller in (customer, User(service.http, customer.token)):
        await caller.get("/v1/users", name="ann", expect=403)
        await caller.post("/v1/users", {"name": "x"}, expect=403)
        await caller.delete(f"/v1/users/{ann.id}", expect=403)
    unnamed = await User(service.http, customer.token).delete("/v1/me", expect=403)
    assert unnamed["code"] == "act_as_required"
    reader = (await application(operations=["recall_memories"]))("c-1")
    await reader.recall("peanuts")
    await reader.delete("/v1/me", expect=403)


async def test_one_is_exported_and_erased_without_an_admin(service, application):
    shop = await application()
    await shop("c-2").save("I live in Leeds")
    await shop("c-secret").learn(f"Remember that {PEANUTS}.")
    await shop("c-secret").save(
        "Peanuts: see the allergy card", await shop("c-secret").scope("project")
    )
    (exported,) = (await shop("c-secret").get("/v1/export"))["memories"]
    assert "peanuts" in exported["text"]

    await shop("c-secret").delete("/v1/me", expect=204)
    assert await service.tables_holding("eanuts") == []
    assert await service.tables_holding("c-secret") == []
    assert "user.erased" in [e["type"] for e in (await service.admin.get("/v1/events"))["items"]]
    assert await shop("c-secret").texts() == []
    assert await shop("c-2").texts() == ["I live in Leeds"]


async def test_an_organizations_service_cannot_erase_its_people(service, ann):
    grant = {"organization_ids": [await ann.scope("organization")], "operations": ["delete_me"]}
    issued = await service.admin.post("/v1/service-tokens", {"name": "hr", "service": grant})
    await User(service.http, issued["token"], **{"Banz-Act-As": "ann"}).delete("/v1/me", expect=403)


async def test_what_makes_no_sense_is_refused(service, ann, application):
    for grant in (
        {"end_users": True, "organization_ids": [await ann.scope("organization")]},
        {"end_users": True, "settings": {"serch_limit": 7}},
        {"organization_ids": [], "operations": ["*"]},
        {"organization_ids": [], "operations": ["get_me"], "settings": {"inject": False}},
    ):
        await service.admin.post("/v1/service-tokens", {"name": "x", "service": grant}, expect=422)
    shop = await application()
    await shop("x" * (limits.NAME_CHARS + 1)).get("/v1/me", expect=422)
    await shop("x").get("/v1/me", headers={"Banz-Act-As": b"jos\xe9"}, expect=422)
