import json
import os
import socket
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from uuid import uuid4

import pytest
from banz_client import Banz
from banz_client.api.learning import list_jobs, list_sessions, list_turns

# Neither framework may report to its maker.
os.environ |= {"OPENAI_AGENTS_DISABLE_TRACING": "1", "LANGSMITH_TRACING": "false"}


@contextmanager
def serving(answer):
    """`answer(request, body)` writes each response. Gives the URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with suppress(ConnectionError):
                answer(self, body)

        do_GET = do_DELETE = do_POST

        def reply(self, status, content, media_type="application/json", **headers):
            self.send_response(status)
            for name, value in (headers | {"Content-Type": media_type}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture
def model(monkeypatch):
    """A chat endpoint that keeps what it is shown, and calls a tool once if it is offered one."""
    model = SimpleNamespace(shown=[], reply="Noted.")

    def answer(request, body):
        asked = json.loads(body)
        model.shown.append(asked["messages"])
        message, reason = {"role": "assistant", "content": model.reply}, "stop"
        if asked.get("tools") and asked["messages"][-1]["role"] != "tool":
            function = {"name": asked["tools"][0]["function"]["name"], "arguments": "{}"}
            call = {"index": 0, "id": uuid4().hex, "type": "function", "function": function}
            message, reason = {"role": "assistant", "tool_calls": [call]}, "tool_calls"
        choice = {"index": 0, "message": message, "delta": message, "finish_reason": reason}
        whole = json.dumps({"id": uuid4().hex, "created": 1, "model": "any", "choices": [choice]})
        if asked.get("stream"):
            request.reply(200, f"data: {whole}\n\ndata: [DONE]\n\n", "text/event-stream")
        else:
            request.reply(200, whole)

    with serving(answer) as url:
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        monkeypatch.setenv("OPENAI_API_BASE", url)
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        yield model


@pytest.fixture
def banz():
    def fail(error):
        raise AssertionError(error)

    with Banz(turn_timeout=60, on_error=fail) as banz:
        yield banz


@pytest.fixture
def memory(banz):
    return banz.user(f"顾客-{uuid4()}")


@pytest.fixture
def known(memory):
    """With a standing rule, and a fact that was said but is no memory."""
    memory.save("Answer in French", pinned=True)
    memory.hand_over("Where is the ferry ticket?", "The ferry ticket is in locker 12.")
    learned(memory)
    eventually(lambda: memory.recall("ferry ticket locker").excerpts)
    return memory


@pytest.fixture
def absent():
    """A user of a server that refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with Banz(f"http://127.0.0.1:{held.getsockname()[1]}") as banz:
            yield banz.user("anyone")


def eventually(look):
    for _ in range(2_000):
        if answer := look():
            return answer
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def learned(memory):
    eventually(lambda: all(j.status == "succeeded" for j in memory.call(list_jobs.asyncio).items))


def turns(memory, session_id):
    if session_id not in [session.id for session in memory.call(list_sessions.asyncio).items]:
        return []
    stored = memory.call(list_turns.asyncio, session_id=session_id).items
    return [[message.text for message in turn.messages] for turn in stored]
