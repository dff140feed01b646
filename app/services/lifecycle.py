"""Starting a process's stores, models and workers, and stopping them in the reverse order."""

import asyncio
import logging
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, contextmanager
from functools import partial

import asyncpg
import httpx
from filelock import FileLock, Timeout

from app.config import Config, reveal
from app.db.database import Database, is_outage
from app.db.embedded.cluster import running_cluster
from app.db.migrate import migrate
from app.db.signals import Signals
from app.errors import StartupError
from app.search.edge import EdgeIndex
from app.search.vector_index import VectorIndex
from app.services import housekeeping
from app.services.embedding import Embedding
from app.services.index.worker import IndexWorker
from app.services.learning import worker as learning_worker
from app.services.learning.choice import LearnerChoice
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
        if not (url := reveal(config.database_url)):
            cluster = await stack.enter_async_context(running_cluster(config))
            await stack.enter_async_context(_task(_again(cluster.restart_if_ended)))
            url = cluster.url
        db = await stack.enter_async_context(Database(url, config.database_pool_size))
        await _prepare(db)
        index = await stack.enter_async_context(aclosing(_vector_index(config)))
        embedding = await stack.enter_async_context(aclosing(Embedding(config, transport)))
        learners = LearnerChoice(config, embedding, transport)
        await stack.enter_async_context(aclosing(learners))
        runtime = Runtime(config, db, Signals(db), index, embedding, learners)
        await stack.enter_async_context(_task(embedding.load()))
        await stack.enter_async_context(_task(learners.prepare()))
        await stack.enter_async_context(_task(_again(runtime.signals.listen)))
        if config.run_workers:
            await stack.enter_async_context(running_workers(runtime))
        yield runtime


@asynccontextmanager
async def running_workers(runtime: Runtime) -> AsyncIterator[None]:
    works: list[Work] = [IndexWorker(runtime).run, partial(housekeeping.run, runtime)]
    works += [partial(learning_worker.run, runtime)] * learning_worker.LANES
    async with AsyncExitStack() as stack:
        for work in works:
            await stack.enter_async_context(_task(_again(work)))
        yield


@contextmanager
def data_folder(config: Config) -> Iterator[None]:
    """Sole use of the embedded stores. The lock ends with the process, however that ends."""
    lock = FileLock(config.data_dir / "banz.lock", blocking=False)
    try:
        config.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise StartupError(
            f"The data folder {config.data_dir} is in use by another banz."
            " Stop that one, or set BANZ_DATA_DIR to another folder."
        ) from None
    except OSError as error:
        raise StartupError(
            f"Cannot write the data folder {config.data_dir} ({error.strerror}). Set BANZ_DATA_DIR."
        ) from None
    try:
        yield
    finally:
        lock.release()


async def _prepare(db: Database) -> None:
    try:
        await (await db.connect()).close()
    except (OSError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise StartupError(
            f"Cannot use the database: {error or 'no answer'}. Check BANZ_DATABASE_URL."
        ) from None
    await migrate(db)


def _vector_index(config: Config) -> VectorIndex:
    if config.qdrant_url:
        from app.search.qdrant import QdrantIndex  # A second to import, and 100 MB.

        return QdrantIndex.at(config.qdrant_url, config)
    folder = config.data_dir / "vectors"
    if not config.embeds:
        # Nothing would keep it up to date, and erased memories must not linger in it.
        shutil.rmtree(folder, ignore_errors=True)
    return EdgeIndex(folder)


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
