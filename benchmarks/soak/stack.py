"""What is soaked: one embedded server, or two replicas and two workers on shared stores."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from app.config import Config
from app.db.embedded.cluster import Cluster, running_cluster
from app.db.embedded.leftovers import end_leftovers
from benchmarks.live import environment_for_banz
from benchmarks.soak.processes import Supervised
from testkit.loopback import served
from testkit.models_double import ModelsDouble
from testkit.qdrant_double import QdrantDouble
from testkit.small_disk import CannotMount, SmallDisk, small_disk

ADMIN_TOKEN = "admin-token-for-the-soak"
AUDIT_SECONDS = 1
_DISK_MEGABYTES = 1024


@dataclass
class Stack:
    data_dir: Path
    apis: list[Supervised]
    workers: list[Supervised]
    models: ModelsDouble
    cluster: Cluster | None
    qdrant: QdrantDouble | None
    """Both None when the server runs its own."""
    disk: SmallDisk | None
    """Under the embedded stores, where one may be mounted."""

    @property
    def crashes(self) -> int:
        return sum(process.crashes for process in self.apis + self.workers)

    async def all_up(self) -> None:
        for process in self.apis + self.workers:
            await process.up.wait()


@asynccontextmanager
async def running_stack(folder: Path, *, embedded: bool) -> AsyncIterator[Stack]:
    (data_dir := folder / "data").mkdir(parents=True)
    async with AsyncExitStack() as cleanup:
        disk = None
        try:
            if embedded:
                disk = cleanup.enter_context(small_disk(data_dir, _DISK_MEGABYTES))
        except CannotMount as error:
            print(f"  The full disk is left out. {error}")
        cleanup.callback(end_leftovers, data_dir / "postgres")
        models, cluster, qdrant = ModelsDouble(), None, None
        environment = environment_for_banz(folder) | {
            "BANZ_ADMIN_TOKEN": ADMIN_TOKEN,
            "BANZ_INDEX_CHECK_SECONDS": str(AUDIT_SECONDS),
            **models.variables(await cleanup.enter_async_context(served(models.app))),
        }
        if not embedded:
            cluster = await cleanup.enter_async_context(running_cluster(Config(data_dir=data_dir)))
            qdrant = QdrantDouble(api_key="key-for-the-soak")
            environment |= {
                "BANZ_DATABASE_URL": cluster.url,
                "BANZ_DATABASE_POOL_SIZE": "5",
                "BANZ_QDRANT_URL": await cleanup.enter_async_context(served(qdrant.app)),
                "BANZ_QDRANT_API_KEY": "key-for-the-soak",
                "BANZ_RUN_WORKERS": "false",
            }

        def start(command: str, count: int) -> list[Supervised]:
            logs = [folder / f"{command}-{number}.log" for number in range(count)]
            processes = [Supervised(command, log, environment) for log in logs]
            for process in processes:
                process.start()
                cleanup.push_async_callback(process.end, kill=False)
            return processes

        apis, workers = start("serve", 1 if embedded else 2), start("worker", 0 if embedded else 2)
        stack = Stack(data_dir, apis, workers, models, cluster, qdrant, disk)
        await stack.all_up()
        yield stack
