"""Starting a process's stores, models and workers, and stopping them in the reverse order."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from functools import partial

import httpx

from app import precedence
from app.config import Config, reveal
from app.db.database import SERVER_NAME, Database, is_outage
from app.db.embedded.cluster import running_cluster
from app.db.migrate import migrate
from app.db.signals import Signals
from app.server.stores import IndexClaim, connected, data_folder, vector_index
from app.services import housekeeping
from app.services.disk import Disk
from app.services.embedding import Embedding
from app.services.events import LongPolls
from app.services.index.worker import IndexWorker
from app.services.jobs import worker as job_worker
from app.services.learning.choice import LearnerChoice
from app.services.reranking import Reranking
from app.services.runtime import Runtime

Work = Callable[[], Awaitable[None]]

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_runtime(
    config: Config, transport: httpx.AsyncBaseTransport | None = None
) -> AsyncIterator[Runtime]:
    """`transport` stands in for the network on the way to model endpoints."""
    async with AsyncExitStack() as stack:
        if not (config.database_url and config.qdrant_url):
            stack.enter_context(data_folder(config))
        disk = None
        if not (url := reveal(config.database_url)):
            disk = Disk(config.data_dir)
            disk.require_room_to_start()
            cluster = await stack.enter_async_context(running_cluster(config))
            await stack.enter_async_context(_task(_again(cluster.restart_if_ended)))
            await stack.enter_async_context(_task(_again(disk.watch)))
            url = cluster.url
        async with connected(url, SERVER_NAME) as unhurried:
            await migrate(unhurried)
        db = Database(
            url, config.database_pool_size, statement_seconds=config.database_timeout_seconds
        )
        await stack.enter_async_context(db)
        if config.database_url and config.embeds and not config.qdrant_url:
            claim = await stack.enter_async_context(aclosing(IndexClaim(db)))
            await claim.take()
            await stack.enter_async_context(_task(_again(claim.take)))
        index = await stack.enter_async_context(aclosing(vector_index(config)))
        embedding = await stack.enter_async_context(aclosing(Embedding(config, transport)))
        learners = LearnerChoice(config, embedding, transport)
        await stack.enter_async_context(aclosing(learners))
        reranking = await stack.enter_async_context(aclosing(Reranking(config)))
        signals = Signals(db)
        polls = LongPolls(db, signals)
        runtime = Runtime(config, db, signals, index, embedding, learners, reranking, polls, disk)
        await stack.enter_async_context(_task(embedding.load()))
        await stack.enter_async_context(_task(learners.prepare()))
        await stack.enter_async_context(_task(_again(signals.listen)))
        await stack.enter_async_context(_task(_again(polls.watch)))
        if config.run_workers:
            await stack.enter_async_context(running_workers(runtime))
        yield runtime


@asynccontextmanager
async def running_workers(runtime: Runtime) -> AsyncIterator[None]:
    works: list[Work] = [IndexWorker(runtime).run, partial(housekeeping.run, runtime)]
    works.append(partial(job_worker.run, runtime))
    async with AsyncExitStack() as stack:
        for work in works:
            await stack.enter_async_context(_task(_in_background(work)))
        yield


async def _in_background(work: Work) -> None:
    precedence.mark_as_background()
    await _again(work)


async def _again(work: Work) -> None:
    """Run background work again whenever it ends, however it ends."""
    while True:
        try:
            await work()
        except Exception as error:
            if is_outage(error):
                log.warning("The database is away; background work waits for it.")
            else:
                log.exception("Background work failed, and starts again.")
        await asyncio.sleep(1)


@asynccontextmanager
async def _task(work: Awaitable[None]) -> AsyncIterator[None]:
    task = asyncio.ensure_future(work)
    try:
        yield
    finally:
        # Again if need be: a driver that is cleaning up may swallow one cancellation.
        while task.cancel():
            await asyncio.wait([task], timeout=2)
