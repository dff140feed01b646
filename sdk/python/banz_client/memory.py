"""The usual case: name a user, recall, hand over the turn.

Each method blocks, and has an async twin whose name starts with `a`.
"""

import inspect
import json
import logging
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self, TypedDict, Unpack
from uuid import UUID, uuid4

from . import models
from .api.accounts import delete_me
from .api.learning import submit_turn
from .api.memories import create_memory
from .api.recall import get_profile, recall_memories
from .api.transfer import export_memories
from .connection import Answer, BanzError, BanzUnavailable, Connection, Operation, blocking
from .types import UNSET

Metadata = Mapping[str, str | int | float | bool]

_QUERY_CHARS = 100_000

log = logging.getLogger("banz_client")


def _log_failure(error: BanzError) -> None:
    log.warning("Going on without memory: %s", error)


class Banz:
    """One for the whole application. It is safe to share among threads and tasks."""

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        turn_timeout: float = 3,
        timeout: float = 60,
        on_error: Callable[[BanzError], None] = _log_failure,
    ) -> None:
        """`turn_timeout` is the seconds that recalling, and handing over, may add to a turn.

        `on_error` hears of each failure that is not raised.
        """
        if not (token := (token or os.environ.get("BANZ_TOKEN", "")).strip()):
            raise ValueError("Pass a token, or set BANZ_TOKEN.")
        url = url or os.environ.get("BANZ_URL") or "http://127.0.0.1:8765"
        self.connection = Connection(url, token)
        self.turn_timeout, self.timeout, self.on_error = turn_timeout, timeout, on_error

    def user(
        self, user_id: str | int, *, agent: str | None = None, scope_id: UUID | None = None
    ) -> "UserMemory":
        """For a service token. A named `agent` recalls only what was said to that agent."""
        named = str(user_id) if isinstance(user_id, str | int | UUID) else ""
        # HTTP drops the spaces around a header, which would make two ids one.
        if not named or named != named.strip() or not named.isprintable():
            raise ValueError("A user's id is printable text, with no spaces around it.")
        return UserMemory(self, named, agent, scope_id)

    def me(self, *, agent: str | None = None, scope_id: UUID | None = None) -> "UserMemory":
        """For a person's own token."""
        return UserMemory(self, None, agent, scope_id)

    async def aclose(self) -> None:
        await self.connection.aclose()

    close = blocking(aclose)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class RecallOptions(TypedDict, total=False):
    tags: Sequence[str]
    since: datetime
    until: datetime
    max_chars: int
    min_score: float
    exclude_ids: Sequence[UUID]
    include_pinned: bool
    conversations: bool


@dataclass(frozen=True)
class Recalled:
    prompt: str = ""
    items: Sequence[models.RecalledMemory] = ()
    excerpts: Sequence[models.Excerpt] = ()
    available: bool = True
    """False when memory was away or too slow, as against having nothing to say."""


@dataclass(frozen=True)
class TurnContext:
    """What a model should be shown along with one message."""

    message: str
    profile: str = ""
    """For the system prompt: the same until a memory changes, so prompt caches keep hitting."""
    recalled: str = ""
    """To go beside the message. It repeats nothing of the profile."""


