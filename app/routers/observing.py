"""Giving each request an id, a line in the log and a place in the metrics."""

import re
import secrets
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import logs, metrics

_HEADER = "X-Request-Id"
_WELL_FORMED = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_PROBES = ("check_health", "check_readiness")


class Observer:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = Headers(scope=scope).get(_HEADER, "")
        request_id = given if _WELL_FORMED.fullmatch(given) else secrets.token_hex(8)
        # What proxies log for a client that left before the answer.
        status = 499

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)[_HEADER] = request_id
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
