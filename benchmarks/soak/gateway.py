"""A patient client: it tries any replica until one gives a final answer, and keeps the tally."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import httpx

from benchmarks.soak.processes import Supervised
from benchmarks.soak.stack import ADMIN_TOKEN

HUNG_SECONDS = 90


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    violations: list[str] = field(default_factory=list)
    slowest_seconds: float = 0.0
    poll_slowdowns: list[float] = field(default_factory=list)
    """A recall's time beside idle long polls, over its time without them."""


@dataclass
class User:
    gateway: "Gateway"
    id: str
    token: str

    async def call(self, method: str, path: str, body: object = None, **options: Any) -> Any:
        return await self.gateway.call(self.token, method, path, body, **options)

    async def once(
        self, method: str, path: str, body: object = None, *, at: str | None = None
    ) -> httpx.Response:
        """Not retried, for answers that must come at the first try."""
        gateway = self.gateway
        gateway.tally.counts["requests"] += 1
        url = at or random.choice([api.url for api in gateway.apis if api.url])
        headers = {"Authorization": f"Bearer {self.token}"}
        return await gateway.http.request(method, url + path, json=body, headers=headers)


class Gateway:
    def __init__(self, http: httpx.AsyncClient, apis: list[Supervised], tally: Tally) -> None:
        self.tally = tally
        self.http = http
        self.apis = apis

    async def new_user(self, name: str) -> User:
        user_id = (await self.call(ADMIN_TOKEN, "POST", "/v1/users", {"name": name}))["id"]
        issued = await self.call(ADMIN_TOKEN, "POST", f"/v1/users/{user_id}/tokens", {"name": name})
        return User(self, user_id, issued["token"])

    async def call(
        self,
        token: str,
        method: str,
        path: str,
        body: object = None,
        *,
        also: int | None = None,
        **params: Any,
    ) -> Any:
        """The answer's JSON. `also` is an error status that the caller expects, and gives None."""
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid4())}
        while not (answer := await self._try(method, path, body, headers, params)):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        if answer.status_code == also:
            return None
        if not answer.is_success:
            raise RuntimeError(f"{method} {path} answered {answer.status_code}: {answer.text}")
        return answer.json() if answer.content else None

    async def _try(
        self, method: str, path: str, body: object, headers: dict[str, str], params: dict[str, Any]
    ) -> httpx.Response | None:
        if not (urls := [api.url for api in self.apis if api.url]):
            return None
        tally, began = self.tally, time.monotonic()
        tally.counts["requests"] += 1
        try:
            answer = await self.http.request(
                method, random.choice(urls) + path, json=body, headers=headers, params=params
            )
        except httpx.TimeoutException:
            tally.violations.append(f"{method} {path} hung for {HUNG_SECONDS} s")
            return None
        except httpx.TransportError:
            tally.counts["lost their connection"] += 1
            return None
        finally:
            if "wait_seconds" not in params:
                tally.slowest_seconds = max(tally.slowest_seconds, time.monotonic() - began)
        if answer.status_code < 500:
            return answer
        tally.counts[f"answered {answer.status_code}"] += 1
        if answer.status_code != 503 or "Retry-After" not in answer.headers:
            tally.violations.append(f"{method} {path} answered {answer.status_code}")
        return None
