import asyncio
from uuid import UUID

from app.schemas.memories import MemoryCreate
from app.schemas.settings import Settings
from app.services.access import Caller, load_access
from app.services.memories import editing


async def latest(user):
    return (await user.get("/v1/events"))["items"][-1]["id"]


async def test_each_change_writes_its_event_without_text(service, ann):
    team = await ann.team()
    after = await latest(ann)
    memory = await ann.save("Secret plan", team.topic)
    await ann.patch(f"/v1/memories/{memory['id']}", {"text": "Secret plan B"})
    for action in ("forget", "restore", "promote"):
        await ann.act(action, memory)
    await ann.delete(f"/v1/memories/{memory['id']}")
    events = (await ann.get("/v1/events", after=after))["items"]
    kinds = ["created", "corrected", "forgotten", "restored", "promoted", "promoted", "erased"]
    assert [event["type"] for event in events] == [f"memory.{kind}" for kind in kinds]
    assert {event["memory_id"] for event in events} == {memory["id"]}
    assert "Secret" not in str(events)
    assert memory["id"] not in str(await service.admin.get("/v1/events"))


async def test_a_slow_transactions_event_is_not_skipped(service, ann):
    org = await ann.scope("organization")
    db = service.runtime.db
    caller = Caller(UUID(ann.id), await load_access(db, UUID(ann.id)), Settings())
    async with db.transaction() as session:
        slow = await editing.save(session, caller, MemoryCreate(text="Slow", scope_id=org))
        await ann.save("Quick")
        after = await latest(ann)
    assert [e["memory_id"] for e in (await ann.get("/v1/events", after=after))["items"]] == [
        str(slow)
    ]


async def test_a_follower_sees_every_concurrent_commit_once(ann):
    scopes = [await ann.scope("project") for _ in range(4)]
    after, seen = await latest(ann), []
    saving = asyncio.gather(*(ann.save(f"Note {n}", scopes[n % 4]) for n in range(24)))
    while len(seen) < 24:
        page = await ann.get("/v1/events", after=after, wait_seconds=60, limit=5)
        seen += [event["memory_id"] for event in page["items"]]
        after = page["items"][-1]["id"]
    assert sorted(seen) == sorted(memory["id"] for memory in await saving)


async def test_a_waiting_reader_who_loses_a_role_sees_no_more(service, ann):
    org, bob = await ann.scope("organization"), await service.user("bob")
    await ann.grant(org, bob, "viewer")
    waiting = asyncio.ensure_future(bob.get("/v1/events", after=await latest(bob), wait_seconds=1))
    await asyncio.sleep(0.1)
    await ann.delete(f"/v1/scopes/{org}/members/{bob.id}")
    memory = await ann.save("After bob left", org)
    assert memory["id"] not in str(await waiting)
