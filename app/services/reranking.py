"""This process's reranker, which is fetched and loaded when a recall first asks for it."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from app.config import Config
from app.inference.embedder import Embedder
from app.inference.errors import ModelError
from app.inference.reranker import DEFAULT_RERANKER, Reranker

_LOADING_WAIT_SECONDS = 3
_RETRY_SECONDS = 60

log = logging.getLogger(__name__)


class Reranking:
    def __init__(self, config: Config) -> None:
        self._name = config.rerank_model or DEFAULT_RERANKER
        self._cache = config.cache_dir / "models"
        self._reranker: Reranker | None = None
        self._loading: asyncio.Task[None] | None = None
        self._next_try = 0.0

    async def get(self, embedder: Embedder | None) -> Reranker | None:
        """None while a download goes on, and for a while after one has failed."""
        if self._reranker or self._name.lower() == "none" or time.monotonic() < self._next_try:
            return self._reranker
        if self._loading is None or self._loading.done():
            self._loading = asyncio.create_task(self._load(embedder))
        await asyncio.wait([self._loading], timeout=_LOADING_WAIT_SECONDS)
        return self._reranker

    async def aclose(self) -> None:
        if self._loading:
            self._loading.cancel()
        if self._reranker:
            self._reranker.close()

    async def _load(self, embedder: Embedder | None) -> None:
        log.info("Loading the reranker %s.", self._name)
        # Not the loop's own threads, which a shutdown would wait for.
        loader = ThreadPoolExecutor(1, "load-reranker")
        loading = loader.submit(Reranker, self._name, self._cache, embedder)
        loader.shutdown(wait=False)
        try:
            self._reranker = await asyncio.wrap_future(loading)
        except Exception as error:
            known = isinstance(error, ModelError)
            reason = str(error) if known else f"Could not load the reranker: {error!r}"
            log.warning("%s Thorough recall is not reranked until this is mended.", reason)
            self._next_try = time.monotonic() + _RETRY_SECONDS
        else:
            log.info("The reranker is ready.")
