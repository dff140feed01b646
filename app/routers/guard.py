"""The outermost layer of every request: it bounds the body and answers for any failure."""

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import limits
from app.errors import TooLarge
from app.routers.problems import answer_to

_IMPORT_PATHS = ("/v1/import", "/v1/import/preview")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = False

        async def noting_start(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self._app(scope, _bounded(scope, receive), noting_start)
        except ClientDisconnect:
            pass
        except Exception as error:
            if started:
                raise
            await answer_to(error)(scope, receive, send)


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
