import pytest


@pytest.fixture
async def bob(service):
    return await service.user("bob")


@pytest.fixture
async def org(ann):
    return await ann.scope("organization", name="Acme")


async def test_an_organization_of_their_own_writing_goes_with_them(service, ann, org):
    await ann.save("Only mine", org)
    await service.admin.delete(f"/v1/users/{ann.id}", expect=204)
    assert await service.tables_holding("Only mine") == []


@pytest.mark.parametrize("bob_was_deleted", [False, True])
async def test_others_writing_is_erased_only_when_confirmed(
    service, ann, bob, org, bob_was_deleted
):
    project = await ann.scope("project", org)
    await ann.grant(project, bob, "editor")
    await bob.save("Bob wrote this", project)
    if bob_was_deleted:
        await service.admin.delete(f"/v1/users/{bob.id}")
    else:
        await bob.delete(f"/v1/scopes/{project}/members/{bob.id}")
    refused = await service.admin.delete(f"/v1/users/{ann.id}", expect=409)
    assert (refused["code"], refused["ids"]) == ("erases_others_writing", [org])
    assert refused["params"] == {"organizations": "Acme", "memories": 1}
    assert await ann.texts() == ["Bob wrote this"]
    await service.admin.delete(f"/v1/users/{ann.id}", confirm=True)
    assert await service.tables_holding("Bob wrote this") == []


async def test_the_only_admin_goes_once_a_successor_is_named(service, ann, bob, org):
    await ann.grant(org, bob, "viewer")
    await ann.save("For the team", org)
    path = f"/v1/users/{ann.id}"
    refused = await service.admin.delete(path, confirm=True, expect=409)
    assert (refused["code"], refused["ids"]) == ("last_admin", [org])
    assert "Acme" in refused["detail"]
    await service.admin.delete(path, successor_id=ann.id, expect=422)
    await service.admin.delete(path, successor_id=org, expect=404)
    await service.admin.delete(path, successor_id=bob.id)
    assert (await bob.get(f"/v1/scopes/{org}"))["role"] == "admin"
    assert await bob.texts() == ["For the team"]
