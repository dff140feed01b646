"""This process's embedding model, which loads in the background."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import blake2b

import httpx
from cachetools import LRUCache

from app import metrics
from app.config import Config, reveal
from app.inference.embedder import SAME_MODEL_COSINE, Embedder, Vectors
from app.inference.endpoint import Endpoint
from app.inference.errors import InputRefused, ModelError, ModelUnavailable
from app.inference.local import DEFAULT_MODEL, LocalEmbedder
from app.inference.remote import RemoteEmbedder
from app.search.calibration import Calibration, calibrate
from app.search.pieces import pieces
from app.search.vector_index import pack_vectors, unpack_vectors

PROBE_TEXT = "The release goes out on Friday. 周五发布。"
_RECENT_TEXTS = 4_096
_REQUEST_SECONDS = 30
_RECHECK_SECONDS = 1
_LONGEST_RETRY_SECONDS = 60

log = logging.getLogger(__name__)


class Embedding:
    def __init__(self, config: Config, transport: httpx.AsyncBaseTransport | None = None) -> None:
        self.name = (config.embedding_model or DEFAULT_MODEL) if config.embeds else None
        self.embedder: Embedder | None = None
        self.probe: Vectors | None = None
        self.calibration: Calibration | None = None
        self.progress = 0.0
        self.error: ModelError | None = None
        """Why it is not loaded yet."""
        self.loaded = asyncio.Event()
        self._config = config
        self._transport = transport
        self._recent: LRUCache[bytes, bytes] = LRUCache(_RECENT_TEXTS)

    async def load(self) -> None:
        """Tries until it works: meanwhile recall is literal."""
        delay = 1
        while self.name and not self.embedder:
            try:
                embedder = await self._open(self.name)
                self.calibration = await calibrate(embedder)
                self.probe = await embedder.embed([PROBE_TEXT])
            except Exception as error:
                metrics.count_model_error("load", error)
                unknown = ModelError(f"Could not load the model: {error!r}")
                failure = error if isinstance(error, ModelError) else unknown
                if str(failure) != str(self.error):
                    log.warning("%s Recall is literal until this is mended.", failure)
                self.error = failure
                await asyncio.sleep(delay)
                delay = min(delay * 2, _LONGEST_RETRY_SECONDS)
            else:
                self.embedder, self.error = embedder, None
                self.loaded.set()
                log.info("The embedding model %s is ready.", self.name)

    def require(self) -> Embedder | None:
        """None only when no model is configured."""
        if self.error:
            raise ModelUnavailable(str(self.error), reason=self.error.reason)
        if self.name and not self.embedder:
            raise ModelUnavailable("The embedding model is still loading.", reason="model_loading")
        return self.embedder

    async def failure(self) -> ModelError | None:
        """What is wrong now. An endpoint that failed last is asked again: it may be mended."""
        if not (isinstance(self.embedder, RemoteEmbedder) and self.embedder.failure):
            return self.error
        with suppress(ModelError, TimeoutError):
            async with asyncio.timeout(_RECHECK_SECONDS):
                await self.embedder.embed([PROBE_TEXT])
        return self.embedder.failure

    async def vectors_of(self, texts: Sequence[str], *, urgent: bool = False) -> list[bytes]:
        """Packed vectors of texts that have no stored ones, such as reviews. Recent ones are kept.

        Empty where there is no model, or it refuses a text.
        """
        if (embedder := self.require()) is None:
            return [b""] * len(texts)
        keys = list(map(_key, texts))
        known = {key: self._recent[key] for key in keys if key in self._recent}
        if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
            openings = [pieces("", text)[0] for text in new.values()]
            with suppress(InputRefused):
                rows = await embedder.embed(openings, urgent=urgent)
                known |= dict(zip(new, map(pack_vectors, rows), strict=True))
                self._recent.update(known)
        return [known.get(key, b"") for key in keys]

    def recent_vectors(self, text: str) -> bytes | None:
        """What `vectors_of` lately gave for this text."""
        return self._recent.get(_key(text))

    def is_same_model(self, model: str, probe: bytes) -> bool:
        """Whether vectors of this name and probe can be compared with ours."""
        if self.probe is None or model != self.name or len(probe) != 2 * self.probe.size:
            return False
        theirs = unpack_vectors(probe, self.probe.size)[0]
        return float(theirs @ self.probe[0]) >= SAME_MODEL_COSINE

    async def aclose(self) -> None:
        if self.embedder:
            await self.embedder.aclose()

    async def _open(self, name: str) -> Embedder:
        config = self._config
        if config.embedding_url:
            key = reveal(config.embedding_api_key)
            endpoint = Endpoint(config.embedding_url, key, _REQUEST_SECONDS, self._transport)
            return await RemoteEmbedder(endpoint, name, config.embedding_batch_size).probed()
        # Not the loop's own threads, which a shutdown would wait for.
        loader = ThreadPoolExecutor(1, "load-model")
        loading = loader.submit(LocalEmbedder, name, config.cache_dir / "models", self._report)
        loader.shutdown(wait=False)
        return await asyncio.wrap_future(loading)

    def _report(self, share: float) -> None:
        if int(share * 10) > int(self.progress * 10):
            log.info("Downloading the embedding model: %d%%", share * 100)
        self.progress = share


def _key(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=16).digest()
