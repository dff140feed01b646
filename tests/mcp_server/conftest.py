import asyncio
import os
from contextlib import asynccontextmanager

import httpx2
import pytest
import uvicorn
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.support.api import eventually
from tests.support.process import BANZ


@pytest.fixture
async def url(service):
    """The test's service on a port of its own."""
    config = uvicorn.Config(service.app, port=0, lifespan="off", log_config=None, ws="none")
    server = uvicorn.Server(config)
    serving = asyncio.ensure_future(server._serve())

    async def started():
        return server.started

    await eventually(started)
    yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    server.should_exit = True
    await serving


@pytest.fixture
def over_http(url):
    @asynccontextmanager
    async def connect(token, mode="auto", **headers):
        headers["Authorization"] = f"Bearer {token}"
        async with (
            httpx2.AsyncClient(headers=headers, trust_env=False, timeout=120) as http,
            Client(streamable_http_client(f"{url}/mcp", http_client=http), mode=mode) as client,
        ):
            yield client

    return connect


@pytest.fixture
def over_stdio(url, tmp_path, monkeypatch):
    """`banz mcp` shares its settings and notes with the test."""
    monkeypatch.setenv("BANZ_CONFIG_DIR", str(tmp_path / "config"))

    def connect(token, mode="auto", **variables):
        environment = os.environ | {"BANZ_URL": url, "BANZ_TOKEN": token} | variables
        command = StdioServerParameters(command=BANZ, args=["mcp"], env=environment, cwd=tmp_path)
        return Client(command, mode=mode)

    return connect


@pytest.fixture(params=["over_http", "over_stdio"])
def connect(request, url):
    return request.getfixturevalue(request.param)
