import os
import uuid
from contextlib import AsyncExitStack

import asyncpg
import pytest

from app.config import Config
from app.db.database import Database
from app.db.embedded.cluster import running_cluster, socket_url
from app.db.migrate import migrate
from tests.support.api import Service
from tests.support.endpoints import Endpoints
from tests.support.process import BanzProcess

# The developer's own settings must not reach the tests, but their downloads may be shared.
for name in list(os.environ):
    if name.startswith("BANZ_") and not name.startswith(("BANZ_TEST_", "BANZ_CACHE", "BANZ_CONDA")):
        del os.environ[name]


async def run_sql(url, statement):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


@pytest.fixture(scope="session")
async def cluster(tmp_path_factory):
    """One real cluster, with a migrated database for each test to copy."""
    async with running_cluster(Config(data_dir=tmp_path_factory.mktemp("cluster"))) as cluster:
        await run_sql(cluster.url, "ALTER SYSTEM SET fsync = off")
        await run_sql(cluster.url, "SELECT pg_reload_conf()")
        await run_sql(cluster.url, "CREATE DATABASE migrated")
        async with Database(socket_url(cluster.socket_dir, "migrated")) as db:
            await migrate(db)
        yield cluster


@pytest.fixture
async def new_database(cluster):
    """Call it for the URL of a new database; `template="template0"` gives an empty one."""
    names = []

    async def create(template="migrated"):
        names.append(f"test_{uuid.uuid4().hex}")
        await run_sql(
            cluster.url, f"CREATE DATABASE {names[-1]} TEMPLATE {template} STRATEGY FILE_COPY"
        )
        return socket_url(cluster.socket_dir, names[-1])

    yield create
    for name in names:
        await run_sql(cluster.url, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
async def database_url(new_database):
    return await new_database()


@pytest.fixture
def endpoints():
    return Endpoints()


@pytest.fixture
async def start(database_url, tmp_path, endpoints):
    """Start the service in this process. A second call restarts it on the same stores."""
    async with AsyncExitStack() as stack:

        async def start(**settings):
            await stack.aclose()
            defaults = {"database_url": database_url, "data_dir": tmp_path / "data"}
            config = Config(**defaults | settings)
            return await stack.enter_async_context(Service.running(config, endpoints.transport))

        yield start


@pytest.fixture
async def service(start):
    """With no embedding model, so recall is literal."""
    return await start(embedding_model="none")


@pytest.fixture
async def semantic(start):
    """With the default model, loaded."""
    service = await start()
    await service.indexed()
    return service


@pytest.fixture
async def ann(service):
    return await service.user("ann")


@pytest.fixture
def banz(tmp_path):
    """Real `banz` processes with their own folders. Those still running are stopped."""
    with BanzProcess.launcher(tmp_path) as launch:
        yield launch
