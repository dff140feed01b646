"""The layers around every request: they observe it, bound it, and answer for any failure."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from app import logs, metrics
from app.errors import Malformed, Unavailable
from app.routers import ignored
from app.routers.bodies import DOCUMENT, whole_body
from app.routers.problems import answer_to

_REQUEST_ID = "X-Request-Id"
_WELL_FORMED = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_PROBES = ("check_health", "check_readiness")
# A busy server must not look dead, and long polls only wait.
_NEVER_REFUSED = ("/healthz", "/readyz", "/metrics", "/v1/events")


class Observer:
    """Gives each request an id, a line in the log and a place in the metrics."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = Headers(scope=scope).get(_REQUEST_ID, "")
        request_id = given if _WELL_FORMED.fullmatch(given) else secrets.token_hex(8)
        # What proxies log for a client that left before the answer.
        status = 499

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)[_REQUEST_ID] = request_id
            await send(message)

        started = time.perf_counter()
        context = logs.request_id.set(request_id)
        try:
            await self._app(scope, receive, send_with_id)
        finally:
            _record(scope, status, time.perf_counter() - started)
            logs.request_id.reset(context)


def _record(scope: Scope, status: int, seconds: float) -> None:
    # The operation's name and never the URL, which may hold a query's text.
    operation = getattr(scope.get("route"), "name", None) or "other"
    metrics.requests.labels(operation, status).inc()
    metrics.request_seconds.labels(operation).observe(seconds)
    if operation not in _PROBES:
        fields = {"operation": operation, "status": status, "ms": round(seconds * 1000, 1)}
        fields["user_id"] = scope.get("banz.user_id")
        logs.access_log.info("%s %d", operation, status, extra={"fields": fields})


class Guard:
    """Bounds load and body, and turns any failure into a problem."""

    def __init__(self, app: ASGIApp, max_requests: int) -> None:
        self._app = app
        self._places = max_requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, document, started = Request(scope, receive), None, False

        async def naming_ignored(message: Message) -> None:
            nonlocal started
            if not started and (names := ignored.ignored_fields(request, document)):
                MutableHeaders(scope=message)[ignored.HEADER] = names
            started = True
            await send(message)

        try:
            async with whole_body(request) as body:
                with self._place(scope["path"]):
                    scope[DOCUMENT] = document = body.checked_json()
                    await self._app(scope, body.receive, naming_ignored)
        except ClientDisconnect:
            pass
        except Exception as error:
            if started:
                raise
            await answer_to(error)(scope, receive, send)

    @contextmanager
    def _place(self, path: str) -> Iterator[None]:
        needed = path not in _NEVER_REFUSED
        if needed and self._places <= 0:
            raise Unavailable("The server is overloaded. Try again.", code="overloaded")
        self._places -= needed
        try:
            yield
        finally:
            self._places += needed


class Protocol(HttpToolsProtocol):
    """HTTP as uvicorn speaks it, except that what it cannot parse gets a problem too."""

    def send_400_response(self, msg: str) -> None:
        answer = answer_to(Malformed("The request is not HTTP, or its URL is longer than 64 KB."))
        headers = [*answer.raw_headers, (b"connection", b"close")]
        lines = [STATUS_LINE[answer.status_code], *(b"%b: %b\r\n" % pair for pair in headers)]
        self.transport.write(b"".join([*lines, b"\r\n", answer.body]))
        self.transport.close()
