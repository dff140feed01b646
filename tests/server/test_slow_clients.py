"""Long polls and stalled uploads must cost other people nothing."""

import asyncio
from contextlib import AsyncExitStack

import httpx
import pytest

from app import limits
from app.services import events
from testkit.loopback import served
from tests.support.api import eventually


@pytest.fixture
async def half_open(service):
    """Sends the start of a request over a real socket, and gives that connection."""
    async with served(service.app) as url, AsyncExitStack() as connections:

        async def send(line, token=None, size=0):
            reader, writer = await asyncio.open_connection("127.0.0.1", httpx.URL(url).port)
            connections.callback(writer.close)
            head = [f"{line} HTTP/1.1", "Host: banz", f"Content-Length: {size}"]
            head += [f"Authorization: Bearer {token}"] if token else []
            writer.write("\r\n".join([*head, "", "{" if size else ""]).encode())
            return reader, writer

        yield send


async def polls_waiting(service, number):
    async def reached():
        return len(service.runtime.long_polls._waiting) == number

    await eventually(reached)


async def test_idle_polls_read_nothing_while_others_write(service, ann, monkeypatch):
    bob, reads, read = await service.user("bob"), [], events._read
    after = (await bob.get("/v1/events"))["items"][-1]["id"]
    first = asyncio.ensure_future(bob.get("/v1/events", after=after, wait_seconds=60))
    await polls_waiting(service, 1)
    await bob.save("So that the process has seen every event")
    after = (await first)["items"][-1]["id"]

    async def counted(*arguments):
        reads.append(1)
        return await read(*arguments)

    monkeypatch.setattr(events, "_read", counted)
    polls = asyncio.gather(
        *(bob.get("/v1/events", after=after, wait_seconds=60) for _ in range(10))
    )
    await polls_waiting(service, 10)
    for n in range(10):
        await ann.save(f"Note {n}")
        await asyncio.sleep(0.02)
    assert len(reads) == 10
    memory = await bob.save("For the polls")
    assert {page["items"][0]["memory_id"] for page in await polls} == {memory["id"]}


async def test_a_poll_ends_when_its_user_gains_a_scope(service, ann):
    bob, team = await service.user("bob"), await ann.team()
    for gain in (
        lambda: ann.grant(team.project, bob, "viewer"),
        lambda: ann.scope("topic", team.project),
    ):
        after = (await bob.get("/v1/events"))["items"][-1]["id"]
        poll = asyncio.ensure_future(bob.get("/v1/events", after=after, wait_seconds=60))
        await polls_waiting(service, 1)
        await gain()
        await asyncio.wait_for(poll, 40)


async def test_polls_leave_room_for_work_and_end_when_they_hang_up(service, ann, half_open):
    line = "GET /v1/events?after=999999&wait_seconds=60"
    connections = [await half_open(line, ann.token) for _ in range(128)]
    await polls_waiting(service, 128)
    await ann.get("/v1/me")
    for _, writer in connections:
        writer.close()
    await asyncio.wait_for(polls_waiting(service, 0), 40)
    await ann.get("/v1/events")


async def test_stalled_uploads_keep_nobody_waiting(service, ann, half_open):
    for _ in range(300):
        await half_open("POST /v1/memories", size=1000)
    for name in ("bob", "cy", "di"):
        await half_open("POST /v1/import/preview", (await service.user(name)).token, 5_000_000)
    await ann.import_entries(["Imported meanwhile"])
    assert await ann.texts() == ["Imported meanwhile"]


@pytest.mark.parametrize("token", [None, "guessed"])
async def test_a_large_body_is_not_read_without_a_good_token(half_open, token):
    reader, _ = await half_open("POST /v1/memories", token, 3_000_000)
    assert b" 401 " in await reader.readline()


async def test_an_upload_that_pauses_too_long_is_ended(ann, half_open, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_PAUSE_SECONDS", 0.05)
    reader, _ = await half_open("POST /v1/memories", ann.token, 1000)
    assert b" 408 " in await reader.readline()
