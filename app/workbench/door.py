"""Who may use the workbench: only a browser that was given its link, and only from its own page.

The browser holds a key for this run, never the computer's token. The key is sent as a header, not
a cookie, so a request that another site makes does not carry it.
"""

import secrets
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import Body, Request
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from app.device.client import current_login
from app.device.errors import DeviceError
from app.workbench.problems import problem


class Unauthenticated(DeviceError):
    status, code = 401, "unauthenticated"

    def __init__(self) -> None:
        super().__init__("Open the link that `banz workbench` printed.")


class Door:
    def __init__(self) -> None:
        self.link_code = secrets.token_urlsafe(24)
        self._link_used = False
        self._key = secrets.token_urlsafe(32)

    async def sign_in(self, code: Annotated[str, Body(embed=True)]) -> dict[str, str]:
        """Trade the link's code, once, or this computer's token for the key."""
        if not self._link_used and _same(code, self.link_code):
            self._link_used = True
            return {"token": self._key}
        with suppress(DeviceError):
            if _same(code, current_login().token):
                return {"token": self._key}
        raise Unauthenticated

    async def require_key(self, request: Request) -> None:
        if not _same(request.headers.get("Authorization", ""), f"Bearer {self._key}"):
            raise Unauthenticated


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))


class OwnPageOnly:
    """Refuses other origins, and other names that were made to resolve to this computer."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http" and not _is_own(Headers(scope=scope)):
            answer = problem(
                HTTPStatus.FORBIDDEN, "foreign_origin", "The workbench serves only its own page."
            )
        await answer(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    host = headers.get("Host", "")
    own = f"http://{host}"
    return host.split(":")[0] in ("127.0.0.1", "localhost") and headers.get("Origin", own) == own
