"""Finding the stores that the settings name, embedded or outside."""

import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import asyncpg
from filelock import FileLock, Timeout

from app.config import Config, reveal
from app.db.database import Connection, Database, Lock
from app.db.embedded.cluster import running_cluster, url_of_running
from app.errors import StartupError
from app.search.edge import EdgeIndex
from app.search.vector_index import VectorIndex

# For a process that is just stopping.
_HANDOVER_SECONDS = 3


class DataFolderInUse(StartupError):
    pass


@contextmanager
def data_folder(config: Config) -> Iterator[None]:
    """Sole use of the embedded stores. The lock ends with the process, however that ends."""
    lock = FileLock(config.data_dir / "banz.lock", blocking=False)
    try:
        config.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise DataFolderInUse(
            f"The data folder {config.data_dir} is in use by another banz."
            " Stop that one, or set BANZ_DATA_DIR to another folder."
        ) from None
    except OSError as error:
        raise StartupError(
            f"Cannot write the data folder {config.data_dir} ({error.strerror}). Set BANZ_DATA_DIR."
        ) from None
    try:
        yield
    finally:
        lock.release()


class IndexClaim:
    """Sole right to keep a shared database's vector index in this process.

    A second such process would find its own index empty, and the two would keep replacing
    each other's.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._connection: Connection | None = None

    async def take(self) -> None:
        """Unless it is held. It ends with its connection, however the process ends."""
        if self._connection and not self._connection.is_closed():
            return
        self._connection = connection = await self._db.connect()
        # A pooler keeps a client on one connection only for the length of a transaction.
        hold = (
            "BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0; SELECT pg_advisory_xact_lock"
            if self._db.behind_pooler
            else "SET idle_session_timeout = 0; SELECT pg_advisory_lock"
        )
        try:
            await connection.execute(f"{hold}({Lock.EMBEDDED_INDEX})", timeout=_HANDOVER_SECONDS)
        except BaseException as error:
            connection.terminate()
            if isinstance(error, TimeoutError):
                raise StartupError(
                    "Another banz with an embedded vector index is using this database."
                    " Stop it, or give every replica the same BANZ_QDRANT_URL."
                ) from None
            raise

    async def aclose(self) -> None:
        if self._connection:
            self._connection.terminate()


def has_database(config: Config) -> bool:
    return bool(config.database_url) or (config.data_dir / "postgres").exists()


@asynccontextmanager
async def existing_database(config: Config, name: str) -> AsyncIterator[Database]:
    """For a command beside the server, which may or may not be running. Nothing is migrated."""
    async with AsyncExitStack() as stack:
        if not (url := reveal(config.database_url)):
            if not has_database(config):
                raise StartupError(
                    f"There is no database in {config.data_dir}."
                    " Set BANZ_DATA_DIR or BANZ_DATABASE_URL as the server has it."
                )
            try:
                stack.enter_context(data_folder(config))
                url = (await stack.enter_async_context(running_cluster(config))).url
            except DataFolderInUse:
                if not (url := url_of_running(config.data_dir)):
                    raise
        yield await stack.enter_async_context(connected(url, name))


@asynccontextmanager
async def connected(url: str, name: str) -> AsyncIterator[Database]:
    """With no limit on a statement's time, since migrations and backups may take hours."""
    async with Database(url, 1, name=name) as db:
        try:
            await (await db.connect()).close()
        except (OSError, asyncpg.PostgresError) as error:
            raise StartupError(
                f"Cannot use the database: {str(error) or 'no answer'}. Check BANZ_DATABASE_URL."
            ) from None
        except (ValueError, asyncpg.InterfaceError) as error:
            # The parser's own words may quote a part of the password.
            reason = f" ({error})" if isinstance(error, asyncpg.InterfaceError) else ""
            raise StartupError(
                f"BANZ_DATABASE_URL cannot be used{reason}. Its form is"
                " postgresql://user:password@host:5432/name, with the password percent-encoded."
            ) from None
        yield db


def vector_index(config: Config) -> VectorIndex:
    if config.qdrant_url:
        from app.search.qdrant import QdrantIndex  # A second to import, and 100 MB.

        return QdrantIndex.at(config.qdrant_url, config)
    if not config.embeds:
        # Nothing would keep it up to date, and erased memories must not linger in it.
        remove_embedded_index(config)
    return EdgeIndex(config.data_dir / "vectors")


def remove_embedded_index(config: Config) -> None:
    shutil.rmtree(config.data_dir / "vectors", ignore_errors=True)
