"""Which learner this server uses."""

import httpx

from app.config import Config, reveal
from app.inference.chat import ChatClient
from app.inference.local import LocalEmbedder
from app.learners import BuiltinLearner, ChatLearner
from app.learners.base import Learner
from app.services.embedding import Embedding


def chat_client(
    config: Config, transport: httpx.AsyncBaseTransport | None = None
) -> ChatClient | None:
    if not (config.llm_url and config.llm_model):
        return None
    return ChatClient(
        config.llm_url,
        config.llm_model,
        reveal(config.llm_api_key),
        config.llm_extra_body,
        config.llm_timeout_seconds,
        transport,
    )


class LearnerChoice:
    def __init__(
        self, config: Config, embedding: Embedding, transport: httpx.AsyncBaseTransport | None
    ) -> None:
        self._embedding = embedding
        self._cache = config.cache_dir / "learner"
        self._chat = chat_client(config, transport)
        self._learner: Learner | None = None
        self._built_in: Learner | None = None
        self.name = "built-in"
        if self._chat:
            self._learner = ChatLearner(self._chat)
            self.name = self._learner.name

    def require(self) -> Learner:
        """Either learner waits for the embedder, without which a forgotten fact could slip by."""
        embedder = self._embedding.require()
        self._learner = self._learner or BuiltinLearner(embedder, self._cache)
        return self._learner

    def built_in(self) -> Learner:
        """Also where a chat model learns, for work that is not worth paid calls."""
        if self._chat is None:
            return self.require()
        self._built_in = self._built_in or BuiltinLearner(self._embedding.require(), self._cache)
        return self._built_in

    async def prepare(self) -> None:
        """Load the built-in learner before the first turn, unless that could cost paid calls."""
        await self._embedding.loaded.wait()
        if self._learner is None and isinstance(self._embedding.embedder, LocalEmbedder):
            self._learner = learner = BuiltinLearner(self._embedding.embedder, self._cache)
            await learner.prepare()

    async def aclose(self) -> None:
        if self._chat:
            await self._chat.aclose()
