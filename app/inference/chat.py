"""JSON answers from a model at an OpenAI-compatible chat endpoint."""

import asyncio
import json
import re
from collections.abc import Mapping
from typing import Any

import httpx

from app.inference.endpoint import Endpoint
from app.inference.errors import BadModelAnswer, ModelUnavailable
from app.text.normalize import clean

_MAX_ANSWER_CHARS = 200_000
_MAX_OBJECT_STARTS = 200
_OBJECT_START = re.compile(r'\{\s*"')
_THINKING_END = re.compile(r"</think(?:ing)?>")
# Not strict: models put raw line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False)


class ChatClient:
    def __init__(
        self,
        url: str,
        model: str,
        api_key: str | None = None,
        extra_body: Mapping[str, Any] | None = None,
        timeout_seconds: float = 120,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        """`extra_body` overrides fields of every request, and a null in it removes one."""
        self.model = model
        self._extra_body = dict(extra_body or {})
        self._timeout_seconds = timeout_seconds
        self._endpoint = Endpoint(url, api_key, timeout_seconds, transport)

    async def ask(self, system: str, user: str, *, key: str, max_tokens: int) -> dict[str, Any]:
        """One call, never retried here. Gives the answer's JSON object that has `key`."""
        body = {
            "model": self.model,
            "messages": [
                {"role": "system", "content": system},
                {"role": "user", "content": clean(user)},
            ],
            # Not every service takes `json_schema`, so the shape is given in the prompt.
            "response_format": {"type": "json_object"},
            "temperature": 0,
            "max_tokens": max_tokens,
            **self._extra_body,
        }
        sent = {name: value for name, value in body.items() if value is not None}
        try:
            # httpx times each read, and a busy service may send blank lines for minutes.
            async with asyncio.timeout(self._timeout_seconds):
                answer = await self._endpoint.post("chat/completions", sent, private=[user])
        except TimeoutError:
            late = "The chat model did not answer in time."
            raise ModelUnavailable(late, reason="model_unreachable") from None
        return _object_with(key, _content(answer))

    async def aclose(self) -> None:
        await self._endpoint.aclose()


def _content(answer: Any) -> str:
    try:
        choice = answer["choices"][0]
        content, finish_reason = choice["message"].get("content"), choice.get("finish_reason")
    except (LookupError, TypeError, AttributeError):
        raise BadModelAnswer("The chat endpoint's answer holds no message.") from None
    if finish_reason == "length":
        # A whole object in a cut-off answer may be only a draft.
        raise BadModelAnswer(
            "The chat model's answer was cut off: turn its thinking off, or raise max_tokens, "
            "in BANZ_LLM_EXTRA_BODY."
        )
    if isinstance(content, list):
        content = "".join(str(part.get("text", "")) for part in content if isinstance(part, dict))
    if not isinstance(content, str) or not content.strip():
        raise BadModelAnswer("The chat model's answer was empty.")
    return content[-_MAX_ANSWER_CHARS:].strip()


def _object_with(key: str, content: str) -> dict[str, Any]:
    """The last such object outside any thinking, whatever prose or fence surrounds it."""
    if not content.startswith("{") or not _decodes(content):
        content = _THINKING_END.split(content, maxsplit=1)[-1].partition("<think")[0]
    found: dict[str, Any] | None = None
    position = 0
    for _ in range(_MAX_OBJECT_STARTS):
        start = _OBJECT_START.search(content, position)
        if start is None:
            break
        try:
            candidate, position = _DECODER.raw_decode(content, start.start())
        except (ValueError, RecursionError):
            position = start.end()
        else:
            found = candidate if key in candidate else found
    if found is None:
        raise BadModelAnswer(f'The chat model\'s answer holds no JSON object with "{key}".')
    return found


def _decodes(content: str) -> bool:
    try:
        _DECODER.decode(content)
    except (ValueError, RecursionError):
        return False
    return True
