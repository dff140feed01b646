"""Today's SDKs, and the oldest release's clients, against a live server.

`make sdk-check` builds them and runs this.
"""

import os
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import httpx
import pytest

from tests.support.process import BanzProcess

HERE = Path(__file__).parent
RELEASE = HERE / "build/release"
APPLICATION_PYTHON = HERE / "build/application/bin/python"
GENERATOR_PYTHON = HERE / "python/.venv/bin/python"
ADMIN_TOKEN = "token-for-the-sdk-drivers"


def generated_python(checkout, script):
    """What `make sdk` leaves there. `-P` keeps today's package, beside the script, off the path."""
    return ["env", f"PYTHONPATH={checkout}/sdk/python/generated", GENERATOR_PYTHON, "-P", script]


TOURS = {
    "python, installed": [APPLICATION_PYTHON, "-P", HERE / "python/drive.py"],
    "python, generated": generated_python(HERE.parent, HERE / "python/drive.py"),
    "python, released": generated_python(RELEASE, RELEASE / "sdk/python/drive.py"),
    "python, a released program": [APPLICATION_PYTHON, RELEASE / "sdk/python/drive.py"],
    "typescript": ["node", HERE / "typescript/build/drive.js"],
    "typescript, released": ["node", RELEASE / "sdk/typescript/build/drive.js"],
}


@pytest.fixture(scope="module")
def admin(tmp_path_factory):
    # The developer's own database must not get the drivers' memories.
    for name in list(os.environ):
        if name.startswith("BANZ_") and not name.startswith(("BANZ_CACHE", "BANZ_CONDA")):
            del os.environ[name]
    with BanzProcess.launcher(tmp_path_factory.mktemp("server")) as banz:
        url = banz.serve(BANZ_ADMIN_TOKEN=ADMIN_TOKEN).url
        with client_of(url, ADMIN_TOKEN) as client:
            yield client


@pytest.fixture
def user_token(admin):
    user = admin.post("/v1/users", json={"name": uuid4().hex}).json()
    return admin.post(f"/v1/users/{user['id']}/tokens", json={"name": "test"}).json()["token"]


@pytest.fixture
def application_token(admin):
    new = {"name": uuid4().hex, "service": {"end_users": True}}
    return admin.post("/v1/service-tokens", json=new).json()["token"]


def client_of(url, token):
    headers = {"Authorization": f"Bearer {token}"}
    hooks = {"response": [httpx.Response.raise_for_status]}
    return httpx.Client(
        base_url=url, headers=headers, event_hooks=hooks, trust_env=False, timeout=120
    )


def run(command, cwd=None, **variables):
    variables = os.environ | {"no_proxy": "127.0.0.1"} | variables
    ran = subprocess.run(
        command, cwd=cwd, env=variables, capture_output=True, text=True, timeout=900
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture
def run_as(admin):
    url = str(admin.base_url).rstrip("/")
    return lambda token, *command, **options: run(
        command, BANZ_URL=url, BANZ_TOKEN=token, **options
    )


@pytest.mark.parametrize("tour", TOURS)
def test_the_sdk_drives_a_live_server(run_as, user_token, tour):
    events = run_as(user_token, *TOURS[tour])
    assert events.split() == ["memory.created", "memory.corrected", "memory.erased"]


def test_the_python_layer_and_its_adapters(run_as, application_token):
    pytest_there = APPLICATION_PYTHON.with_name("pytest")
    run_as(application_token, pytest_there, "-q", "--tb=short", cwd=HERE / "python/tests")


def test_the_typescript_layer_and_its_adapter(run_as, application_token):
    run_as(application_token, "npm", "test", cwd=HERE / "typescript/tests")


def test_the_released_sdk_reads_what_newer_features_store(admin, run_as):
    admin.post("/v1/service-tokens", json={"name": "shop", "service": {"end_users": True}})
    for memory in (
        {"text": "Answer in French", "pinned": True, "metadata": {"agent": "support"}},
        {"text": "The ferry runs all winter", "expires_at": "2020-01-01T00:00:00Z"},
    ):
        admin.post("/v1/memories", json=memory)
    parts = [{"type": "text", "text": "When does the ferry leave?"}]
    messages = [{"role": "human", "content": parts}, {"role": "ai", "content": "At nine."}]
    admin.post("/v1/turns", json={"session_id": "s", "turn_id": "1", "messages": messages})
    read = run_as(ADMIN_TOKEN, *generated_python(RELEASE, HERE / "python/read_everything.py"))
    assert {"list_jobs", "list_tokens", "recall_memories", "export_memories"} <= set(read.split())


def test_the_released_command_line_passes_its_own_tests():
    """They run its code in their own process, and start the installed `banz` as their server."""
    # The first two would start today's command. The third compares the block that the release lays
    # out on this computer with the server's, byte for byte, and the server's is now shorter.
    left_out = "test_installing or nothing_heavy or the_block_is_the_servers_own"
    selection = ["tests/cli", "tests/device", "-k", f"not ({left_out})"]
    run([sys.executable, "-m", "pytest", "-q", "--tb=short", *selection], RELEASE)
