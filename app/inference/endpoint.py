"""Calling an OpenAI-compatible endpoint, and saying why a call failed."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from app.inference.errors import BadModelAnswer, InputRefused, ModelRefused, ModelUnavailable
from app.text.loopback import is_loopback

_REMEDIES = {
    401: ("model_key_refused", "check the API key"),
    402: ("model_no_credit", "the account has no credit"),
    403: ("model_key_refused", "check the API key's permissions"),
    404: ("model_not_found", "check the URL and the model's name"),
}
_QUOTED_CHARS = 300
# A Chinese character is a word by itself.
_WORD = re.compile(r"[A-Za-z0-9_]+|[^\W\x00-\x7f]")
# Words that give nothing away, and without which a complaint cannot be read.
_PLAIN_WORDS = """
a an and api argument at be by can context does for in input instead invalid is it key length
limit long maximum model must no not of only or parameter pass please request should size support
supported than the this to tokens too unknown unsupported use valid value with your
"""


class Endpoint:
    def __init__(
        self,
        url: str,
        api_key: str | None,
        timeout_seconds: float,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._url = httpx.URL(url)
        self._api_key = api_key or ""
        self._client = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else None,
            timeout=httpx.Timeout(timeout_seconds, connect=5),
            transport=transport,
            trust_env=not is_loopback(url),
        )

    async def post(self, path: str, body: dict[str, Any], private: Iterable[str]) -> Any:
        """The answer's JSON. `private` is the users' text in the body, which no error quotes."""
        name = f"The {path} endpoint"
        # The base may end in a query, as Azure's does.
        url = self._url.copy_with(path=f"{self._url.path.rstrip('/')}/{path}")
        try:
            response = await self._client.post(url, json=body)
        except httpx.HTTPError as error:
            unreached = f"{name} cannot be reached ({type(error).__name__})."
            raise ModelUnavailable(unreached, reason="model_unreachable") from None
        status = response.status_code
        answered = f"{name} answered {status}"
        if status == 429:
            # DashScope words its per-minute throttle exactly as OpenAI words an empty account.
            raise ModelUnavailable(
                f"{answered}: a rate limit was reached, or the account's quota is used up.",
                _retry_after(response),
                reason="model_rate_limited",
            )
        if status == 408 or status >= 500:
            raise ModelUnavailable(f"{answered}.", _retry_after(response))
        if status in (400, 413, 422):
            hidden = [*private, self._api_key, self._url.password, *self._url.params.values()]
            cause = _without_words_of(hidden, _complaint(response))
            raise InputRefused(f"{answered}: {cause or 'it does not take this request.'}")
        if not response.is_success:
            reason, remedy = _REMEDIES.get(status, ("model_not_found", "check the URL"))
            raise ModelRefused(f"{answered}: {remedy}.", reason=reason)
        try:
            return response.json()
        except (ValueError, RecursionError):
            raise BadModelAnswer(f"{name} did not answer with JSON.") from None

    async def aclose(self) -> None:
        await self._client.aclose()


def _complaint(response: httpx.Response) -> str:
    """The message in an error's JSON, however the service nests it."""
    try:
        found = response.json()
    except (ValueError, RecursionError):
        return ""
    while found and isinstance(found, list | dict):
        if isinstance(found, list):
            found = found[0]
        else:
            found = next(filter(None, map(found.get, ("message", "error", "detail", "msg"))), None)
    if not isinstance(found, str):
        return ""
    return "".join(filter(str.isprintable, " ".join(found[:_QUOTED_CHARS].split())))


def _without_words_of(hidden: list[str], message: str) -> str:
    """Word by word, since services echo keys and input cut short, starred out or escaped."""
    sent = " ".join([*hidden, json.dumps(hidden)]).casefold()
    plain = _PLAIN_WORDS.split()

    def shown(match: re.Match[str]) -> str:
        word = match[0].casefold()
        return "…" if word in sent and word not in plain else match[0]

    return re.sub(r"…[\W_]*…", "…", _WORD.sub(shown, message))


def _retry_after(response: httpx.Response) -> float | None:
    value = response.headers.get("Retry-After", "")
    if value.isdecimal():
        return float(value)
    try:
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None
