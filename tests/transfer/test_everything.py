"""An export of everything, and putting it back."""

import json

import pytest

from app import limits
from app.services.jobs import worker
from tests.support.api import eventually
from tests.transfer.files import refusal

NOTHING_NEW = {"new": 0, "new_projects": 0, "new_turns": 0}


async def everything(user):
    return (await user.send("GET", "/v1/export", everything=True)).content


async def furnish(user):
    blog = await user.scope("project", user.personal, "Blog")
    drafts = await user.scope("topic", blog, "Drafts")
    await user.save("Posts go out on Mondays", blog)
    await user.act("forget", await user.save("Posts go out on Mondays", drafts))
    said = {"ended_at": "2026-03-02T09:00:00+08:00", "metadata": {"agent": "a"}}
    await user.learn("Remember that I am allergic to peanuts", **said)
    await user.learn("Hello", scope_id=drafts, session_id="draft")
    return blog


def without_ids(file):
    names = {project["id"]: project["name"] for project in json.loads(file)["personal_projects"]}
    text = file.decode()
    for project_id, name in names.items():
        text = text.replace(project_id, name)
    return json.loads(text) | {"exported_at": None}


async def test_it_comes_back_whole_in_another_account_and_is_not_learned_again(service, ann):
    assert await ann.get("/v1/export/contents") == {
        "memories": 0,
        "projects": 0,
        "conversations": 0,
    }
    await furnish(ann)
    assert await ann.get("/v1/export/contents") == {
        "memories": 1,
        "projects": 1,
        "conversations": 2,
    }
    assert len(await ann.get("/v1/export")) == len(["format", "version", "exported_at", "memories"])
    file = await everything(ann)
    assert NOTHING_NEW.items() <= (await ann.import_file(file)).items()

    bob = await service.user("bob")
    done = await bob.import_file(file)
    assert done == {"total": 3, "new": 3, "duplicate": 0, "new_projects": 2, "new_turns": 2}
    assert [job["status"] for job in (await bob.get("/v1/jobs"))["items"]] == ["succeeded"] * 2
    assert without_ids(await everything(bob)) == without_ids(file)
    assert without_ids(file)["conversation_turns"][0]["ended_at"] == "2026-03-02T09:00:00+08:00"
    assert NOTHING_NEW.items() <= (await bob.import_file(file)).items()
    assert without_ids(await everything(ann)) == without_ids(file)


async def test_it_revives_nothing_that_was_erased_renamed_or_promoted(service, ann):
    blog = await furnish(ann)
    file, bob = await everything(ann), await service.user("bob")
    await bob.import_file(file)
    await ann.patch(f"/v1/scopes/{blog}", {"name": "Journal"})
    for user in (ann, bob):
        posts, allergy = sorted(
            (await user.get("/v1/memories"))["items"], key=lambda m: "nut" in m["text"]
        )
        await user.act("promote", posts)
        await user.act("forget", posts)
        await user.delete(f"/v1/memories/{allergy['id']}")
        await user.delete("/v1/sessions/draft")
        assert NOTHING_NEW.items() <= (await user.import_file(file)).items()
    assert await service.tables_holding("peanuts") == []


async def test_the_source_of_an_erased_memory_stays_out(service, ann):
    await furnish(ann)
    bob = await service.user("bob")
    await bob.import_file((await ann.send("GET", "/v1/export")).content)
    (allergy,) = (await bob.get("/v1/memories"))["items"]
    await bob.delete(f"/v1/memories/{allergy['id']}")
    assert (await bob.import_file(await everything(ann)))["new_turns"] == 1
    assert b"peanuts" not in await everything(bob)


async def test_a_waiting_turn_is_learned_after_the_import_unless_it_was_a_teams(start):
    service = await start(embedding_model="none", run_workers=False)
    ann, bob = await service.user("ann"), await service.user("bob")
    await ann.say("Remember that I am allergic to peanuts")
    await ann.say("Remember that we release on Fridays", scope_id=(await ann.team()).topic)
    await bob.import_file(await everything(ann))
    while await worker.run_one(service.runtime):
        pass
    assert ["peanuts" in text for text in await bob.texts()] == [True]
    assert (await bob.get("/v1/scopes"))["total"] == 1


async def test_conversations_are_quoted_again_but_not_what_was_kept_back(service, ann):
    await ann.learn("Why is the walrus job slow?", "It lacks an index.", session_id="open")
    await ann.patch("/v1/settings", {"review_mode": "manual"})
    await ann.learn("Remember that my walrus is called Otto", session_id="rejected")
    (review,) = await ann.reviews()
    await ann.post(f"/v1/reviews/{review['id']}/reject")
    bob = await service.user("bob")
    await bob.import_file(await everything(ann))

    async def quoted():
        return (await bob.get("/v1/excerpts", query="walrus"))["items"]

    assert {excerpt["session_id"] for excerpt in await eventually(quoted)} == {"open"}


async def test_no_turn_is_kept_while_learning_is_off(service, ann):
    await ann.learn("Hello")
    bob = await service.user("bob")
    await bob.patch("/v1/settings", {"learn_from_turns": False})
    seen = await bob.post("/v1/import/preview", content=await everything(ann))
    assert (seen["new_turns"], seen["warnings"][0]["reason"]) == (0, "turns_not_kept")


async def test_a_teams_id_in_the_file_does_not_reach_the_team(ann):
    team = await ann.team()
    file = {
        "personal_projects": [{"id": team.project, "name": "Mine"}],
        "project_memories": [{"text": "planted", "project": team.project}],
    }
    await ann.import_file(json.dumps(file).encode())
    assert await ann.texts(scope_id=team.project) == []
    assert await ann.texts() == ["planted"]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ({"project_memories": [{"text": "a", "project": "p"}]}, "project: it is not in"),
        ({"personal_projects": [{"id": "p", "name": "a", "project": "p"}]}, "it names a topic"),
        ({"conversation_turns": [{"session_id": "s"}]}, "Entry 1 (line 1): turn_id: "),
    ],
)
def test_a_broken_reference_or_turn_is_named(file, message):
    assert message in refusal(file)


@pytest.mark.parametrize(("limit", "value"), [("ENTRY_VERSIONS", 3), ("ENTRY_CHARS", 120_000)])
async def test_a_history_past_the_limits_still_imports(service, ann, monkeypatch, limit, value):
    texts = [f"{n} {'a' * 6_000}" for n in range(30)]
    await ann.import_entries([{"text": texts[-1], "versions": [{"text": one} for one in texts]}])
    monkeypatch.setattr(limits, limit, value)
    file, bob = await everything(ann), await service.user("bob")
    assert json.loads(file)["memories"][0]["versions_left_out"] == 27
    await bob.import_file(file)
    (memory,) = json.loads(await everything(bob))["memories"]
    assert [version["text"] for version in memory["versions"]] == texts[-3:]