@dataclass(frozen=True)
class UserMemory:
    banz: Banz
    user_id: str | None
    agent: str | None
    scope_id: UUID | None

    async def arecall(
        self,
        message: str,
        *,
        session_id: str | None = None,
        metadata: Metadata | None = None,
        **options: Unpack[RecallOptions],
    ) -> Recalled:
        """What bears on the message. While memory is away it is empty."""
        with self._unless(BanzUnavailable):
            return await self._recall(
                message, self.banz.turn_timeout, session_id, metadata, options
            )
        return Recalled(available=False)

    async def acontext(self, message: str, *, session_id: str | None = None) -> TurnContext:
        """The profile and a recall, within one deadline. No failure of a request is raised."""
        deadline, profile = time.monotonic() + self.banz.turn_timeout, ""
        with self._unless(BanzError):
            stable = await self._call(
                get_profile.asyncio,
                self.banz.turn_timeout,
                scope_id=self.scope_id or UNSET,
                metadata=json.dumps(self._metadata()) if self.agent else UNSET,
            )
            profile = stable.prompt
            rest = RecallOptions(exclude_ids=[item.id for item in stable.items])
            found = await self._recall(message, deadline - time.monotonic(), session_id, None, rest)
            return TurnContext(message, profile, found.prompt)
        return TurnContext(message, profile)

    async def ahand_over(
        self,
        message: str,
        reply: str = "",
        *,
        session_id: str | None = None,
        turn_id: str | None = None,
        metadata: Metadata | None = None,
        ended_at: datetime | None = None,
        raises: bool = True,
    ) -> UUID | None:
        """Gives the job that learns from the turn: None while memory is away or learning is off.

        With `raises` off, a refusal goes to `on_error` too.
        """
        said = {"user": message, "assistant": reply}
        turn = _json(
            session_id=session_id or uuid4(),
            turn_id=turn_id or uuid4(),
            messages=[{"role": role, "text": text} for role, text in said.items() if text],
            ended_at=ended_at or datetime.now().astimezone(),
            scope_id=self.scope_id,
            metadata=self._metadata(metadata),
        )
        if turn["messages"]:
            with self._unless(BanzUnavailable if raises else BanzError):
                body = models.TurnCreate.from_dict(turn)
                accepted = await self._call(submit_turn.asyncio, self.banz.turn_timeout, body=body)
                return accepted.job_id
        return None

    async def asave(
        self,
        text: str,
        *,
        tags: Sequence[str] = (),
        pinned: bool = False,
        expires_at: datetime | None = None,
        metadata: Metadata | None = None,
    ) -> models.Memory:
        """Store a text word for word."""
        new = _json(
            text=text,
            tags=tags,
            pinned=pinned,
            expires_at=expires_at,
            scope_id=self.scope_id,
            metadata=self._metadata(metadata),
        )
        body = models.MemoryCreate.from_dict(new)
        return await self._call(create_memory.asyncio, self.banz.timeout, body=body)

    async def aexport(self) -> dict[str, Any]:
        """All that is held of the user, whichever agent heard it, as an export file's JSON."""
        file = await self._call(export_memories.asyncio, self.banz.timeout, everything=True)
        return file.to_dict()

    async def aerase(self) -> None:
        """Erase an end user for good, with all that any agent was told."""
        await self._call(delete_me.asyncio, self.banz.timeout)

    async def acall(self, operation: Operation[Answer], **arguments: Any) -> Answer:
        """Any generated operation's `asyncio` function, as this user and whatever the agent.

        It is retried only if it takes an idempotency key.
        """
        return await self._call(operation, self.banz.timeout, repeatable=False, **arguments)

    recall = blocking(arecall)
    context = blocking(acontext)
    hand_over = blocking(ahand_over)
    save = blocking(asave)
    export = blocking(aexport)
    erase = blocking(aerase)
    call = blocking(acall)

    async def _recall(
        self,
        message: str,
        seconds: float,
        session_id: str | None,
        metadata: Metadata | None,
        options: RecallOptions,
    ) -> Recalled:
        asked = _json(
            query=message[:_QUERY_CHARS],
            session_id=session_id,
            scope_id=self.scope_id,
            metadata=self._metadata(metadata),
            asked_at=datetime.now().astimezone(),
            timeout_ms=max(1, int(seconds * 1000)),
            **options,
        )
        body = models.RecallRequest.from_dict(asked)
        found = await self._call(recall_memories.asyncio, seconds, body=body)
        if found.status is models.RecallStatus.TIMED_OUT:
            raise BanzUnavailable("Recall passed its deadline.")
        return Recalled(found.prompt, found.items, found.excerpts)

    async def _call(
        self, operation: Operation[Answer], seconds: float, repeatable: bool = True, **given: Any
    ) -> Answer:
        if self.user_id is not None:
            given["banz_act_as"] = self.user_id.encode()
        if keyed := "idempotency_key" in inspect.signature(operation).parameters:
            given.setdefault("idempotency_key", str(uuid4()))
        retry = repeatable or keyed
        return await self.banz.connection.call(operation, seconds, retry=retry, **given)

    def _metadata(self, given: Metadata | None = None) -> Metadata | None:
        return {**(given or {}), **({"agent": self.agent} if self.agent else {})} or None

    @contextmanager
    def _unless(self, failure: type[BanzError]) -> Iterator[None]:
        try:
            yield
        except failure as error:
            self.banz.on_error(error)


def _json(**fields: Any) -> dict[str, Any]:
    """Without the fields that are None."""
    return {name: _plain(value) for name, value in fields.items() if value is not None}


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        # With this computer's offset unless it has its own: "tomorrow" is worked out from that.
        return (value if value.tzinfo else value.astimezone()).isoformat()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, str | UUID):
        # Half of an emoji, as a browser may send it, cannot be encoded.
        return str(value).encode(errors="replace").decode()
    return value
