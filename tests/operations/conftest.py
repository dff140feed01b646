import asyncio
from functools import partial

import httpx
import pytest

from app.config import Config
from app.db.embedded.cluster import running_cluster
from testkit.loopback import served
from testkit.models_double import ModelsDouble
from testkit.qdrant_double import QdrantDouble
from tests.support.api import ADMIN_TOKEN, User


@pytest.fixture
async def qdrant():
    double = QdrantDouble(api_key="qdrant-key-for-tests")
    async with served(double.app) as double.url:
        double.variables = {"BANZ_QDRANT_URL": double.url, "BANZ_QDRANT_API_KEY": double.api_key}
        double.settings = {"qdrant_url": double.url, "qdrant_api_key": double.api_key}
        yield double


@pytest.fixture
async def models():
    double = ModelsDouble()
    async with served(double.app) as double.url:
        yield double
        double.chat_answers.set()


@pytest.fixture
async def own_cluster(tmp_path):
    """One that a test may stop, freeze or set up differently."""
    (folder := tmp_path / "cluster").mkdir()
    async with running_cluster(Config(data_dir=folder)) as cluster:
        yield cluster


@pytest.fixture
def run(banz):
    """A `banz` command, off the event loop, on which the doubles must go on answering."""
    return partial(asyncio.to_thread, banz.run)


@pytest.fixture
async def owner_at(banz):
    """Gives the owner as a client of a real server."""
    banz.environment["BANZ_ADMIN_TOKEN"] = ADMIN_TOKEN
    clients = []

    def owner_at(server):
        clients.append(httpx.AsyncClient(base_url=server.url, timeout=120, trust_env=False))
        return User(clients[-1], ADMIN_TOKEN)

    yield owner_at
    for client in clients:
        await client.aclose()
