"""One soak: traffic, rounds of every fault in a seeded order, and the checks."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

import httpx

from benchmarks.soak import checks
from benchmarks.soak.faults import INDEX_FAULTS, Fault, faults_for
from benchmarks.soak.gateway import HUNG_SECONDS, Gateway, Tally
from benchmarks.soak.stack import Stack
from benchmarks.soak.traffic import Actor

USERS = 6
_STEPS_BETWEEN_FAULTS = 15


@dataclass
class Result:
    tally: Tally = field(default_factory=Tally)
    recovery_seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """From each fault's end until every user had been answered again."""


async def soak(stack: Stack, result: Result, rounds: int, seed: int) -> None:
    chance, tally = random.Random(seed), result.tally
    async with (
        httpx.AsyncClient(timeout=HUNG_SECONDS, trust_env=False) as http,
        asyncio.TaskGroup() as group,
    ):
        actors = [Actor(Gateway(http, stack.apis, tally), n, seed) for n in range(USERS)]
        await asyncio.gather(*(actor.sign_up() for actor in actors))
        traffic = [group.create_task(actor.run()) for actor in actors]
        for _ in range(rounds):
            faults = faults_for(stack)
            for fault in chance.sample(faults, len(faults)):
                await _steps(actors, _STEPS_BETWEEN_FAULTS)
                await _inflict(fault, stack, actors, result, chance)
        async with _paused(actors):
            for task in traffic:
                task.cancel()
        tally.violations += await checks.check_index(stack)
        for actor in actors:
            tally.violations += await checks.check_writes(actor) + await checks.check_jobs(actor)
            tally.counts["jobs"] += len(actor.job_ids)
            tally.counts["memories"] += len(actor.ledger.entries) + len(actor.ledger.untouched)


async def _inflict(
    fault: Fault, stack: Stack, actors: list[Actor], result: Result, chance: random.Random
) -> None:
    name, tally, crashes = fault.__name__.replace("_", " "), result.tally, stack.crashes
    print(f"  {name}", flush=True)
    await fault(stack, chance)
    ended = time.monotonic()
    await _steps(actors, 1)
    result.recovery_seconds[name].append(time.monotonic() - ended)
    if fault in INDEX_FAULTS:
        # Now, before a later fault hides the damage by causing a refill.
        await _steps(actors, _STEPS_BETWEEN_FAULTS)
        async with _paused(actors):
            tally.violations += [f"after {name}, {v}" for v in await checks.check_index(stack)]
    if crashed := stack.crashes - crashes:
        tally.counts["processes that ended by themselves"] += crashed
        # Edge reads its files as memory, so garbage in them may bring its process down.
        if stack.qdrant or fault not in INDEX_FAULTS:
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
