"""What the speed measurements share: texts, filled servers, and the table of figures."""

import asyncio
import io
import subprocess
import tarfile
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import islice
from pathlib import Path
from uuid import UUID

from app.config import Config
from app.inference.local import DEFAULT_MODEL, LocalEmbedder
from benchmarks import corpus, report
from benchmarks.live import Client, Server, live_server
from benchmarks.speed.filling import Parts, Store
from testkit.labelled import read_sets

RELEASE_COMMIT = "6fd7eed"

_PARTS = 2_000
_USER = "measured"


class Stage:
    """A server's stores are kept under its name in `folder`, and filled only while empty."""

    def __init__(self, data: Path, talk: Path, folder: Path) -> None:
        self._sets, self._folder = read_sets(data), folder
        self._queries = corpus.queries(self._sets)
        self.people = corpus.people(talk)
        self.embedder = LocalEmbedder(DEFAULT_MODEL, Config().cache_dir / "models")

    def queries(self, count: int) -> list[str]:
        """None that was given before."""
        return list(islice(self._queries, count))

    def memories(self, seed: int) -> Iterator[str]:
        return corpus.memories(self._sets, seed)

    def server(self, name: str) -> AbstractContextManager[Server]:
        return live_server(self._folder / name)

    def release(self) -> AbstractContextManager[Server]:
        """Release 0.1.0 out of git's history, on this interpreter and its libraries."""
        source = (self._folder / "release" / "source").absolute()
        archive = subprocess.check_output(
            ["git", "archive", RELEASE_COMMIT, "app"], cwd=Path(__file__).parents[2]
        )
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(source)
        return live_server(source.parent, PYTHONPATH=str(source))

    def with_imported(self, server: Server, count: int) -> Client:
        """The same memories on each server, which embeds them itself."""
        user = server.user(_USER)
        if _is_empty(user, "memories"):
            user.import_entries([{"text": text} for text in islice(self.memories(1), count)])
        return user

    def with_blended(self, server: Server, name: str, count: int) -> Client:
        user = server.user(_USER)
        if _is_empty(user, "memories"):
            asyncio.run(self._store(name, user).add_memories(self._halves, count))
        return user

    def add_passages(self, user: Client, name: str, count: int) -> None:
        if _is_empty(user, "excerpts"):
            parts = Parts(corpus.spoken_sentences(self.people, _PARTS), self.embedder)
            asyncio.run(self._store(name, user).add_passages(parts, count))

    @cached_property
    def _halves(self) -> Parts:
        return Parts(corpus.halves(self._sets, _PARTS), self.embedder)

    def _store(self, name: str, user: Client) -> Store:
        return Store(self._folder / name / "data", UUID(user.call("GET", "/v1/me")["id"]))


def heading(title: str) -> None:
    report.heading(title, "what", "figure", "against", "ratio")


def compare(what: str, figure: float, against: str, base: float, unit: str = "ms") -> None:
    report.row(
        what, f"{figure:.1f} {unit}", f"{against}, {base:.1f} {unit}", f"{figure / base:.2f}"
    )


def state(what: str, figure: str) -> None:
    report.row(what, figure, "", "")


def _is_empty(user: Client, resource: str) -> bool:
    return not user.call("GET", f"/v1/{resource}?limit=1&since=2000-01-01")["items"]
