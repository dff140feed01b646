"""One soak: traffic, rounds of every fault in a seeded order, and the checks."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

import httpx

from benchmarks.soak import checks, crowds
from benchmarks.soak.faults import INDEX_FAULTS, faults_for
from benchmarks.soak.gateway import HUNG_SECONDS, Gateway, Tally
from benchmarks.soak.stack import Stack
from benchmarks.soak.traffic import Actor

USERS = 6
_STEPS_BETWEEN_FAULTS = 8
_PAUSE_SECONDS = 0.1


@dataclass
class Result:
    tally: Tally = field(default_factory=Tally)
    recovery_seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """From each fault's end until every user had been answered again."""


@dataclass(frozen=True)
class Plan:
    rounds: int
    seed: int
    requests: int
    """At least. The traffic between faults is stretched to reach it."""


async def soak(stack: Stack, result: Result, plan: Plan) -> None:
    chance, tally = random.Random(plan.seed), result.tally
    async with (
        httpx.AsyncClient(timeout=HUNG_SECONDS, trust_env=False) as http,
        asyncio.TaskGroup() as group,
    ):
        gateway = Gateway(http, stack.apis, tally)
        actors = [Actor(gateway, n, plan.seed) for n in range(USERS)]
        await asyncio.gather(*(actor.sign_up() for actor in actors))
        pause_seconds = 0 if plan.requests else _PAUSE_SECONDS
        traffic = [group.create_task(actor.run(pause_seconds)) for actor in actors]
        traffic += [group.create_task(actor.follow()) for actor in actors]
        faults = [partial(fault, stack, chance) for fault in faults_for(stack)]
        faults += [partial(fault, stack, gateway) for fault in crowds.faults_for(stack)]
        schedule = [one for _ in range(plan.rounds) for one in chance.sample(faults, len(faults))]
        for number, fault in enumerate(schedule, 1):
            await _steps(actors, _STEPS_BETWEEN_FAULTS)
            while tally.counts["requests"] < plan.requests * number / len(schedule):
                await _steps(actors, 1)
            await _inflict(fault, stack, actors, result)
        async with _paused(actors):
            for task in traffic:
                task.cancel()
        tally.violations += await checks.check_index(stack)
        for actor in actors:
            for check in (checks.check_writes, checks.check_jobs, checks.check_events):
                tally.violations += await check(actor)
            tally.counts["jobs"] += len(actor.job_ids)
            tally.counts["events followed"] += len(actor.event_ids)
            tally.counts["memories"] += len(actor.ledger.entries) + len(actor.ledger.untouched)


async def _inflict(
    fault: partial[Awaitable[None]], stack: Stack, actors: list[Actor], result: Result
) -> None:
    name, tally, crashes = fault.func.__name__.replace("_", " "), result.tally, stack.crashes
    harms_index = fault.func in INDEX_FAULTS
    print(f"  {name}", flush=True)
    await fault()
    ended = time.monotonic()
    await _steps(actors, 1)
    result.recovery_seconds[name].append(time.monotonic() - ended)
    if harms_index:
        # Now, before a later fault hides the damage by causing a refill.
        await _steps(actors, _STEPS_BETWEEN_FAULTS)
        async with _paused(actors):
            tally.violations += [f"after {name}, {v}" for v in await checks.check_index(stack)]
    if crashed := stack.crashes - crashes:
        tally.counts["processes that ended by themselves"] += crashed
        # Edge reads its files as memory, so garbage in them may bring its process down.
        if stack.qdrant or not harms_index:
            tally.violations.append(f"a process ended by itself after {name}")


async def _steps(actors: list[Actor], count: int) -> None:
    goals = {actor: actor.steps + count for actor in actors}
    while any(actor.steps < goal for actor, goal in goals.items()):  # noqa: ASYNC110
        await asyncio.sleep(0.05)


@asynccontextmanager
async def _paused(actors: list[Actor]) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        for actor in actors:
            await stack.enter_async_context(actor.turn)
        yield
