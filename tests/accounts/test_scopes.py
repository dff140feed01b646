import asyncio

import pytest


@pytest.fixture
async def team(ann):
    return await ann.team()


@pytest.fixture
async def bob(service):
    return await service.user("bob")


async def roles(user):
    scopes = (await user.get("/v1/scopes"))["items"]
    return {scope["id"]: scope["role"] for scope in scopes if scope["kind"] != "personal"}


async def test_a_projects_member_has_its_topics_and_reads_its_organization(ann, bob, team):
    await ann.scope("project", team.org)
    await ann.grant(team.project, bob, "editor")
    assert await roles(bob) == {team.org: "viewer", team.project: "editor", team.topic: "editor"}


async def test_only_an_organizations_admin_has_its_projects(ann, bob, team):
    await ann.grant(team.org, bob, "editor")
    assert await roles(bob) == {team.org: "editor"}
    await ann.grant(team.org, bob, "admin")
    assert await roles(bob) == dict.fromkeys(vars(team).values(), "admin")


async def test_leaving_an_organization_ends_every_role_beneath_it(ann, bob, team):
    await ann.grant(team.org, bob, "viewer")
    await ann.grant(team.project, bob, "admin")
    memory = await bob.save("Ours", team.topic)
    await bob.delete(f"/v1/scopes/{team.org}/members/{bob.id}")
    assert await roles(bob) == {}
    await bob.get(f"/v1/memories/{memory['id']}", expect=404)


async def test_the_last_admin_stays(service, ann, bob, team):
    await ann.grant(team.org, bob, "editor")
    for scope_id in (team.org, team.project):
        await ann.delete(f"/v1/scopes/{scope_id}/members/{ann.id}", expect=409)
        await ann.grant(scope_id, ann, "viewer", expect=409)
    await service.admin.delete(f"/v1/users/{ann.id}", expect=409)
    await service.admin.delete(f"/v1/users/{service.admin.id}", expect=409)


async def test_two_admins_cannot_remove_each_other(service, ann, bob, team):
    await ann.grant(team.org, bob, "admin")
    members = f"/v1/scopes/{team.org}/members"
    await asyncio.gather(
        ann.send("DELETE", f"{members}/{bob.id}"), bob.send("DELETE", f"{members}/{ann.id}")
    )
    assert len(await service.sql("SELECT 1 FROM members WHERE scope_id = $1", team.org)) == 1


async def test_personal_scopes_and_topics_take_no_members(ann, bob, team):
    own_project = await ann.scope("project")
    for scope_id in (ann.personal, own_project, team.topic):
        await ann.grant(scope_id, bob, "viewer", expect=422)
    assert (await ann.get(f"/v1/scopes/{own_project}"))["parent_id"] == ann.personal
    await ann.delete(f"/v1/scopes/{ann.personal}", expect=409)


async def test_the_tree_keeps_its_shape(ann, team):
    for kind, parent_id in [
        ("personal", None),
        ("organization", team.org),
        ("project", team.project),
        ("topic", team.org),
        ("topic", None),
    ]:
        await ann.post(
            "/v1/scopes", {"kind": kind, "name": "x", "parent_id": parent_id}, expect=422
        )


async def test_scopes_of_one_name_are_apart(ann, bob):
    await ann.save("Ann's plan", await ann.scope("organization", name="Acme"))
    assert await bob.texts(scope_id=await bob.scope("organization", name="Acme")) == []


async def test_deleting_a_scope_that_holds_memories_needs_confirming(service, ann, team):
    await ann.act("forget", await ann.save("Deep down", team.topic))
    assert (await ann.delete(f"/v1/scopes/{team.org}", expect=409))["code"] == "scope_not_empty"
    await ann.delete(f"/v1/scopes/{team.org}", confirm=True)
    assert await roles(ann) == {}
    assert await service.tables_holding("Deep down") == []
    assert (await ann.get("/v1/events"))["items"][-1]["type"] == "scope.deleted"


async def test_provisioning_can_be_repeated(service, ann, bob):
    for _ in range(2):
        user = await service.admin.post("/v1/users", {"name": "cy", "external_id": "hr-7"})
        new = {"kind": "organization", "name": "Acme", "external_id": "crm-1"}
        org = await ann.post("/v1/scopes", new)
        await ann.post("/v1/scopes", new | {"kind": "project", "parent_id": org["id"]})
    assert len(await roles(ann)) == 2
    assert (await service.admin.get("/v1/users", external_id="hr-7"))["items"] == [user]
    assert (await bob.post("/v1/scopes", new))["id"] != org["id"]
    assert (await service.admin.post("/v1/users", {"name": "cy"}, expect=409))[
        "code"
    ] == "name_taken"


async def test_deleting_a_scope_that_grew_since_it_was_counted_is_refused(ann, team):
    path = f"/v1/scopes/{team.project}"
    for text in ("One", "Two"):
        await ann.save(text, team.topic)
    refused = await ann.delete(path, confirm=True, expected_memories=1, expect=409)
    assert (refused["code"], refused["params"]) == ("scope_changed", {"memories": 2})
    await ann.delete(path, confirm=True, expected_memories=2)


async def test_members_show_who_really_has_access_and_from_where(service, ann, bob, team):
    cy = await service.user("cy")
    await ann.grant(team.org, bob, "admin")
    await ann.grant(team.project, cy, "editor")

    async def access(scope_id, **options):
        found = (await ann.get(f"/v1/scopes/{scope_id}/members", **options))["items"]
        return {m["name"]: (m["effective_role"], m["via"], m["direct"]) for m in found}

    assert set(await access(team.project)) == {"ann", "cy"}
    assert await access(team.topic, inherited=True) == {
        "ann": ("admin", "own", True),
        "bob": ("admin", "organization", False),
        "cy": ("editor", "own", True),
    }
    assert (await access(team.org, inherited=True))["cy"] == ("viewer", "project", False)
    demoted = await ann.grant(team.project, bob, "viewer")
    assert (demoted["role"], demoted["effective_role"]) == ("viewer", "admin")
    assert demoted["via_scope_id"] == team.org


async def test_an_operator_can_leave_making_organizations_to_server_admins(start):
    service = await start(embedding_model="none", organization_creators="admins")
    ann = await service.user("ann")
    assert not (await ann.get("/v1/me"))["may_create_organizations"]
    await ann.post("/v1/scopes", {"kind": "organization", "name": "Mine"}, expect=403)
    await ann.scope("project")
    org = await service.admin.scope("organization")
    await service.admin.grant(org, ann, "admin")
    await ann.scope("project", org)
