FACT = 'The "vault" is behind the Zebra painting'


async def test_erasing_leaves_the_text_in_no_table_and_blocks_relearning(service, ann, model):
    await ann.learn(FACT, reply=f"Noted: {FACT}")
    (memory,) = (await ann.get("/v1/memories"))["items"]
    path = f"/v1/memories/{memory['id']}"
    await ann.patch(path, {"text": "The vault is under the Zebra rug"})
    correction = {"text": "The vault is in the Zebra room", "reason": "The Zebra rug is gone."}
    await ann.post(f"{path}/corrections", correction, headers={"Idempotency-Key": "k"})
    model.wrap = lambda answer: '{"facts": []}'
    await ann.learn("Where is it again?", reply=FACT)
    model.wrap = lambda answer: answer

    await ann.delete(path, expect=204)
    assert await service.tables_holding("ebra") == []
    assert await service.tables_holding("Where is it again?") == ["turns"]
    assert await service.sql("SELECT 1 FROM postings UNION SELECT 1 FROM term_counts") == []
    await ann.get(path, expect=404)
    assert (await ann.remember(FACT))["outcome"] == "blocked"
    assert (await ann.save(FACT))["status"] == "active"


async def test_erasing_a_user_leaves_their_text_in_no_table(service, ann):
    bob, team = await service.user("bob"), await ann.team()
    await ann.grant(team.project, bob, "editor")
    await bob.learn(FACT)
    await bob.learn("Zebra is our proposal", scope_id=team.project)
    await bob.save("Zebra in a personal project", await bob.scope("project"))
    await bob.save("Zebra in bob's own organization", await bob.scope("organization"))
    await bob.save("For the team", team.project)

    await service.admin.delete(f"/v1/users/{bob.id}", expect=204)
    assert await service.tables_holding("ebra") == await service.tables_holding("bob") == []
    assert await ann.texts() == ["For the team"]
    await bob.get("/v1/me", expect=401)
