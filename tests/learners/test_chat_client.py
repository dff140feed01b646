import asyncio

import httpx
import pytest

from app.inference.chat import ChatClient
from app.inference.errors import BadModelAnswer, ModelRefused, ModelUnavailable
from tests.learners.chat_service import KEY, ChatService

ANSWER = '{"facts": ["final"]}'
DRAFT = '{"facts": ["draft"]}'


async def ask(client):
    return await client.ask("Answer in JSON.", "my private words", key="facts", max_tokens=50)


async def test_the_request_is_bounded_and_portable():
    service = ChatService(ANSWER, extra_body={"enable_thinking": False, "temperature": None})
    await ask(service.client)
    (request,), (body,) = service.requests, service.bodies
    assert request.url == "http://chat.test/v1/chat/completions"
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    del body["messages"]
    assert body == {
        "model": "tiny",
        "response_format": {"type": "json_object"},
        "max_tokens": 50,
        "enable_thinking": False,
    }


@pytest.mark.parametrize(
    "content",
    [
        ANSWER,
        f"```json\n{ANSWER}\n```",
        f'Sure! Using {{braces}} and {{"other": 1}}:\n{ANSWER}\nAnything else?',
        f"<think>Perhaps {DRAFT}</think>\n{ANSWER}",
        f"{DRAFT} is my draft.</think>{ANSWER}",
        [{"type": "text", "text": ANSWER}],
    ],
)
async def test_the_object_is_found_in_whatever_surrounds_it(content):
    assert await ask(ChatService(content).client) == {"facts": ["final"]}


@pytest.mark.parametrize(
    ("answer", "finish_reason"),
    [
        ("", "stop"),
        (None, "content_filter"),
        ("my private words", "stop"),
        ('{"facts": [{"text": "one"}, {"te', "stop"),
        (f"<think>Perhaps {DRAFT}", "stop"),
        (f"Perhaps {DRAFT} or", "length"),
        ('{"facts": ' + "[" * 5000, "stop"),
        (httpx.Response(200, json={"choices": []}), None),
        (httpx.Response(200, json=[1]), None),
        (httpx.Response(200, text="<html>"), None),
    ],
)
async def test_an_unusable_answer_fails_after_one_call(answer, finish_reason):
    service = ChatService(answer, finish_reason)
    with pytest.raises(BadModelAnswer) as raised:
        await ask(service.client)
    assert len(service.requests) == 1
    assert "private" not in str(raised.value)


@pytest.mark.parametrize(
    ("status", "error"), [(400, ModelRefused), (401, ModelRefused), (503, ModelUnavailable)]
)
async def test_an_error_names_its_cause_and_quotes_nothing(status, error, caplog):
    caplog.set_level("DEBUG")
    service = ChatService(httpx.Response(status, text=f"Bad: {KEY}, my private words"))
    with pytest.raises(error, match=str(status)) as raised:
        await ask(service.client)
    shown = str(raised.value) + caplog.text
    assert KEY not in shown
    assert "private" not in shown


async def test_a_service_that_never_answers_is_unavailable():
    async def hang(request):
        await asyncio.Event().wait()

    client = ChatClient("http://chat.test/v1", "tiny", None, None, 0.01, httpx.MockTransport(hang))
    with pytest.raises(ModelUnavailable):
        await ask(client)
