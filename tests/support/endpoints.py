"""Stand-ins for OpenAI-compatible endpoints, at the HTTP transport."""

import asyncio
import json
import zlib

import httpx
import numpy as np

from app.search.terms import text_terms

EMBEDDINGS = {"embedding_url": "http://127.0.0.1:9/v1", "embedding_model": "words"}
CHAT = {"llm_url": "http://127.0.0.1:9/v1", "llm_model": "chat", "llm_api_key": "sk-test-key-123"}


class Gate:
    """Holds calls back while it is shut."""

    def __init__(self):
        self._open = asyncio.Event()
        self._open.set()
        self.reached = asyncio.Event()

    def shut(self):
        self._open.clear()
        self.reached.clear()

    def open(self):
        self._open.set()

    async def pass_through(self):
        self.reached.set()
        await self._open.wait()


class Embeddings:
    """Texts that share words get near vectors."""

    def __init__(self):
        self.dimensions = 64
        self.seed = 0
        self.gate = Gate()
        self.inputs = []
        self.interfere = lambda texts: None

    def vector(self, text):
        total = np.zeros(self.dimensions)
        for term in text_terms(text) or [text]:
            generator = np.random.default_rng([self.seed, zlib.crc32(term.encode())])
            total += generator.normal(size=self.dimensions)
        return total / np.linalg.norm(total)

    async def answer(self, body):
        await self.gate.pass_through()
        texts = body["input"]
        if len(texts) > 10:
            return httpx.Response(400, json={"error": {"message": "batch size is invalid"}})
        if refusal := self.interfere(texts):
            return refusal
        self.inputs += texts
        data = [{"index": n, "embedding": self.vector(t).tolist()} for n, t in enumerate(texts)]
        return httpx.Response(200, json={"data": data[::-1]})


class Chat:
    """`reply` takes the request's messages, and gives a response, a text or an object."""

    def __init__(self):
        self.gate = Gate()
        self.requests = []
        self.reply = lambda messages: {"facts": []}

    async def answer(self, body):
        self.requests.append(body)
        await self.gate.pass_through()
        reply = self.reply(body["messages"])
        if isinstance(reply, httpx.Response):
            return reply
        content = reply if isinstance(reply, str) else json.dumps(reply)
        choice = {"message": {"role": "assistant", "content": content}, "finish_reason": "stop"}
        return httpx.Response(200, content=json.dumps({"choices": [choice]}))


class Endpoints:
    def __init__(self):
        self.embeddings = Embeddings()
        self.chat = Chat()
        self.transport = httpx.MockTransport(self._handle)

    async def _handle(self, request):
        endpoint = self.embeddings if request.url.path.endswith("/embeddings") else self.chat
        return await endpoint.answer(json.loads(request.content))
