"""Memory as this computer reaches it: the HTTP API, with its own notes, switch and folders."""

import asyncio
from pathlib import Path

from mcp.server.mcpserver.exceptions import ToolError

from app.device import settings
from app.device.client import Client
from app.device.errors import DeviceError
from app.device.recall import recall, search
from app.device.times import local_now, moment
from app.device.turns import note_lines
from app.mcp.answers import SWITCHED_OFF, Json
from app.mcp.tools import WHOLE_ID_CHARS, only_match
from app.text.block import strip_block
from app.text.normalize import clean
from app.text.secrets import scrub

# Agents give up on a tool after about a minute.
_RECALL_SECONDS = 45
_WORDED = ("text", "title", "reason", "query")
_TIME_IS_AN_END = {"since": False, "until": True, "said_at": False, "expires_at": True}


class LocalMemory:
    """The login and the settings are read for each call, as an agent keeps this process long."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def call(self, operation: str, request: Json) -> Json:
        try:
            return await asyncio.to_thread(self._call, operation, request)
        except DeviceError as error:
            raise ToolError(f"{error.detail} ({error.code})") from None

    def _call(self, operation: str, request: Json) -> Json:
        if settings.is_off(self._folder):
            raise ToolError("The user has switched memory off in this folder. (folder_off)")
        for name in _TIME_IS_AN_END.keys() & request.keys():
            request[name] = moment(request[name], end=_TIME_IS_AN_END[name])
        in_folder: Json = {"scope_id": settings.scope_of(self._folder)} | request
        on = settings.hands_over()
        match operation:
            case "recall_memories":
                answer = recall(**in_folder, timeout_seconds=_RECALL_SECONDS, send_query=on)
            case "search_memories":
                answer = search(**request, send_query=on)
            case _ if not on:
                raise ToolError("This computer's switch is off, so nothing was sent.")
            case "get_profile":
                answer = _get("/v1/profile", in_folder)
            case "search_excerpts":
                answer = _get("/v1/excerpts", request | {"asked_at": local_now()})
            case "remember_fact":
                answer = _propose("/v1/remember", in_folder)
            case _:
                memory_id = _whole_id(request.pop("memory_id"))
                answer = _propose(f"/v1/memories/{memory_id}/corrections", request)
        return answer if on else answer | {"notes": [*answer["notes"], SWITCHED_OFF]}


def _get(path: str, request: Json) -> Json:
    with Client() as client:
        return client.get(path, **request | _words(request))


def _propose(path: str, request: Json) -> Json:
    said = "\n".join(strip_block(request.get(name, "")) for name in _WORDED)
    if any(line in said for line in note_lines()):
        raise ToolError("This quotes a device note, which must stay here. Nothing was sent.")
    with Client() as client:
        return client.post(path, **request | _words(request))


def _words(request: Json) -> Json:
    """As they may leave this computer."""
    return {name: scrub(strip_block(clean(request[name]))) for name in _WORDED if name in request}


def _whole_id(start: str) -> str:
    if len(start) == WHOLE_ID_CHARS:
        return start
    found = _get("/v1/memories", {"id_prefix": start})["items"]
    return only_match(start, [memory["id"] for memory in found])
