"""What the clients of OpenAI-compatible endpoints share."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from app.inference.errors import BadModelAnswer, InputRefused, ModelRefused, ModelUnavailable
from app.text.loopback import is_loopback

_REMEDIES = {
    401: "check the API key",
    402: "the account has no credit",
    403: "check the API key's permissions",
    404: "check the URL and the model's name",
}


def endpoint_client(
    url: str,
    api_key: str | None,
    timeout_seconds: float,
    transport: httpx.AsyncBaseTransport | None = None,
) -> httpx.AsyncClient:
    return httpx.AsyncClient(
        base_url=url,
        headers={"Authorization": f"Bearer {api_key}"} if api_key else None,
        timeout=httpx.Timeout(timeout_seconds, connect=5),
        transport=transport,
        trust_env=not is_loopback(url),
    )


async def post_json(client: httpx.AsyncClient, path: str, body: dict[str, Any]) -> Any:
    """The endpoint's answer. Errors never quote it, since it may echo the key or the input."""
    endpoint = f"The {path} endpoint"
    try:
        response = await client.post(path, json=body)
    except httpx.HTTPError as error:
        raise ModelUnavailable(f"{endpoint} cannot be reached ({type(error).__name__}).") from None
    status = response.status_code
    answered = f"{endpoint} answered {status}"
    if status == 429 and "insufficient_quota" in response.text:
        raise ModelRefused(f"{answered}: the account's quota is used up.")
    if status in (408, 429) or status >= 500:
        raise ModelUnavailable(f"{answered}.", _retry_after(response))
    if status in (400, 413, 422):
        raise InputRefused(f"{answered}: it does not take this request.")
    if not response.is_success:
        raise ModelRefused(f"{answered}: {_REMEDIES.get(status, 'check the URL')}.")
    try:
        return response.json()
    except (ValueError, RecursionError):
        raise BadModelAnswer(f"{endpoint} did not answer with JSON.") from None


def _retry_after(response: httpx.Response) -> float | None:
    value = response.headers.get("Retry-After", "")
    if value.isdecimal():
        return float(value)
    try:
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None
