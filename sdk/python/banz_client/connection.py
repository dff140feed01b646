"""Calling the generated operations with a deadline, retries and exceptions.

Requests run on one event loop in a thread of its own. So blocking and async callers share a
connection pool, and a deadline covers the whole call, where httpx would limit each read alone.
"""

import asyncio
import os
import random
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from functools import cache, wraps
from json import JSONDecodeError
from typing import Any, ParamSpec, TypeVar, cast

import httpx

from .client import AuthenticatedClient
from .errors import UnexpectedStatus
from .models import Problem

Answer = TypeVar("Answer")
Arguments = ParamSpec("Arguments")
Operation = Callable[..., Awaitable[Answer | Problem | None]]

_PAUSES_SECONDS = (0.1, 0.4)
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class BanzError(Exception):
    """A refused request. `code` is stable, and `problem` is the server's whole answer."""

    def __init__(self, detail: str, problem: Problem | None = None) -> None:
        super().__init__(detail)
        self.problem = problem
        self.status = problem.status if problem else None
        self.code = problem.code if problem else "unavailable"


class BanzUnavailable(BanzError):
    """Memory is away, overloaded or too slow. The same request may work later."""

    retry_after = 0.0


class Connection:
    def __init__(self, url: str, token: str) -> None:
        self._url, self._token = url, token
        self._clients: dict[asyncio.AbstractEventLoop, AuthenticatedClient] = {}

    async def call(
        self, operation: Operation[Answer], seconds: float, *, retry: bool, **arguments: Any
    ) -> Answer:
        attempts = self._attempts(operation, seconds, _PAUSES_SECONDS if retry else (), arguments)
        return await asyncio.wrap_future(_submit(attempts))

    async def aclose(self) -> None:
        if client := self._clients.pop(_loop(), None):
            await asyncio.wrap_future(_submit(client.get_async_httpx_client().aclose()))

    async def _attempts(
        self,
        operation: Operation[Answer],
        seconds: float,
        pauses: tuple[float, ...],
        arguments: dict[str, Any],
    ) -> Answer:
        clock = asyncio.get_running_loop().time
        deadline = clock() + seconds
        try:
            async with asyncio.timeout_at(deadline):
                for pause in pauses:
                    try:
                        return await self._attempt(operation, arguments)
                    except BanzUnavailable as error:
                        wait = max(error.retry_after, pause) * random.uniform(1, 1.25)
                        if clock() + wait >= deadline:
                            raise
                        await asyncio.sleep(wait)
                return await self._attempt(operation, arguments)
        except TimeoutError:
            raise BanzUnavailable(f"banz gave no answer within {seconds:.3g} s.") from None

    async def _attempt(self, operation: Operation[Answer], arguments: dict[str, Any]) -> Answer:
        try:
            return cast(Answer, await operation(client=self._client(), **arguments))
        except (httpx.RequestError, UnexpectedStatus, JSONDecodeError, KeyError) as error:
            raise BanzUnavailable(
                f"No usable answer came from banz ({type(error).__name__})."
            ) from error

    def _client(self) -> AuthenticatedClient:
        if (loop := _loop()) not in self._clients:
            options = {
                "event_hooks": {"response": [_raise_for_problem]},
                "trust_env": httpx.URL(self._url).host not in _LOOPBACK,
            }
            self._clients[loop] = AuthenticatedClient(
                self._url, self._token, raise_on_unexpected_status=True, httpx_args=options
            )
        return self._clients[loop]


async def _raise_for_problem(response: httpx.Response) -> None:
    status, media_type = response.status_code, response.headers.get("Content-Type", "")
    if response.is_success and not media_type.startswith("text/html"):
        return
    if media_type.startswith("application/problem+json"):
        await response.aread()
        problem = Problem.from_dict(response.json())
        if status < 500 and status != 429:
            raise BanzError(problem.detail, problem)
        error = BanzUnavailable(problem.detail, problem)
    else:
        error = BanzUnavailable(f"Something other than banz answered, with status {status}.")
    if (after := response.headers.get("Retry-After", "")).isdecimal():
        error.retry_after = float(after)
    raise error


def blocking(
    method: Callable[Arguments, Coroutine[Any, Any, Answer]],
) -> Callable[Arguments, Answer]:
    """The blocking twin of an async method."""

    @wraps(method, assigned=("__doc__", "__module__"))
    def wait(*arguments: Arguments.args, **options: Arguments.kwargs) -> Answer:
        return _submit(method(*arguments, **options)).result()

    return wait


def _submit(work: Coroutine[Any, Any, Answer]) -> Future[Answer]:
    return asyncio.run_coroutine_threadsafe(work, _loop())


_starting = threading.Lock()


def _loop() -> asyncio.AbstractEventLoop:
    with _starting:
        return _loop_of_process(os.getpid())


@cache
def _loop_of_process(pid: int) -> asyncio.AbstractEventLoop:
    """A forked worker inherits no thread, so it starts its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="banz-client", daemon=True).start()
    return loop
