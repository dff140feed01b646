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


async def test_every_turn_that_proposed_it_is_erased_with_it(service, ann):
    await ann.patch("/v1/settings", {"review_mode": "manual"})
    await ann.learn("我对斑马过敏")
    await ann.learn("我对 斑马 过敏！")
    (review,) = await ann.reviews()
    memory_id = (await ann.post(f"/v1/reviews/{review['id']}/approve"))["memory_id"]
    assert (await ann.get(f"/v1/memories/{memory_id}/sources"))["total"] == 2
    await ann.delete(f"/v1/memories/{memory_id}")
    assert await service.tables_holding("斑马") == []


async def test_reviews_of_its_text_go_wherever_it_has_lived(service, ann):
    await ann.patch("/v1/settings", {"review_mode": "manual"})
    project = await ann.scope("project")
    review_id = (await ann.remember("A first wording", project))["review_id"]
    await ann.patch(f"/v1/reviews/{review_id}", {"text": FACT})
    memory = await ann.act("promote", await ann.save(FACT, project))
    await ann.delete(f"/v1/memories/{memory['id']}")
    assert await service.tables_holding("ebra") == []


async def test_history_outlives_the_scope_that_a_memory_was_promoted_from(service, ann):
    project = await ann.scope("project")
    memory = await ann.save(FACT, project)
    await ann.patch(f"/v1/memories/{memory['id']}", {"text": "The vault has moved"})
    await ann.act("forget", await ann.act("promote", memory))
    await ann.delete(f"/v1/scopes/{project}")
    assert (await ann.remember(FACT))["outcome"] == "blocked"
    await ann.delete(f"/v1/memories/{memory['id']}")
    assert await service.tables_holding("ebra") == []
