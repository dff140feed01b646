"""Memory as this computer reaches it: the HTTP API, with its own notes and its switch."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from uuid import UUID

from mcp.server.mcpserver.exceptions import ToolError

from app.device import settings
from app.device.client import Client
from app.device.errors import DeviceError
from app.device.notes import search_notes
from app.device.recall import recall, search
from app.device.turns import note_lines
from app.mcp.answers import SWITCHED_OFF, Json
from app.text.block import strip_block
from app.text.secrets import scrub

# Agents give up on a tool after about a minute.
_RECALL_SECONDS = 45
_WORDED = ("text", "title", "reason")


class LocalMemory:
    """The login and the settings are read for each call, as an agent keeps this process long."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def recall(self, request: Json) -> Json:
        def work() -> Json:
            on = settings.hands_over()
            answer = recall(**self._scoped(request), timeout_seconds=_RECALL_SECONDS, send_query=on)
            return answer if on else answer | {"notes": [*answer["notes"], SWITCHED_OFF]}

        return await _in_a_thread(work)

    async def search(self, request: Json) -> Json:
        def work() -> Json:
            if settings.hands_over():
                return search(**request)
            hits = search_notes(request["query"])[: request["limit"]]
            unscoped: Json = {"scope_id": None, "tags": []}
            items = [hit.note.as_json() | unscoped | {"score": hit.score} for hit in hits]
            return {"items": items, "notes": [SWITCHED_OFF]}

        return await _in_a_thread(work)

    async def remember(self, request: Json) -> Json:
        return await _in_a_thread(lambda: _propose("/v1/remember", self._scoped(request)))

    async def propose_correction(self, memory_id: UUID, request: Json) -> Json:
        path = f"/v1/memories/{memory_id}/corrections"
        return await _in_a_thread(lambda: _propose(path, request))

    def _scoped(self, request: Json) -> Json:
        return {"scope_id": settings.scope_of(self._folder)} | request


def _propose(path: str, request: Json) -> Json:
    if not settings.hands_over():
        raise ToolError("This computer's switch is off, so nothing was sent.")
    words = {name: strip_block(request[name]) for name in _WORDED if name in request}
    said = "\n".join(words.values())
    if any(line in said for line in note_lines()):
        raise ToolError("This quotes a device note, which must stay here. Nothing was sent.")
    with Client() as client:
        return client.post(path, **request | {name: scrub(text) for name, text in words.items()})


async def _in_a_thread(work: Callable[[], Json]) -> Json:
    try:
        return await asyncio.to_thread(work)
    except DeviceError as error:
        raise ToolError(f"{error.detail} ({error.code})") from None
