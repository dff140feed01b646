"""A request's body: received whole before any work starts, and held to its limits."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from starlette.requests import ClientDisconnect, Request
from starlette.types import Message, Receive

from app import limits
from app.errors import Invalid, TooLarge, TooSlow
from app.services.accounts.authentication import authenticate

DOCUMENT = "banz.document"
"""Where a request's scope holds its JSON body, not yet validated."""

# About what the HTTP server buffers for any connection, whoever is behind it.
_BYTES_WITHOUT_A_TOKEN = 64 * 1024
_CHUNK_BYTES = 1024 * 1024


class Body:
    def __init__(self, request: Request, file: IO[bytes]) -> None:
        self._request = request
        self._file = file
        self._size = file.tell()
        self._replayed = False
        file.seek(0)

    async def receive(self) -> Message:
        """For the route: the body again, and then whatever else the client does."""
        if self._replayed:
            return await self._request.receive()
        chunk = self._file.read(_CHUNK_BYTES)
        self._replayed = self._file.tell() == self._size
        return {"type": "http.request", "body": chunk, "more_body": not self._replayed}

    def checked_json(self) -> Any:
        """None for a file, and for what the route will refuse as no JSON."""
        if not self._size or _takes_a_file(self._request):
            return None
        try:
            document = json.load(self._file)
        except (ValueError, RecursionError):
            return None
        finally:
            self._file.seek(0)
        _check_shape(document)
        return document


@asynccontextmanager
async def whole_body(request: Request) -> AsyncIterator[Body]:
    """So that an upload which stalls holds nothing that other users need."""
    declared = int(request.headers.get("content-length", 0))
    _check_size(request, declared)
    async with AsyncExitStack() as stack:
        file = stack.enter_context(SpooledTemporaryFile(_CHUNK_BYTES))  # noqa: SIM115
        more, admitted = True, False
        while more:
            if not admitted and max(declared, file.tell()) > _BYTES_WITHOUT_A_TOKEN:
                await _admit_upload(request, stack)
                admitted = True
            message = await _next_part(request.receive)
            file.write(message.get("body", b""))
            _check_size(request, file.tell())
            more = message.get("more_body", False)
        yield Body(request, file)


async def _admit_upload(request: Request, stack: AsyncExitStack) -> None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    caller = await authenticate(
        request.app.state.runtime.db,
        token.strip() if scheme.lower() == "bearer" else None,
        act_as=request.headers.get("Banz-Act-As"),
        operation=None,
        writes=False,
    )
    await stack.enter_async_context(request.app.state.admission.upload(caller.user_id))


async def _next_part(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(limits.UPLOAD_PAUSE_SECONDS):
            message = await receive()
    except TimeoutError:
        raise TooSlow(
            f"An upload may pause for at most {limits.UPLOAD_PAUSE_SECONDS} seconds.",
            params={"limit": limits.UPLOAD_PAUSE_SECONDS},
        ) from None
    if message["type"] == "http.disconnect":
        raise ClientDisconnect
    return message


def _takes_a_file(request: Request) -> bool:
    return bool(request.scope["path"].startswith("/v1/import"))


def _check_size(request: Request, size: int) -> None:
    is_file = _takes_a_file(request)
    name, limit = ("An import", limits.IMPORT_BYTES) if is_file else ("A body", limits.BODY_BYTES)
    if size > limit:
        raise TooLarge(
            f"{name} may have at most {limit >> 20} MB ({limit} bytes).",
            params={"limit": limit, "megabytes": limit >> 20},
        )


def _check_shape(document: Any) -> None:
    """Before validation, which takes a kilobyte to describe each wrong value."""
    unseen, values = [document], 0
    while unseen:
        part = unseen.pop()
        if not isinstance(part, dict | list):
            continue
        if isinstance(part, dict) and len(part) > limits.OBJECT_KEYS:
            raise Invalid(
                f"An object may have at most {limits.OBJECT_KEYS} keys.",
                reason="too_many_keys",
                params={"limit": limits.OBJECT_KEYS},
            )
        if (values := values + len(part)) > limits.BODY_VALUES:
            raise Invalid(
                f"A body's lists and objects may hold at most {limits.BODY_VALUES} values in all.",
                reason="too_many_values",
                params={"limit": limits.BODY_VALUES},
            )
        unseen.extend(part.values() if isinstance(part, dict) else part)
