"""The HTTP client of the server that this computer is logged in to."""

import json
import os
import queue
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self, TypeVar

import httpx

from app import limits
from app.credentials import Login, read_login
from app.device.errors import DeviceError, NotLoggedIn, Refused, ServerAway, TimedOut
from app.text.loopback import is_loopback

DEFAULT_URL = "http://127.0.0.1:8765"
TIMEOUT_SECONDS = 60.0

Json = dict[str, Any]

NULL = object()
"""A field's value that is sent as null, where None would leave the field out."""
Result = TypeVar("Result")


def normal_url(url: str) -> str:
    try:
        parsed = httpx.URL(url.strip())
    except httpx.InvalidURL:
        parsed = httpx.URL()
    has_host = parsed.host and "%" not in parsed.host
    if parsed.scheme not in ("http", "https") or not has_host or parsed.userinfo:
        raise DeviceError(f"A server's address looks like {DEFAULT_URL} or https://banz.example.")
    return str(parsed.copy_with(query=None, fragment=None)).rstrip("/")


def server_url(given: str | None = None) -> str:
    stored = read_login()
    return normal_url(
        given or os.environ.get("BANZ_URL") or (stored.url if stored else DEFAULT_URL)
    )


def current_login() -> Login:
    """From BANZ_URL and BANZ_TOKEN, or else the stored one."""
    stored, url = read_login(), server_url()
    if token := os.environ.get("BANZ_TOKEN", "").strip():
        return Login(url, token)
    if stored is None:
        raise NotLoggedIn(
            "This computer is not logged in. Start a server with `banz serve`,"
            " or use one with `banz login URL`."
        )
    # A token is never shown to another server than its own.
    if url != stored.url and not (stored.from_serve and is_loopback(url)):
        raise NotLoggedIn(
            f"BANZ_URL is {url}, but the stored login is for {stored.url}."
            f" Set BANZ_TOKEN too, or run `banz login {url}`."
        )
    return Login(url, stored.token, stored.from_serve, stored.user_id)


class Client:
    """Answers are decoded JSON. A parameter or top-level field that is None is left out."""

    def __init__(self, login: Login | None = None) -> None:
        self.login = login or current_login()
        if not (self.login.token.isascii() and self.login.token.isprintable()):
            raise NotLoggedIn("The token holds characters that no token has. Copy it again.")
        local = is_loopback(self.login.url)
        self._http = httpx.Client(
            base_url=self.login.url,
            headers={"Authorization": f"Bearer {self.login.token}"} if self.login.token else {},
            trust_env=not local,
            # Loading certificates takes longer than a local request, which needs none.
            verify=not (local and self.login.url.startswith("http:")),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, **params: Any) -> Json:
        return self.call("GET", path, params=params)

    def post(self, path: str, **fields: Any) -> Json:
        return self.call("POST", path, fields or None)

    def page(
        self, path: str, limit: int | None = None, cursor_name: str = "cursor", **params: Any
    ) -> Json:
        """The first `limit` items of a list, or all, as one page."""
        items: list[Json] = []
        total = 0
        while True:
            wanted = min(limits.PAGE_ITEMS, limit - len(items)) if limit else limits.PAGE_ITEMS
            page = self.get(path, limit=wanted, **params)
            items += page["items"]
            total = max(total, page["total"])
            params[cursor_name] = page["next_cursor"]
            if not page["next_cursor"] or len(items) == limit:
                return page | {"items": items, "total": total}

    def call(self, method: str, path: str, body: Json | None = None, **options: Any) -> Json:
        """Takes the options of `stream`. An answer without a body is empty."""
        with self.stream(method, path, body, **options) as response:
            content = response.read()
        try:
            answer = json.loads(content or b"{}")
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise self._stranger(response)
        return answer

    @contextmanager
    def stream(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        *,
        params: Json | None = None,
        content: bytes | None = None,
        headers: Mapping[str, Any] | None = None,
        timeout: float | None = TIMEOUT_SECONDS,
    ) -> Iterator[httpx.Response]:
        """A successful response, not yet read."""
        sent = dict(headers or {})
        if body is not None:
            content, sent["Content-Type"] = json.dumps(_given(body)).encode(), "application/json"
        try:
            with self._http.stream(
                method,
                path,
                params=_as_query(params or {}),
                content=content,
                headers=sent,
                timeout=httpx.Timeout(timeout, connect=min(timeout or 10, 10)),
            ) as response:
                if not response.is_success:
                    raise self._refusal(response)
                yield response
        except httpx.InvalidURL:
            raise DeviceError("That is too long to ask for. Shorten it.") from None
        except httpx.TimeoutException:
            raise TimedOut(f"The server at {self.login.url} did not answer in time.") from None
        except httpx.RequestError as error:
            remedy = "Start it with `banz serve`." if self.login.from_serve else "Is it running?"
            raise ServerAway(
                f"Cannot reach the server at {self.login.url} ({error}). {remedy}"
            ) from None

    def _refusal(self, response: httpx.Response) -> DeviceError:
        try:
            return Refused(json.loads(response.read()))
        except (ValueError, KeyError, TypeError):
            return self._stranger(response)

    def _stranger(self, response: httpx.Response) -> ServerAway:
        return ServerAway(
            f"What answers at {self.login.url} (HTTP {response.status_code}) is not banz."
            " Check the address, and any proxy in between."
        )


def _given(values: Json) -> Json:
    return {
        name: None if value is NULL else value
        for name, value in values.items()
        if value is not None
    }


def _as_query(params: Json) -> Json:
    return {
        name: json.dumps(value) if isinstance(value, dict) else value
        for name, value in _given(params).items()
    }


class Deadline:
    """A limit on the whole of some work. httpx limits each step, and name look-ups not at all."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def run(self, work: Callable[[], Result]) -> Result:
        """Late work is left behind in a thread that does not keep the process alive."""
        outcomes: queue.SimpleQueue[tuple[Result] | Exception] = queue.SimpleQueue()

        def attempt() -> None:
            try:
                outcomes.put((work(),))
            except Exception as error:
                outcomes.put(error)

        threading.Thread(target=attempt, daemon=True).start()
        try:
            outcome = outcomes.get(timeout=self.left)
        except queue.Empty:
            raise TimedOut(f"Gave up on the server after {self.seconds:.3g} seconds.") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome[0]
