"""Passing the page's API calls on to the server, with this computer's token."""

from collections.abc import Mapping
from http import HTTPStatus

import httpx
from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask

from app.device.client import current_login
from app.device.errors import NotLoggedIn, ServerAway
from app.text.loopback import is_loopback

_ASKED_WITH = ("content-type", "content-length", "if-match", "idempotency-key")
_ANSWERED_WITH = ("content-type", "content-disposition", "etag", "retry-after")
# The page has given up by then. Only a large import or export may be silent for longer.
_TIMEOUT = httpx.Timeout(65, connect=10)
_TRANSFER_TIMEOUT = httpx.Timeout(None, connect=10)
_TRANSFERS = ("/v1/import", "/v1/export")


class Relay:
    def __init__(self) -> None:
        self._direct = httpx.AsyncClient(trust_env=False)
        self._through_proxies = httpx.AsyncClient()

    async def aclose(self) -> None:
        await self._direct.aclose()
        await self._through_proxies.aclose()

    async def forward(self, request: Request) -> Response:
        # Read each time, so that `banz login` takes effect without a restart.
        login = current_login()
        http = self._direct if is_loopback(login.url) else self._through_proxies
        path, query = request.scope["raw_path"].decode(), request.scope["query_string"].decode()
        headers = _only(_ASKED_WITH, request.headers) | {"authorization": f"Bearer {login.token}"}
        content = request.stream() if "content-length" in headers else None
        try:
            asked = http.build_request(
                request.method,
                f"{login.url}{path}?{query}",
                headers=headers,
                content=content,
                timeout=_TRANSFER_TIMEOUT if path.startswith(_TRANSFERS) else _TIMEOUT,
            )
            answer = await http.send(asked, stream=True)
        except httpx.RequestError:
            raise ServerAway(f"Cannot reach the server at {login.url}.") from None
        if answer.status_code == HTTPStatus.UNAUTHORIZED:
            await answer.aclose()
            raise NotLoggedIn(f"{login.url} refuses this computer's token. Run `banz login`.")
        return StreamingResponse(
            answer.aiter_bytes(),
            answer.status_code,
            _only(_ANSWERED_WITH, answer.headers),
            background=BackgroundTask(answer.aclose),
        )


def _only(names: tuple[str, ...], headers: Mapping[str, str]) -> dict[str, str]:
    return {name: headers[name] for name in names if name in headers}
