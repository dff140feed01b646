"""A stand-in for OpenAI-compatible embedding and chat endpoints, either of which can hang."""

import asyncio
import json
import zlib
from typing import Any

import numpy as np
from fastapi import FastAPI

_DIMENSIONS = 64


class ModelsDouble:
    """Texts that share words get near vectors, and whatever a user says is a new fact.

    The fact is personal unless it starts with "The team".
    """

    def __init__(self) -> None:
        self.embedder_answers = asyncio.Event()
        self.chat_answers = asyncio.Event()
        self.embedder_answers.set()
        self.chat_answers.set()
        self.chats_waiting = 0
        self.chat_seconds = 0.0
        self.app = FastAPI()
        self.app.post("/embeddings")(self._embed)
        self.app.post("/chat/completions")(self._chat)

    @staticmethod
    def variables(url: str) -> dict[str, str]:
        return {
            "BANZ_EMBEDDING_URL": url,
            "BANZ_EMBEDDING_MODEL": "words",
            "BANZ_EMBEDDING_BATCH_SIZE": "128",
            "BANZ_LLM_URL": url,
            "BANZ_LLM_MODEL": "echo",
        }

    async def _embed(self, body: dict[str, Any]) -> Any:
        await self.embedder_answers.wait()
        rows = enumerate(body["input"])
        return {"data": [{"index": index, "embedding": _vector(text)} for index, text in rows]}

    async def _chat(self, body: dict[str, Any]) -> Any:
        self.chats_waiting += 1
        await self.chat_answers.wait()
        self.chats_waiting -= 1
        await asyncio.sleep(self.chat_seconds)
        asked, _ = json.JSONDecoder().raw_decode(body["messages"][-1]["content"])
        said = asked.get("messages", [])
        texts = [one["text"] for one in said if one["role"] == "user"]
        facts = [{"text": text, "personal": not text.startswith("The team")} for text in texts]
        content = json.dumps({"facts": facts, "relation": "new", "repeats": False})
        return {"choices": [{"message": {"content": content}, "finish_reason": "stop"}]}


def _vector(text: str) -> list[float]:
    hashes = [zlib.crc32(word.encode()) % _DIMENSIONS for word in text.lower().split() or [""]]
    return [float(count) for count in np.bincount(hashes, minlength=_DIMENSIONS)]
