"""`banz serve` as a real process with its own cluster."""

import json
import socket
import stat

import httpx
import psutil
import pytest

from app.config import Config
from app.db.database import Database
from app.db.embedded import binaries
from app.db.embedded.cluster import running_cluster


def client_of(banz):
    login = json.loads((banz.folder / "config" / "credentials.json").read_text())
    headers = {"Authorization": f"Bearer {login['token']}"}
    return httpx.Client(base_url=login["url"], headers=headers, trust_env=False, timeout=60)


def running(processes):
    return [p for p in processes if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]


def test_it_keeps_what_it_acknowledged_through_a_kill_and_stops_cleanly(banz):
    modes = {folder: folder.stat().st_mode for folder in (banz.folder, banz.folder.parent)}
    first = banz.serve()
    with client_of(banz) as client:
        client.post("/v1/memories", json={"text": "Survives"}).raise_for_status()
    children = psutil.Process(first.process.pid).children(recursive=True)
    first.kill()

    second = banz.serve()
    with client_of(banz) as client:
        assert client.get("/v1/memories").json()["items"][0]["text"] == "Survives"
        owner = client.get("/v1/me").json()
        assert client.get(f"/v1/users/{owner['id']}/tokens").json()["total"] == 1
    children += psutil.Process(second.process.pid).children(recursive=True)
    assert second.stop() == 0
    assert running(children) == []
    assert modes == {folder: folder.stat().st_mode for folder in modes}
    assert stat.S_IMODE((banz.folder / "config" / "credentials.json").stat().st_mode) == 0o600


def test_the_admin_token_reaches_the_cli_and_a_second_server_is_told_why_it_cannot_start(banz):
    server = banz.serve(BANZ_ADMIN_TOKEN="chosen-by-the-operator")
    with client_of(banz) as client:
        assert client.headers["Authorization"] == "Bearer chosen-by-the-operator"
        assert client.get("/v1/me").json()["is_admin"]
    assert "chosen-by-the-operator" not in server.output
    second = banz.run("serve")
    assert (second.returncode, "in use by another banz" in second.stderr) == (1, True)


def test_a_port_in_use(banz):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = banz.run("serve", "--port", str(port))
    assert (refused.returncode, f"Port {port} is in use" in refused.stderr) == (1, True)


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({"BANZ_PORT": "eighty"}, "BANZ_PORT"),
        ({"BANZ_LLM_URL": "http://127.0.0.1:9"}, "needs BANZ_LLM_MODEL"),
        ({"BANZ_DATABASE_URL": "postgresql://u:hunter2@127.0.0.1:9/x"}, "BANZ_DATABASE_URL"),
    ],
)
def test_a_bad_setting_is_named(banz, variables, said):
    refused = banz.run("serve", **variables)
    assert (refused.returncode, said in refused.stderr) == (1, True)
    assert "Traceback" not in refused.stderr
    assert "hunter2" not in refused.stderr


@pytest.mark.processes
async def test_without_postgres_installed_it_is_fetched(tmp_path, monkeypatch):
    monkeypatch.setattr(binaries, "installed_folders", lambda: iter(()))
    config = Config(data_dir=tmp_path)
    async with running_cluster(config) as cluster, Database(cluster.url) as db:
        assert cluster.programs.is_relative_to(config.cache_dir)
        version = (await db.fetch("SHOW server_version"))[0][0]
    assert version.startswith(f"{binaries.FETCHED_MAJOR}.")
