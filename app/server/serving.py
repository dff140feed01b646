"""Running the server or a worker as a process."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Literal, Self

import prometheus_client
import uvicorn

from app.config import Config, reveal
from app.credentials import Login, login_file, read_login, write_login, write_private
from app.errors import StartupError
from app.main import create_app
from app.routers.middleware import Protocol
from app.server.lifecycle import open_runtime
from app.services.accounts import sign_in
from app.services.accounts.sign_in import OwnerToken, ensure_owner
from app.services.runtime import Runtime

_DRAIN_SECONDS = 25

# Lets the CLI reach the server at a URL, and gives the greeting's lines about that.
HandToCli = Callable[[Config, str, OwnerToken], list[str]]


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are ours: uvicorn would end the process before the stores are closed."""
        yield


class _Stopping(asyncio.Event):
    """Set by a signal. One that comes before anyone waits for it breaks the start off."""

    def __enter__(self) -> Self:
        self._starting = asyncio.current_task()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, self._on_signal)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        return kind is asyncio.CancelledError and self.is_set()

    async def wait(self) -> Literal[True]:
        self._starting = None
        return await super().wait()

    def _on_signal(self) -> None:
        if self._starting and not self.is_set():
            self._starting.cancel()
        self.set()


async def serve(
    config: Config,
    prepare: Callable[[Runtime, OwnerToken], Awaitable[None]] | None = None,
    hand_to_cli: HandToCli | None = None,
) -> None:
    """Until SIGINT or SIGTERM. `prepare` runs before the first request."""
    with _Stopping() as stopping, _bound_socket(config) as listener:
        async with open_runtime(config) as runtime:
            url = _url_of(listener)
            owner = await _owner(runtime)
            if owner and prepare:
                await prepare(runtime, owner)
            greeting = await _greeting(runtime, url, owner, hand_to_cli or _hand_to_cli)
            server = _Server(
                uvicorn.Config(
                    create_app(runtime),
                    http=Protocol,
                    log_config=None,
                    access_log=False,
                    ws="none",
                    server_header=False,
                    timeout_keep_alive=75,
                    timeout_graceful_shutdown=_DRAIN_SECONDS,
                )
            )
            # Only now, so that a client is refused rather than kept waiting while we start.
            with _explaining_socket_errors(config):
                listener.listen()
            _favour_requests()
            serving = asyncio.ensure_future(server.serve([listener]))
            serving.add_done_callback(lambda _: stopping.set())
            print(greeting, flush=True)
            await stopping.wait()
            runtime.long_polls.close()
            server.should_exit = True
            await serving


async def work(config: Config) -> None:
    if not (config.database_url and config.qdrant_url):
        raise StartupError(
            "A separate worker needs BANZ_DATABASE_URL and BANZ_QDRANT_URL."
            " With the embedded stores, `banz serve` does this work itself."
        )
    if config.worker_metrics_port:
        try:
            prometheus_client.start_http_server(config.worker_metrics_port, config.host)
        except OSError as error:
            raise StartupError(f"Cannot use BANZ_WORKER_METRICS_PORT ({error.strerror}).") from None
    with _Stopping() as stopping:
        async with open_runtime(config.model_copy(update={"run_workers": True})):
            print("The worker is running. Stop it with Ctrl-C.", flush=True)
            await stopping.wait()


def _favour_requests() -> None:
    # A recall needs the GIL back after each trip to the database. While an import is read in a
    # thread, it would wait the default 5 ms every time.
    sys.setswitchinterval(0.0003)
    # A full collection stops every request, and most objects are those of the libraries.
    gc.freeze()
    # By default, young objects would be collected several times in each recall.
    gc.set_threshold(20_000)


@contextmanager
def _bound_socket(config: Config) -> Iterator[socket.socket]:
    """Before anything else starts, so that a port in use costs no time."""
    with socket.socket(socket.AF_INET6 if ":" in config.host else socket.AF_INET) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with _explaining_socket_errors(config):
            listener.bind((config.host, config.port))
        yield listener


@contextmanager
def _explaining_socket_errors(config: Config) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(
                f"Port {config.port} is in use, perhaps by another banz."
                " Stop that program, or choose another port with --port or BANZ_PORT."
            ) from None
        raise StartupError(
            f"Cannot listen on {config.host}:{config.port} ({error.strerror})."
            " Check BANZ_HOST and BANZ_PORT."
        ) from None


def _url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def _owner(runtime: Runtime) -> OwnerToken | None:
    """With the embedded database, its folder keeps the token, and losing that file is no harm."""
    config = runtime.config
    embedded = not config.database_url
    kept = config.data_dir / "owner-token"
    login = read_login()
    stored = kept.read_text() if embedded and kept.exists() else login.token if login else None
    owner = await ensure_owner(
        runtime.db, configured=reveal(config.admin_token), stored=stored, may_reissue=embedded
    )
    if owner and embedded and not config.admin_token:
        write_private(kept, owner.secret.encode())
    return owner


async def _greeting(
    runtime: Runtime, url: str, owner: OwnerToken | None, hand_to_cli: HandToCli
) -> str:
    lines = ["", f"banz memory is running at {url}"]
    if owner:
        # Whoever asks for JSON logs collects this output, and the link signs in as the owner.
        if runtime.config.log_format != "json":
            async with runtime.db.transaction() as session:
                code = (await sign_in.create_code(session, owner.id)).code
            lines += [f"  Open the memory page (the link works once):  {url}/#code={code}"]
        lines += hand_to_cli(runtime.config, url, owner)
    if runtime.embedding.name is None:
        lines += ["  No embedding model is configured, so recall is literal."]
    elif not runtime.embedding.embedder:
        lines += ["  The embedding model is loading. Until it is ready, recall is literal."]
    return "\n".join([*lines, "  Stop with Ctrl-C.", ""])


def _hand_to_cli(config: Config, url: str, owner: OwnerToken) -> list[str]:
    login = read_login()
    if login and not login.from_serve and login.url != url:
        source = "BANZ_ADMIN_TOKEN" if config.admin_token else config.data_dir / "owner-token"
        return [
            f"  The CLI stays logged in to {login.url}. For this server,",
            f"  run `banz login {url}` with the token in {source}.",
        ]
    try:
        if login is None or login.from_serve or login.token == owner.secret:
            write_login(Login(url, owner.secret, from_serve=True))
    except OSError as error:
        return [f"  Could not write {login_file()} ({error.strerror}). Set BANZ_CONFIG_DIR."]
    return [
        "  In another terminal:",
        "    banz memory add --text Releases go out on Fridays",
        "    banz memory search --query when do we release",
    ]
