"""A layer around every request: it bounds load and body, and answers for any failure."""

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import limits
from app.errors import TooLarge, Unavailable
from app.routers.problems import answer_to

_IMPORT_PATHS = ("/v1/import", "/v1/import/preview")
# A busy server must not look dead, and long polls only wait.
_NEVER_REFUSED = ("/healthz", "/readyz", "/metrics", "/v1/events")


class Guard:
    def __init__(self, app: ASGIApp, max_requests: int) -> None:
        self._app = app
        self._places = max_requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = False

        async def noting_start(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        needs_place = scope["path"] not in _NEVER_REFUSED
        self._places -= needs_place
        try:
            if needs_place and self._places < 0:
                raise Unavailable("The server is overloaded. Try again.", code="overloaded")
            await self._app(scope, _bounded(scope, receive), noting_start)
        except ClientDisconnect:
            pass
        except Exception as error:
            if started:
                raise
            await answer_to(error)(scope, receive, send)
        finally:
            self._places += needs_place


def _bounded(scope: Scope, receive: Receive) -> Receive:
    is_import = scope["path"] in _IMPORT_PATHS
    name, limit = ("An import", limits.IMPORT_BYTES) if is_import else ("A body", limits.BODY_BYTES)
    received = 0

    def check(size: int) -> None:
        if size > limit:
            raise TooLarge(f"{name} may have at most {limit >> 20} MB ({limit} bytes).")

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    check(int(Headers(scope=scope).get("content-length", 0)))
    return receive_within_limit
