import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx
import pytest

from tests.support.api import ADMIN_TOKEN, User

EXAMPLE = Path(__file__).parents[2] / "examples" / "chat_loop.py"


@pytest.fixture
def model():
    """A chat endpoint that keeps the messages it is shown."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.shown.append(request["messages"])
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"choices": [{"message": {"content": "Noted."}}]}')

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.shown = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def chat(model, url, lines):
    variables = {"BANZ_URL": url, "BANZ_TOKEN": ADMIN_TOKEN, "CHAT_MODEL": "any"}
    variables["CHAT_URL"] = f"http://127.0.0.1:{model.server_port}/v1"
    return subprocess.run(
        [sys.executable, EXAMPLE],
        input=lines,
        env=os.environ | variables,
        capture_output=True,
        text=True,
        check=True,
    )


async def test_what_one_chat_was_told_reaches_the_next(banz, model):
    server = banz.serve(BANZ_ADMIN_TOKEN=ADMIN_TOKEN)
    assert chat(model, server.url, "Remember that I am allergic to peanuts.\n").stdout == "Noted.\n"
    async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
        owner = User(http, ADMIN_TOKEN)
        (job,) = (await owner.get("/v1/jobs"))["items"]
        assert (await owner.job(job["id"]))["outcomes"]["created"] == 1

    chat(model, server.url, "Are peanuts fine for me?\n\nThanks\n")
    _, (asked,), later = model.shown
    assert "allergic to peanuts" in asked["content"]
    assert [m["content"] for m in later] == ["Are peanuts fine for me?", "Noted.", "Thanks"]

    server.stop()
    alone = chat(model, server.url, "Hello\n")
    assert (alone.stdout, "no memory" in alone.stderr) == ("Noted.\n", True)
