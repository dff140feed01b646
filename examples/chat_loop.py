"""A chat with memory: recall before each answer, hand over the turn after it.

BANZ_URL and BANZ_TOKEN name the memory. CHAT_URL, CHAT_MODEL and CHAT_API_KEY name any
OpenAI-compatible endpoint. Each line of input is a message.
"""

import os
import sys
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

import httpx


def post(url: str, token: str, body: dict[str, Any], seconds: float) -> Any:
    headers = {"Authorization": f"Bearer {token}"}
    through_proxy = httpx.URL(url).host not in ("127.0.0.1", "localhost", "::1")
    answer = httpx.post(url, json=body, headers=headers, timeout=seconds, trust_env=through_proxy)
    return answer.raise_for_status().json()


def ask_memory(path: str, **body: Any) -> Any:
    """The chat goes on without memory when that is away."""
    url = os.environ.get("BANZ_URL", "http://127.0.0.1:8765")
    try:
        return post(url + path, os.environ["BANZ_TOKEN"], body, seconds=10)
    except httpx.HTTPError as error:
        print(f"(no memory: {error})", file=sys.stderr)
        return {}


def ask_model(messages: list[dict[str, str]]) -> str:
    url, key = f"{os.environ['CHAT_URL']}/chat/completions", os.environ.get("CHAT_API_KEY", "none")
    answer = post(url, key, {"model": os.environ["CHAT_MODEL"], "messages": messages}, seconds=120)
    return str(answer["choices"][0]["message"]["content"])


def main() -> None:
    session_id = str(uuid4())
    history: list[dict[str, str]] = []
    for number, said in enumerate(filter(None, map(str.strip, sys.stdin))):
        # The block is empty when nothing is relevant. It stays out of the history and the turn.
        block = ask_memory("/v1/recall", query=said).get("prompt", "")
        reply = ask_model([*history, {"role": "user", "content": f"{block}\n\n{said}".strip()}])
        print(reply, flush=True)

        turn = [{"role": "user", "content": said}, {"role": "assistant", "content": reply}]
        history += turn
        ask_memory(
            "/v1/turns",
            session_id=session_id,
            turn_id=str(number),
            messages=[{"role": message["role"], "text": message["content"]} for message in turn],
            # With this computer's offset, from which "tomorrow" is worked out.
            ended_at=datetime.now(UTC).astimezone().isoformat(),
        )


if __name__ == "__main__":
    main()
