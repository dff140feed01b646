"""Whether the models answer. Each is really called."""

import asyncio
from contextlib import aclosing

from app.config import Config
from app.inference.errors import ModelError
from app.services.doctor.finding import Finding, Level
from app.services.embedding import Embedding
from app.services.learning.choice import chat_client

# Room for a model that thinks first.
_TOKENS = 2000


async def check_embedder(config: Config) -> Finding:
    """As at a server's start, a model that is not on this computer is downloaded."""
    subject = "embedding model"
    async with aclosing(Embedding(config)) as embedding:
        loading = asyncio.ensure_future(embedding.load())
        while not (loading.done() or embedding.error):
            await asyncio.wait([loading], timeout=0.1)
        loading.cancel()
        if embedder := embedding.embedder:
            return Finding(Level.OK, subject, f"{embedder.name}, {embedder.dimensions} dimensions")
    if not embedding.error:
        return Finding(Level.OK, subject, "none, so recall is literal")
    endpoint = "BANZ_EMBEDDING_URL, BANZ_EMBEDDING_API_KEY and " if config.embedding_url else ""
    return Finding(Level.FAIL, subject, f"{embedding.error} See {endpoint}BANZ_EMBEDDING_MODEL.")


async def check_learner(config: Config) -> Finding:
    if not (client := chat_client(config)):
        return Finding(Level.OK, "learner", "built in")
    try:
        async with aclosing(client):
            await client.ask(
                'Answer with the JSON {"facts": []}', "{}", key="facts", max_tokens=_TOKENS
            )
    except ModelError as error:
        remedy = "See BANZ_LLM_URL, BANZ_LLM_API_KEY and BANZ_LLM_MODEL."
        return Finding(Level.FAIL, "learner", f"{error} {remedy}")
    return Finding(Level.OK, "learner", client.model)
