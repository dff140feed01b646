"""Using a local model for work that can wait."""

import asyncio
from collections.abc import Sequence

from app.inference.embedder import Vectors
from app.inference.local import LocalEmbedder

_QUIET_SECONDS = 1


class SpareTimeEmbedder:
    """Embeds only while nobody else uses the model, until someone is waiting for the result."""

    def __init__(self, model: LocalEmbedder) -> None:
        self.name, self.dimensions = model.name, model.dimensions
        self.awaited = False
        self._model = model
        self._calls_seen = model.calls

    async def embed(self, texts: Sequence[str], *, urgent: bool = False) -> Vectors:
        while not self.awaited and self._calls_seen != self._model.calls:
            self._calls_seen = self._model.calls
            await asyncio.sleep(_QUIET_SECONDS)
        self._calls_seen += 1
        return await self._model.embed(texts, urgent=urgent)

    async def aclose(self) -> None:
        """The model is its owner's to close."""
