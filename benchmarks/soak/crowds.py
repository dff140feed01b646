"""Faults that other people cause by ordinary use: a busy team, idle long polls, a full disk."""

import asyncio
import itertools
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any
from uuid import uuid4

import httpx

from benchmarks.soak.gateway import Gateway
from benchmarks.soak.stack import Stack

# Several saves then fall into each call to the chat model.
_CHAT_SECONDS = 0.3
_SAVES_AT_MOST = 600
_IDLE_POLLS = 100
_POLLS_FOR_A_USER = 128
_RECALLS_TIMED = 15
_READS_ON_A_FULL_DISK = 20


async def busy_team(stack: Stack, gateway: Gateway) -> None:
    """A topic must learn while its organization never stops changing."""
    lead, tally = await gateway.new_user(f"lead-{uuid4()}"), gateway.tally
    scope_ids: list[str] = []
    for kind in ("organization", "project", "topic"):
        new = {"kind": kind, "name": kind, "parent_id": scope_ids[-1] if scope_ids else None}
        scope_ids.append((await lead.call("POST", "/v1/scopes", new))["id"])
    organization, _, topic = scope_ids

    async def save(text: str, scope_id: str) -> None:
        await lead.call("POST", "/v1/memories", {"text": text, "scope_id": scope_id})

    async def learn() -> None:
        fact = {"text": "The team deploys the billing service on Tuesdays", "scope_id": topic}
        if (answer := await lead.once("POST", "/v1/remember", fact)).status_code != 200:
            tally.violations.append(f"in a busy team, remember answered {answer.text}")
        said = [{"role": "user", "text": "The team deploys the search service on Fridays"}]
        turn = {"session_id": "team", "turn_id": "1", "messages": said, "scope_id": topic}
        job_id = (await lead.call("POST", "/v1/turns", turn))["job_id"]
        while not (await lead.call("GET", f"/v1/jobs/{job_id}"))["finished_at"]:  # noqa: ASYNC110
            await asyncio.sleep(0.2)

    await save("The team deploys the mail service on Mondays", topic)
    stack.models.chat_seconds = _CHAT_SECONDS
    learning = asyncio.ensure_future(learn())
    for number in itertools.takewhile(lambda _: not learning.done(), range(_SAVES_AT_MOST)):
        await save(f"Parking bay {number} reserved", organization)
        await asyncio.sleep(0.1)
    stack.models.chat_seconds = 0
    if not learning.done():
        tally.violations.append("a topic learned nothing until its organization fell quiet")
    await learning
    if (held := (await lead.call("GET", "/v1/memories", scope_id=topic))["total"]) != 3:
        tally.violations.append(f"a busy team's topic holds {held} memories, not 3")


async def idle_polls(stack: Stack, gateway: Gateway) -> None:
    """They must not slow a recall, and those that hang up must not count against their user."""
    poller, tally = await gateway.new_user(f"poller-{uuid4()}"), gateway.tally
    url = httpx.URL(str(stack.apis[0].url))
    line = f"GET /v1/events?after={2**50}&wait_seconds=60 HTTP/1.1"
    request = f"{line}\r\nHost: banz\r\nAuthorization: Bearer {poller.token}\r\n\r\n".encode()

    async def with_polls(count: int) -> float:
        """A recall's median seconds while so many wait. They then hang up."""
        async with AsyncExitStack() as connections:
            for _ in range(count):
                _, writer = await asyncio.open_connection(url.host, url.port)
                connections.callback(writer.close)
                writer.write(request)
            seconds = []
            for _ in range(_RECALLS_TIMED):
                began = time.monotonic()
                await poller.call("POST", "/v1/recall", {"query": "where is the printer"})
                seconds.append(time.monotonic() - began)
        return statistics.median(seconds)

    alone = await with_polls(0)
    tally.poll_slowdowns.append(await with_polls(_IDLE_POLLS) / alone)
    await with_polls(_POLLS_FOR_A_USER)
    await with_polls(0)
    if (answer := await poller.once("GET", "/v1/events", at=str(url))).status_code != 200:
        tally.violations.append(f"after polls hung up, events answered {answer.status_code}")


async def fill_disk(stack: Stack, gateway: Gateway) -> None:
    assert stack.disk
    reader, tally = await gateway.new_user(f"reader-{uuid4()}"), gateway.tally
    note: dict[str, Any] = {"text": "The spare key is under the blue pot"}
    await reader.call("POST", "/v1/memories", note)
    await asyncio.to_thread(stack.disk.fill)
    try:
        if (await reader.once("POST", "/v1/memories", {"text": "More"})).status_code != 503:
            tally.violations.append("a write to a full disk was not answered 503")
        for _ in range(_READS_ON_A_FULL_DISK):
            answer = await reader.once("POST", "/v1/recall", {"query": "spare key"})
            if note["text"] not in answer.text:
                tally.violations.append(f"on a full disk, recall answered {answer.status_code}")
            await asyncio.sleep(0.1)
    finally:
        stack.disk.make_room()


def faults_for(stack: Stack) -> list[Callable[[Stack, Gateway], Awaitable[None]]]:
    return [busy_team, idle_polls, *([fill_disk] if stack.disk else [])]
