"""A real server on loopback, with folders of its own, and clients for it."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil

_ADMIN_TOKEN = "admin-token-for-benchmarks"
_BANZ = [str(Path(sys.executable).with_name("banz"))]


@dataclass
class Client:
    """Plain `http.client`, since a richer one would add its own millisecond to every figure."""

    port: int
    token: str
    _connection: HTTPConnection | None = field(default=None, init=False)
    _used_at: float = field(default=0.0, init=False)

    def call(self, method: str, path: str, body: object = None) -> Any:
        return json.loads(self.send(method, path, body))

    def send(self, method: str, path: str, body: object = None) -> bytes:
        if self._connection is None or time.monotonic() - self._used_at > 30:
            self._connection = HTTPConnection("127.0.0.1", self.port, timeout=3600)
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        content = None if body is None else json.dumps(body, ensure_ascii=False).encode()
        self._connection.request(method, path, content, headers)
        answer = self._connection.getresponse()
        content, self._used_at = answer.read(), time.monotonic()
        if answer.status >= 300:
            raise RuntimeError(f"{method} {path}: {answer.status} {content[:300]!r}")
        return content

    def recall(self, query: str, **fields: object) -> Any:
        return self.call("POST", "/v1/recall", {"query": query, **fields})

    def import_entries(self, entries: Sequence[Mapping[str, object]]) -> None:
        file = {"format": "banz-memory", "version": 1, "memories": entries}
        fingerprint = self.call("POST", "/v1/import/preview", file)["fingerprint"]
        self.call("POST", f"/v1/import?fingerprint={fingerprint}", file)


class Server:
    def __init__(self, port: int, pid: int) -> None:
        self.admin = Client(port, _ADMIN_TOKEN)
        self._process = psutil.Process(pid)

    def user(self, name: str) -> Client:
        """The same user again after a restart."""
        made = self.admin.call("POST", "/v1/users", {"name": name, "external_id": name})
        issued = self.admin.call("POST", f"/v1/users/{made['id']}/tokens", {"name": "benchmark"})
        return Client(self.admin.port, issued["token"])

    def is_indexed(self) -> bool:
        index = self.admin.call("GET", "/v1/index")
        if index["state"] == "failed":
            raise RuntimeError(index["error"])
        return index["state"] in ("ready", "not_configured")

    def wait_for_index(self) -> None:
        while not self.is_indexed():
            time.sleep(0.5)

    def resident_megabytes(self) -> float:
        """Of the server and its children, Postgres aside."""
        family = [self._process, *self._process.children(recursive=True)]
        return sum(one.memory_info().rss for one in family if "postgres" not in one.name()) / 1e6


def environment_for_banz(folder: Path) -> dict[str, str]:
    """Its own folders and port, and none of the developer's settings but their downloads."""
    kept = ("BANZ_CACHE", "BANZ_CONDA", "BANZ_POSTGRES")
    # The server chooses these itself, and the release must not inherit what this process chose.
    dropped = ("BANZ_", "CT2_", "OPENBLAS_")
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(dropped) or name.startswith(kept)
    } | {
        "BANZ_DATA_DIR": str(folder / "data"),
        "BANZ_CONFIG_DIR": str(folder / "config"),
        "BANZ_PORT": "0",
    }


@contextmanager
def live_server(folder: Path, command: Sequence[str] = _BANZ, **variables: str) -> Iterator[Server]:
    """With default settings but for `variables`."""
    environment = environment_for_banz(folder) | {"BANZ_ADMIN_TOKEN": _ADMIN_TOKEN, **variables}
    folder.mkdir(parents=True, exist_ok=True)
    with (log := folder / "server.log").open("wb") as out:
        process = subprocess.Popen([*command, "serve"], env=environment, stdout=out, stderr=out)
    try:
        while not (started := re.search(r"running at http://127.0.0.1:(\d+)", log.read_text())):
            if process.poll() is not None:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.1)
        server = Server(int(started[1]), process.pid)
        server.wait_for_index()
        yield server
    finally:
        process.terminate()
        process.wait()
