"""MCP over streamable HTTP, at `/mcp`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from mcp.server.mcpserver import Context
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from app import limits
from app.mcp.served import ServedMemory
from app.mcp.tools import create_server


class McpEndpoint:
    def __init__(self) -> None:
        server = create_server(_memory_for)
        # This makes the session manager. Its app is not mounted, which would serve /mcp/mcp.
        server.streamable_http_app(
            # Any replica can answer any request.
            stateless_http=True,
            json_response=True,
            max_request_body_size=limits.BODY_BYTES,
            # DNS rebinding gains a page nothing, since every request needs a token.
            transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        )
        self._sessions = server.session_manager
        self.route = Route("/mcp", self, methods=["POST"], name="mcp")

    @asynccontextmanager
    async def lifespan(self, _: object) -> AsyncIterator[None]:
        async with self._sessions.run():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A bad token is a 401 from the handshake on. What a good one may do is up to each tool.
        caller = await ServedMemory(Request(scope)).caller()
        scope["banz.user_id"] = str(caller.user_id)
        await self._sessions.handle_request(scope, receive, send)


def _memory_for(context: Context) -> ServedMemory:
    request = context.request_context.request
    assert isinstance(request, Request)
    return ServedMemory(request)
