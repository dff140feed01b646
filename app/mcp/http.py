"""MCP over streamable HTTP, at `/mcp`: straight through the services, under the caller's token."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar
from uuid import UUID

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import BaseModel, ValidationError
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from app import limits
from app.db.database import is_outage
from app.errors import BanzError, Invalid
from app.mcp.answers import Json
from app.mcp.tools import create_server
from app.schemas.memories import MemoryCreate
from app.schemas.recall import RecallRequest, SearchQuery
from app.schemas.reviews import CorrectionCreate
from app.services.access import Caller
from app.services.accounts.authentication import authenticate
from app.services.idempotency import Idempotency
from app.services.learning import agents
from app.services.recall.recall import recall
from app.services.recall.search import search
from app.services.runtime import Runtime

Model = TypeVar("Model", bound=BaseModel)


class ServerMemory:
    """Each tool counts as the HTTP operation that does the same, for tokens and for limits."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._runtime: Runtime = request.app.state.runtime

    async def recall(self, request: Json) -> Json:
        async with self._admitted("recall_memories", writes=False) as caller:
            answer = await recall(self._runtime, caller, _checked(RecallRequest, request))
        return answer.model_dump(mode="json")

    async def search(self, request: Json) -> Json:
        async with self._admitted("search_memories", writes=False) as caller:
            answer = await search(self._runtime, caller, _checked(SearchQuery, request))
        return answer.model_dump(mode="json")

    async def remember(self, request: Json) -> Json:
        async with self._admitted("remember_fact", writes=True) as caller:
            new = _checked(MemoryCreate, request)
            answer = await agents.remember(self._runtime, caller, new, Idempotency(caller.user_id))
        return answer.model_dump(mode="json")

    async def propose_correction(self, memory_id: UUID, request: Json) -> Json:
        async with self._admitted("propose_correction", writes=True) as caller:
            new, idempotency = _checked(CorrectionCreate, request), Idempotency(caller.user_id)
            answer = await agents.propose_correction(
                self._runtime, caller, memory_id, new, idempotency
            )
        return answer.model_dump(mode="json")

    async def caller(self, operation: str | None = None, *, writes: bool = False) -> Caller:
        headers = self._request.headers
        scheme, _, token = headers.get("Authorization", "").partition(" ")
        return await authenticate(
            self._runtime.db,
            token.strip() if scheme.lower() == "bearer" else None,
            act_as=headers.get("Banz-Act-As"),
            operation=operation,
            writes=writes,
        )

    @asynccontextmanager
    async def _admitted(self, operation: str, *, writes: bool) -> AsyncIterator[Caller]:
        admission = self._request.app.state.admission
        try:
            caller = await self.caller(operation, writes=writes)
            async with admission.admit(caller.user_id, operation, writes=writes):
                yield caller
        except BanzError as error:
            raise ToolError(f"{error.detail} ({error.code})") from None
        except Exception as error:
            if is_outage(error):
                raise ToolError("The database is away or busy. Try again.") from None
            raise


def _checked(model: type[Model], request: Json) -> Model:
    try:
        return model.model_validate(request)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise Invalid("; ".join(faults)) from None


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
        caller = await ServerMemory(Request(scope)).caller()
        scope["banz.user_id"] = str(caller.user_id)
        await self._sessions.handle_request(scope, receive, send)


def _memory_for(context: Context) -> ServerMemory:
    request = context.request_context.request
    assert isinstance(request, Request)
    return ServerMemory(request)
