"""The faults. Each returns once its cause is gone; mending what it broke is left to banz."""

import asyncio
import random
import shutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from benchmarks.soak.processes import Supervised
from benchmarks.soak.stack import Stack
from testkit import postgres_faults

Fault = Callable[[Stack, random.Random], Awaitable[None]]

_AWAY_SECONDS = 3
# Longer than banz takes to give up on a database that hangs.
_FROZEN_SECONDS = 18
_HUNG_SECONDS = 6
_GARBLED_BYTES = 4096


async def kill_api(stack: Stack, chance: random.Random) -> None:
    await _restart(chance.choice(stack.apis), kill=True)


async def stop_api(stack: Stack, chance: random.Random) -> None:
    await _restart(chance.choice(stack.apis), kill=False)


async def kill_worker_mid_job(stack: Stack, chance: random.Random) -> None:
    """Embedded, the worker is the server. Of two, the one killed may be holding no job."""
    stack.models.chat_answers.clear()
    while stack.models.chats_waiting < 2:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    async with chance.choice(stack.workers or stack.apis).down(kill=True):
        stack.models.chat_answers.set()


async def kill_postgres(stack: Stack, _: random.Random) -> None:
    postgres_faults.kill(stack.data_dir / "postgres")
    if stack.cluster:
        await asyncio.sleep(_AWAY_SECONDS)
        await stack.cluster.start()


async def freeze_postgres(stack: Stack, _: random.Random) -> None:
    with postgres_faults.frozen(stack.data_dir / "postgres"):
        await asyncio.sleep(_FROZEN_SECONDS)


async def hang_embedder(stack: Stack, _: random.Random) -> None:
    stack.models.embedder_answers.clear()
    await asyncio.sleep(_HUNG_SECONDS)
    stack.models.embedder_answers.set()


async def delete_index(stack: Stack, _: random.Random) -> None:
    if stack.qdrant:
        stack.qdrant.collections.clear()
    else:
        shutil.rmtree(stack.data_dir / "vectors")


async def corrupt_index(stack: Stack, chance: random.Random) -> None:
    if not stack.qdrant:
        _garble(stack.data_dir / "vectors", chance)
        return
    for collection in stack.qdrant.collections.values():
        points = collection.points
        scopes = [payload for payload, _ in points.values()]
        for number, (payload, vectors) in chance.sample(list(points.items()), len(points) // 2):
            match chance.randrange(4):
                case 0:
                    del points[number]
                case 1:
                    points[number] = (payload, -vectors)
                case 2:
                    points[number] = (chance.choice(scopes), vectors)
                case _:
                    # A number that is forgotten, another user's, or nobody's.
                    points[chance.randint(1, max(points) + 50)] = (payload, vectors)


async def corrupt_closed_index(stack: Stack, chance: random.Random) -> None:
    async with stack.apis[0].down(kill=False):
        _garble(stack.data_dir / "vectors", chance)


def faults_for(stack: Stack) -> list[Fault]:
    processes: list[Fault] = [kill_api, stop_api, kill_worker_mid_job]
    services: list[Fault] = [kill_postgres, freeze_postgres, hang_embedder]
    index: list[Fault] = [delete_index, corrupt_index]
    return processes + services + index + ([] if stack.qdrant else [corrupt_closed_index])


INDEX_FAULTS = (delete_index, corrupt_index, corrupt_closed_index)


async def _restart(process: Supervised, *, kill: bool) -> None:
    async with process.down(kill=kill):
        pass


def _garble(folder: Path, chance: random.Random) -> None:
    """In place, so that an engine which has the files mapped reads the damage."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    for path in chance.sample(files, len(files) // 2):
        with suppress(FileNotFoundError), path.open("r+b") as file:
            file.write(chance.randbytes(min(_GARBLED_BYTES, path.stat().st_size)))
