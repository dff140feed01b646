import json

import httpx

from app.inference.chat import ChatClient

KEY = "the-api-key"


class ChatService:
    """A chat endpoint that gives every request the same answer, or the result of a function."""

    def __init__(self, answer, finish_reason="stop", **options):
        self.answer = answer
        self.finish_reason = finish_reason
        self.requests = []
        transport = httpx.MockTransport(self._respond)
        self.client = ChatClient("http://chat.test/v1", "tiny", KEY, transport=transport, **options)

    @property
    def bodies(self):
        return [json.loads(request.content) for request in self.requests]

    def _respond(self, request):
        self.requests.append(request)
        answer = self.answer
        if callable(answer):
            answer = answer(self.bodies[-1]["messages"][-1]["content"])
        if isinstance(answer, httpx.Response):
            return answer
        content = json.dumps(answer) if isinstance(answer, dict) else answer
        choice = {"message": {"content": content}, "finish_reason": self.finish_reason}
        return httpx.Response(200, content=json.dumps({"choices": [choice]}))
