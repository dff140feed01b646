"""Keeping the vector index up with Postgres. Any number of these may run."""

import asyncio
import logging
import time

from app.db.signals import Channel
from app.db.tables import CollectionState
from app.inference.embedder import Embedder
from app.inference.errors import ModelError
from app.search.vector_index import IndexUnavailable
from app.services.index import audit, batch, collections, tasks
from app.services.runtime import OpenCollection, Runtime

_BATCH_SIZE = 64
_POLL_SECONDS = 1
# After a batch that was not full, so that a trickle of changes shares its trips and model calls.
_GATHERING_SECONDS = 0.15
_RETRY_SECONDS = 2

log = logging.getLogger(__name__)


class IndexWorker:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._may_change_model = True
        self._audit = audit.Audit(runtime)
        self._gathering_until = 0.0

    async def run(self) -> None:
        await self._runtime.embedding.loaded.wait()
        with self._runtime.signals.waiter(Channel.INDEX) as waiter:
            while embedder := self._runtime.embedding.embedder:
                try:
                    await asyncio.sleep(self._gathering_until - time.monotonic())
                    if not await self.step(embedder):
                        await waiter.wait(_POLL_SECONDS)
                except (ModelError, IndexUnavailable) as error:
                    log.warning("Indexing waits: %s", error)
                    await asyncio.sleep(getattr(error, "retry_after", None) or _RETRY_SECONDS)

    async def step(self, embedder: Embedder) -> bool:
        """Whether there was work."""
        runtime = self._runtime
        current = await collections.of_this_model(runtime)
        if not current:
            return await self._begin()
        self._may_change_model = False
        worked = False
        for collection in current:
            try:
                worked |= await self._advance(embedder, collection)
            except (ModelError, IndexUnavailable) as error:
                await collections.note_error(runtime, collection, str(error))
                if isinstance(error, ModelError) or await runtime.index.exists(collection.name):
                    raise
                await self._replace(collection)
                return True
            await collections.note_error(runtime, collection, None)
        if not worked:
            await collections.drop_retired(runtime)
        return worked

    async def _begin(self) -> bool:
        """Only a worker that has just started brings its model in.

        Otherwise old and new workers would take the index from each other during an upgrade.
        """
        others = "SELECT 1 FROM index_collections WHERE state <> 'retired'"
        if not self._may_change_model and await self._runtime.db.fetch(others):
            return False
        await collections.begin(self._runtime, unless_present=True)
        return True

    async def _advance(self, embedder: Embedder, collection: OpenCollection) -> bool:
        runtime = self._runtime
        if collection.state is CollectionState.NEW:
            await collections.queue_everything(runtime, collection)
            return True
        if not await runtime.index.exists(collection.name):
            raise IndexUnavailable("The vector collection is missing.")
        if claimed := await tasks.claim(runtime.db, collection.name, _BATCH_SIZE):
            if len(claimed) < _BATCH_SIZE:
                self._gathering_until = time.monotonic() + _GATHERING_SECONDS
            try:
                await batch.apply(runtime, embedder, collection, claimed)
            except BaseException:
                await tasks.put_back(runtime.db, claimed, at_fault=False)
                raise
            return True
        if collection.state is CollectionState.BUILDING:
            await collections.switch_if_full(runtime, collection)
        elif not await self._audit.next_page(collection, embedder.dimensions):
            await self._replace(collection)
        return False

    async def _replace(self, collection: OpenCollection) -> None:
        log.warning("The vector index is lost or damaged. Refilling it from the database.")
        await collections.give_up(self._runtime, collection)
        self._may_change_model = True
