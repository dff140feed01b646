"""MCP over streamable HTTP, at `/mcp`: straight through the services, under the caller's token."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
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
from app.errors import BanzError, Forbidden, Invalid
from app.mcp.answers import Json
from app.mcp.tools import WHOLE_ID_CHARS, create_server, only_match
from app.schemas.memories import MemoryCreate, MemoryQuery
from app.schemas.recall import ExcerptQuery, ProfileQuery, RecallRequest, SearchQuery
from app.schemas.reviews import CorrectionCreate
from app.services.access import Caller
from app.services.accounts.authentication import authenticate
from app.services.idempotency import Idempotency
from app.services.learning import agents
from app.services.memories.listing import list_memories
from app.services.recall.recall import get_profile, recall
from app.services.recall.search import search, search_excerpts
from app.services.runtime import Runtime
from app.text.loopback import is_loopback

Model = TypeVar("Model", bound=BaseModel)


class ServerMemory:
    """Each tool counts as the HTTP operation that does the same, for tokens and for limits."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._runtime: Runtime = request.app.state.runtime

    async def call(self, operation: str, request: Json) -> Json:
        writes = operation in ("remember_fact", "propose_correction")
        async with self._admitted(operation, writes=writes) as caller:
            answer = await self._answer(caller, operation, request)
        return answer.model_dump(mode="json")

    async def _answer(self, caller: Caller, operation: str, request: Json) -> BaseModel:
        runtime, once = self._runtime, Idempotency(caller.user_id)
        match operation:
            case "recall_memories":
                return await recall(runtime, caller, _checked(RecallRequest, request))
            case "get_profile":
                return await get_profile(runtime, caller, _checked(ProfileQuery, request))
            case "search_memories":
                return await search(runtime, caller, _checked(SearchQuery, request))
            case "search_excerpts":
                return await search_excerpts(runtime, caller, _checked(ExcerptQuery, request))
            case "remember_fact":
                return await agents.remember(runtime, caller, _checked(MemoryCreate, request), once)
            case _:
                memory_id = await self._whole_id(caller, request.pop("memory_id"))
                correction = _checked(CorrectionCreate, request)
                return await agents.propose_correction(runtime, caller, memory_id, correction, once)

    async def _whole_id(self, caller: Caller, start: str) -> UUID:
        if len(start) == WHOLE_ID_CHARS:
            with suppress(ValueError):
                return UUID(start)
        async with self._runtime.db.transaction() as session:
            page = await list_memories(session, caller, MemoryQuery(id_prefix=start))
        return UUID(only_match(start, [str(memory.id) for memory in page.items]))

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
            # It wants a fixed list of names, which a server behind a proxy does not know.
            transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        )
        self._sessions = server.session_manager
        self.route = Route("/mcp", self, methods=["POST"], name="mcp")

    @asynccontextmanager
    async def lifespan(self, _: object) -> AsyncIterator[None]:
        async with self._sessions.run():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        if not _is_own_origin(request):
            raise Forbidden("Pages of other sites may not call /mcp.", code="foreign_origin")
        # A bad token is a 401 from the handshake on. What a good one may do is up to each tool.
        caller = await ServerMemory(request).caller()
        scope["banz.user_id"] = str(caller.user_id)
        await self._sessions.handle_request(scope, receive, send)


def _is_own_origin(request: Request) -> bool:
    """Only browsers send one. A name that was made to resolve here has no certificate."""
    if (origin := request.headers.get("Origin")) is None:
        return True
    host = request.headers.get("Host")
    with suppress(ValueError):
        return origin == f"https://{host}" or (origin == f"http://{host}" and is_loopback(origin))
    return False


def _memory_for(context: Context) -> ServerMemory:
    request = context.request_context.request
    assert isinstance(request, Request)
    return ServerMemory(request)
