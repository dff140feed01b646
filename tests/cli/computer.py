"""One real server for many tests, and a fresh user on a fresh computer for each."""

import json
import shlex
import socket
import time
from pathlib import Path
from uuid import uuid4

import httpx
import pytest
from click.testing import CliRunner

from app.cli.main import main
from app.credentials import Login, read_login, write_login
from app.device.agents import AGENTS
from app.device.client import Client
from tests.support.process import BanzProcess

ADMIN_TOKEN = "admin-token-for-the-command-line"


class Computer:
    """Runs `banz` in this process. A line is split as a shell would."""

    def __init__(self, url):
        self.url = url
        self.admin = Login(url, ADMIN_TOKEN)

    def run(self, line, *more, stdin=None, exits=0):
        result = CliRunner().invoke(
            main, [*shlex.split(line), *more], input=stdin, catch_exceptions=False
        )
        assert result.exit_code == exits, result.output
        return result

    def out(self, line, *more, **options):
        return self.run(line, *more, **options).stdout

    def json(self, line, *more, **options):
        return json.loads(self.out(line, *more, "--json", **options))

    def fails(self, line, *more, exits, **options):
        return self.run(line, *more, exits=exits, **options).stderr

    def add(self, text, *more):
        return self.json("memory add --text", text, *more)["id"]

    def texts(self, *more):
        return sorted(memory["text"] for memory in self.json("memory list", *more)["items"])

    def new_user(self, is_admin=False):
        with Client(self.admin) as client:
            user = client.post("/v1/users", name=f"user-{uuid4().hex[:8]}", is_admin=is_admin)
            token = client.post(f"/v1/users/{user['id']}/tokens", name="test")["token"]
        return user["name"], Login(self.url, token, user_id=user["id"])

    def point_at(self, url):
        """As when the server has moved."""
        login = read_login()
        write_login(Login(url, login.token, user_id=login.user_id))

    def learned(self):
        for _ in range(3_000):
            if not self.json("memory status")["turns_waiting"]:
                return
            time.sleep(0.05)
        raise AssertionError(self.out("memory jobs"))


@pytest.fixture(scope="session")
def server_url(tmp_path_factory):
    with BanzProcess.launcher(tmp_path_factory.mktemp("server")) as launch:
        yield launch.serve(BANZ_ADMIN_TOKEN=ADMIN_TOKEN).url


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Nothing of the developer's own is read or written."""
    for agent in AGENTS.values():
        for name in filter(None, [agent.folder_variable[0], agent.project_variable]):
            monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("BANZ_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(server_url, home):
    computer = Computer(server_url)
    computer.name, computer.login = computer.new_user()
    write_login(computer.login)
    return computer


@pytest.fixture
def nowhere():
    """An address that refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def silent():
    """An address that takes connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture
def sent(monkeypatch):
    """Every request that leaves this computer."""
    requests, send = [], httpx.Client.send

    def spy(client, request, **options):
        requests.append(request)
        return send(client, request, **options)

    monkeypatch.setattr(httpx.Client, "send", spy)
    return requests


def wire_text(requests):
    """All that they carried, decoded."""
    bodies = [json.loads(r.content) for r in requests if r.content]
    return json.dumps([bodies, [dict(r.url.params) for r in requests]], ensure_ascii=False)


def disk_text(folder: Path):
    return "".join(path.read_text() for path in folder.rglob("*") if path.is_file())
