from app.learners.base import Dropped, Fact
from app.search.terms import term_key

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
    for table in ("postings", "term_counts"):
        left = f"SELECT 1 FROM {table} WHERE scope_id = $1 OR term = $2"
        assert await service.sql(left, ann.personal, term_key("zebra")) == []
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


async def said_in(user):
    turns = (await user.get("/v1/sessions/chat/turns"))["items"]
    return [message["text"] for turn in turns for message in turn["messages"] or []]


async def test_colleagues_own_words_are_untouched(service, ann, reads):
    team, bob = await ann.team(), await service.user("bob")
    await ann.grant(team.project, bob, "editor")
    memories = [await ann.save(text, team.topic) for text in ("test", "tests pass", FACT)]
    reads()
    await bob.learn("The latest tests pass", reply="test", scope_id=team.topic)
    await bob.learn(FACT, reply=f"I recall: {FACT}.", scope_id=team.topic)
    await ann.learn("The latest test is red", scope_id=team.topic)
    for memory in memories:
        await ann.delete(f"/v1/memories/{memory['id']}")
    assert await said_in(bob) == ["The latest tests pass", "test", FACT, "I recall: [erased]."]
    assert await said_in(ann) == ["The latest test is red", "OK."]


async def test_it_goes_from_the_turn_that_a_yes_confirmed(service, ann, reads):
    reads()
    await ann.learn("Why is it slow?", reply="It turns out that the Zebra cache is never warmed.")
    reads(Fact("The Zebra cache is never warmed up", personal=False))
    await ann.learn("Yes, remember that")
    await ann.delete(f"/v1/memories/{(await ann.get('/v1/memories'))['items'][0]['id']}")
    assert await service.tables_holding("ebra") == []
    assert await said_in(ann) == ["Why is it slow?", "[erased]"]


async def test_it_goes_from_turns_that_have_the_same_text_in_another_form(service, ann, reads):
    reads(dropped=[Dropped("我的 VIP 卡在斑马银行", "not_lasting")])
    await ann.learn("对了，我的 ｖｉｐ 卡在 斑马 银行！", reply="ÉMILE  OWNS\nA ZEBRA, then")
    for text in ("我的VIP卡在斑马银行。", "Émile owns a zebra"):
        await ann.delete(f"/v1/memories/{(await ann.save(text))['id']}")
    assert await said_in(ann) == ["对了，[erased]！", "[erased], then"]
    assert await service.tables_holding("斑马") == []


async def test_it_goes_from_the_reasons_of_other_reviews(service, ann):
    memory = await ann.save(FACT)
    for text in ("The painting may move", "The wall is thin"):
        correction = {"text": f"Not so: {text}", "reason": f"Because {FACT.lower()}."}
        said = await ann.post(
            f"/v1/memories/{(await ann.save(text))['id']}/corrections", correction
        )
    await ann.post(f"/v1/reviews/{said['review_id']}/approve")
    await ann.delete(f"/v1/memories/{memory['id']}")
    assert await service.tables_holding("ebra") == []
    assert [review["reason"] for review in await ann.reviews()] == ["Because [erased]."]


async def test_a_deleted_scope_leaves_no_source_turn_and_no_version(service, ann):
    team = await ann.team()
    await ann.learn(FACT, scope_id=team.topic)
    moved = await ann.save("The Zebra budget is secret", team.topic)
    await ann.patch(f"/v1/memories/{moved['id']}", {"text": "The budget is public"})
    await ann.act("promote", moved)
    await ann.delete(f"/v1/scopes/{team.topic}", confirm="true")
    assert await service.tables_holding("ebra") == []
    assert await ann.texts() == ["The budget is public"]


async def test_a_job_in_flight_does_not_write_it_back(service, ann, model):
    memory = await ann.save(FACT)
    model.gate.shut()
    job_id = await ann.say(FACT)
    await model.gate.reached.wait()
    await ann.delete(f"/v1/memories/{memory['id']}")
    model.gate.open()
    assert (await ann.job(job_id))["outcomes"]["blocked"] == 1
    assert await service.tables_holding("ebra") == []


async def test_a_memory_of_more_versions_than_a_statement_has_parameters(service, ann):
    memory = await ann.save(FACT)
    await service.sql("""
        INSERT INTO memory_versions (memory_id, version, scope_id, title, text, text_hash, tags,
            status, action, created_at, said_at)
        SELECT memory_id, n, scope_id, title, 'Zebra ' || n, sha256(('zebra ' || n)::bytea), tags,
            status, action, created_at, said_at
        FROM memory_versions, generate_series(2, 33000) n
    """)
    await ann.delete(f"/v1/memories/{memory['id']}", expect=204)
    assert await service.sql("SELECT 1 FROM memory_versions") == []
    assert (await ann.remember("It was zebra 32999 again"))["outcome"] == "blocked"
