"""Real PgBouncer and real TLS."""

import asyncio
import os
import re
import subprocess
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from app.config import Config
from app.errors import StartupError
from app.server.backup import restore, save
from app.server.lifecycle import open_runtime
from app.server.stores import connected
from testkit.loopback import free_port
from tests.operations.programs import program
from tests.support.api import eventually
from tests.support.endpoints import CHAT, EMBEDDINGS

PGBOUNCER = """
[databases]
* = host={socket_dir} user=banz
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 5
server_round_robin = 1
"""


@pytest.fixture
async def pooled(cluster, tmp_path):
    """Turns a database's URL into one through PgBouncer in transaction mode."""
    port, settings = free_port(), tmp_path / "pgbouncer.ini"
    settings.write_text(PGBOUNCER.format(socket_dir=cluster.socket_dir, port=port))
    as_user = ["--user", "nobody"] if os.geteuid() == 0 else []
    bouncer = await asyncio.create_subprocess_exec(program("pgbouncer"), "-q", *as_user, settings)
    base = f"postgresql://banz@127.0.0.1:{port}/"

    async def listening():
        assert bouncer.returncode is None
        with suppress(StartupError):
            async with connected(base + "postgres", "test"):
                return True

    try:
        await eventually(listening)
        yield lambda url: base + urlsplit(url).path.lstrip("/")
    finally:
        bouncer.kill()
        await bouncer.wait()


@pytest.mark.processes
async def test_the_whole_service_works_through_pgbouncer(
    pooled, start, new_database, endpoints, tmp_path
):
    url = pooled(await new_database("template0"))
    service = await start(database_url=url, **EMBEDDINGS, **CHAT)
    assert service.runtime.db.behind_pooler
    endpoints.chat.reply = lambda _: {
        "facts": ["I drink oolong tea every morning"],
        "relation": "new",
        "repeats": False,
    }

    async def use(name):
        user = await service.user(name)
        await user.import_entries([f"Locker {n} is taken" for n in range(30)])
        for n in range(5):
            memory = await user.save(f"The printer code of {name} is {n}")
            assert memory["text"] in await user.recalled(memory["text"])
            await user.act("forget", memory)
        assert (await user.learn("I drink oolong tea every morning"))["created"] == 1
        assert (await user.get("/v1/events"))["total"] > 40

    await asyncio.gather(*map(use, ["ann", "bo", "cy", "di", "ed", "flo"]))
    assert (await service.indexed())["total"] == 6 * 31
    listening = [await service.sql("SELECT pg_listening_channels()") for _ in range(10)]
    assert not any(listening)

    await save(service.runtime.config, tmp_path / "backup.zip")
    target = Config(database_url=pooled(await new_database("template0")))
    assert (await restore(target, tmp_path / "backup.zip", overwrite=False)).memories == 6 * 36


async def test_a_direct_connection_is_not_taken_for_a_pooler(service):
    assert service.runtime.db.behind_pooler is False


def certify(stem):
    command = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", stem.with_suffix(".key"), "-out", stem.with_suffix(".crt")]
    openssl = program("openssl")
    subprocess.run([openssl, *command.split(), *names, *files], check=True, capture_output=True)
    owner = stem.parent.stat()
    for made in files[1::2]:
        made.chmod(0o600)
        os.chown(made, owner.st_uid, owner.st_gid)
    return stem.with_suffix(".crt")


async def test_sslmode_urls(own_cluster, start, tmp_path):
    cluster, port = own_cluster, free_port()
    ours, another = certify(cluster.folder / "server"), certify(tmp_path / "another")
    async with connected(cluster.url, "test") as db:
        await db.fetch("ALTER ROLE banz PASSWORD 'p@ss/word'")
    await cluster.stop()
    rules = "local all all trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n"
    (cluster.folder / "pg_hba.conf").write_text(rules)
    cluster.settings |= {"listen_addresses": "127.0.0.1", "port": str(port), "ssl": "on"}
    cluster.url = cluster.url.replace("port=5432", f"port={port}")
    await cluster.start()

    def url(query, host="localhost", scheme="postgresql", password="p%40ss%2Fword"):
        return f"{scheme}://banz:{password}@{host}:{port}/postgres?{query}"

    for refused in (
        url("sslmode=disable"),
        url(f"sslmode=verify-full&sslrootcert={another}"),
        url(f"sslmode=verify-full&sslrootcert={ours}", host="127.0.0.1"),
        url("sslmode=sometimes"),
        url("sslmode=require", password="pass/word"),
    ):
        with pytest.raises(StartupError, match="BANZ_DATABASE_URL") as raised:
            await start(database_url=refused, embedding_model="none")
        assert not re.search(r"\b(pass|ss|word)\b", str(raised.value))

    for accepted in (
        url("sslmode=require", scheme="postgres"),
        url(f"sslmode=verify-ca&sslrootcert={ours}", host="127.0.0.1"),
        url(f"sslmode=verify-full&sslrootcert={ours}", scheme="postgresql+asyncpg"),
    ):
        service = await start(database_url=accepted, embedding_model="none")
        await service.admin.save(f"Saved over TLS, {len(accepted)}")
        ((encrypted,),) = await service.sql(
            "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
        )
        assert encrypted
    assert len(await service.admin.texts()) == 3


@pytest.mark.parametrize(
    ("query", "pooler"),
    [
        ("channel_binding=require&connect_timeout=15&keepalives=1&ssl=false", False),
        ("pgbouncer=true&connection_limit=1&schema=public&supa=base-pooler.x", True),
    ],
)
async def test_parameters_meant_for_other_clients_do_no_harm(database_url, query, pooler):
    async with connected(f"{database_url}&{query}&work_mem=7MB", "test") as db:
        assert (await db.fetch("SHOW work_mem"))[0][0] == "7MB"
        assert db.behind_pooler is pooler


@pytest.mark.parametrize("through_pooler", [False, True])
async def test_a_second_replica_with_its_own_index_is_refused(
    start, database_url, tmp_path, through_pooler, pooled
):
    url = pooled(database_url) if through_pooler else database_url
    first = await start(database_url=url, **EMBEDDINGS)
    second = first.runtime.config.model_copy(update={"data_dir": tmp_path / "second"})
    with pytest.raises(StartupError, match="BANZ_QDRANT_URL"):
        async with open_runtime(second):
            pass
    await first.indexed()
    await (await start(database_url=url, data_dir=second.data_dir, **EMBEDDINGS)).indexed()
