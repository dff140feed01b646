"""A private PostgreSQL cluster in the data folder, reached through a private socket."""

import asyncio
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import asyncpg

from app.config import Config
from app.db.embedded.binaries import postgres_bin
from app.db.embedded.leftovers import end_leftovers
from app.errors import StartupError

_SETTINGS = {
    "listen_addresses": "",
    "shared_buffers": "256MB",
    "max_wal_size": "2GB",
    "random_page_cost": "1.1",
    "jit": "off",
    # Literal search reads only the index once new rows are vacuumed.
    "autovacuum_naptime": "10s",
    # Statements and error details would put users' text into the log.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}
_START_SECONDS = 300
_STOP_SECONDS = 30


def socket_url(socket_dir: Path, database: str = "postgres") -> str:
    return f"postgresql://banz@/{database}?host={quote(str(socket_dir))}&port=5432"


class Cluster:
    def __init__(self, folder: Path, programs: Path, socket_dir: Path) -> None:
        self.folder = folder
        self.programs = programs
        self.socket_dir = socket_dir
        self.url = socket_url(socket_dir)
        self.settings = _SETTINGS | {"unix_socket_directories": str(socket_dir)}
        self._log = folder.with_name("postgres.log")
        self._account = _unprivileged_account()
        self._server: subprocess.Popen[bytes] | None = None

    async def start(self) -> None:
        self._hand_over(self.socket_dir)
        if not self.folder.exists():
            await asyncio.to_thread(self._create)
        await asyncio.to_thread(end_leftovers, self.folder)
        (self.socket_dir / ".s.PGSQL.5432.lock").unlink(missing_ok=True)
        options = [f"--{name}={value}" for name, value in self.settings.items()]
        self._server = server = self._run("postgres", self.folder, *options)
        for _ in range(_START_SECONDS * 20):
            if server.poll() is not None:
                break
            with suppress(OSError, asyncpg.PostgresError):
                return await (await asyncpg.connect(self.url)).close()
            await asyncio.sleep(0.05)
        raise self._failure("start")

    async def restart_if_ended(self) -> None:
        if self._server and self._server.poll() is not None:
            await self.start()

    async def stop(self) -> None:
        if self._server:
            self._server.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(self._server.wait, _STOP_SECONDS)
            await asyncio.to_thread(end_leftovers, self.folder)
            await asyncio.to_thread(self._server.wait)

    def _create(self) -> None:
        """Under another name first, so that an interrupted start leaves no half cluster."""
        draft = self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        self._hand_over(draft)
        options = ("--username=banz", "--auth=trust", "--encoding=UTF8", "--locale=C")
        if self._run("initdb", draft, *options).wait():
            raise self._failure("create its files")
        draft.rename(self.folder)

    def _run(self, program: str, folder: Path, *options: str) -> "subprocess.Popen[bytes]":
        account = self._account
        with self._reachable(folder) as (path, descriptors), self._log.open("ab") as log:
            return subprocess.Popen(
                [self.programs / program, "-D", path, *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                env={"LC_ALL": "C", "PATH": os.defpath},
                pass_fds=descriptors,
                user=account.pw_uid if account else None,
                group=account.pw_gid if account else None,
                extra_groups=[] if account else None,
                # Ctrl-C must reach banz alone, which stops Postgres last.
                start_new_session=True,
            )

    @contextmanager
    def _reachable(self, folder: Path) -> Iterator[tuple[str, list[int]]]:
        """Hand the unprivileged user an open folder, so that no parent has to be opened up."""
        if not self._account or sys.platform != "linux":
            yield str(folder), []
            return
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            yield f"/proc/self/fd/{descriptor}", [descriptor]
        finally:
            os.close(descriptor)

    def _hand_over(self, folder: Path) -> None:
        if self._account:
            os.chown(folder, self._account.pw_uid, self._account.pw_gid)

    def _failure(self, step: str) -> StartupError:
        last_lines = self._log.read_text(errors="replace").splitlines()[-5:]
        return StartupError("\n".join([f"PostgreSQL could not {step} ({self._log}):", *last_lines]))


@asynccontextmanager
async def running_cluster(config: Config) -> AsyncIterator[Cluster]:
    """The caller holds the data folder's lock."""
    folder = config.data_dir / "postgres"
    try:
        major = int((folder / "PG_VERSION").read_text()) if folder.exists() else None
    except (OSError, ValueError):
        raise StartupError(
            f"The database in {folder} is damaged or not readable by this user."
            " `banz restore --overwrite FILE` replaces it with a backup."
        ) from None
    programs = await postgres_bin(config, major)
    # Not in the data folder or $TMPDIR: a socket's path may have only about 100 bytes.
    with tempfile.TemporaryDirectory(prefix="banz-", dir="/tmp") as socket_dir:
        cluster = Cluster(folder, programs, Path(socket_dir))
        try:
            await cluster.start()
            yield cluster
        finally:
            await cluster.stop()


def url_of_running(data_dir: Path) -> str | None:
    """Of the cluster that another banz runs in this data folder."""
    try:
        socket_dir = (data_dir / "postgres" / "postmaster.pid").read_text().splitlines()[4]
    except (OSError, IndexError):
        return None
    return socket_url(Path(socket_dir))


def _unprivileged_account() -> pwd.struct_passwd | None:
    """Postgres refuses to run as root."""
    return pwd.getpwnam("nobody") if os.geteuid() == 0 else None
