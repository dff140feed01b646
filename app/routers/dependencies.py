"""What handlers ask for: the runtime, the caller, a transaction, and request headers."""

from collections.abc import AsyncIterator
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, Header, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.db.database import Session
from app.routers.bodies import DOCUMENT
from app.services.access import Caller
from app.services.accounts.authentication import READING_POSTS, authenticate, token_digest
from app.services.idempotency import Idempotency
from app.services.recall.ranking import INLINE_CHARS, ReadQuery
from app.services.runtime import Runtime
from app.text.normalize import clean

_bearer = HTTPBearer(auto_error=False, scheme_name="token")


async def _runtime(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


async def _caller(
    request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> AsyncIterator[Caller]:
    operation = request.scope["route"].name
    writes = request.method != "GET" and operation not in READING_POSTS
    caller = await authenticate(
        request.app.state.runtime.db,
        credentials.credentials if credentials else None,
        act_as=request.headers.get("Banz-Act-As"),
        operation=operation,
        writes=writes,
    )
    request.scope["banz.user_id"] = str(caller.user_id)
    admission = request.app.state.admission
    async with admission.admit(caller.user_id, operation, writes=writes):
        admission.vouch_for(_sender(request))
        yield caller


async def _head_start(request: Request) -> AsyncIterator[ReadQuery | None]:
    """Embedding takes half of a recall, so it starts while a known token is checked again.

    Not at an endpoint, where a request that is then refused would have sent its text out.
    """
    state, asked, read = request.app.state, request.scope.get(DOCUMENT), None
    text = asked.get("query") if isinstance(asked, dict) else None
    if (
        isinstance(text, str)
        and len(text) <= INLINE_CHARS
        and not state.runtime.config.embedding_url
        and state.admission.spend_trust(_sender(request))
    ):
        read = await ReadQuery.of(state.runtime, clean(text))
    try:
        yield read
    finally:
        if read:
            read.meaning.cancel()


def _sender(request: Request) -> bytes:
    return token_digest(request.headers.get("Authorization", ""))


async def _transaction(request: Request) -> AsyncIterator[Session]:
    async with request.app.state.runtime.db.transaction() as session:
        yield session


CurrentRuntime = Annotated[Runtime, Depends(_runtime)]
CurrentCaller = Annotated[Caller, Depends(_caller)]
HeadStart = Annotated[ReadQuery | None, Depends(_head_start)]
"""It must stand before `CurrentCaller`."""
# The function scope commits before the answer is sent; the default scope would do so after.
Transaction = Annotated[Session, Depends(_transaction, scope="function")]


async def _idempotency(
    request: Request,
    caller: CurrentCaller,
    idempotency_key: Annotated[
        str | None,
        Header(
            alias="Idempotency-Key",
            max_length=200,
            description="A retry with the same key, within a day, does nothing twice.",
        ),
    ] = None,
) -> Idempotency:
    if not idempotency_key:
        return Idempotency(caller.user_id)
    digest = sha256(f"{request.scope['path']}?{request.scope['query_string']!r}".encode())
    digest.update(await request.body())
    return Idempotency(caller.user_id, idempotency_key, digest.digest())


async def _expected_version(
    if_match: Annotated[
        str | None,
        Header(
            alias="If-Match",
            pattern=r'^(\*|(W/)?"?[0-9]{1,9}"?)$',
            description="The version that you saw. If it is stale, the answer is 412.",
        ),
    ] = None,
) -> int | None:
    return None if if_match in (None, "*") else int(str(if_match).strip('W/"'))


CurrentIdempotency = Annotated[Idempotency, Depends(_idempotency)]
ExpectedVersion = Annotated[int | None, Depends(_expected_version)]
