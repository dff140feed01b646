"""`python -m benchmarks.storage`: the bytes that a memory takes, and what a backup costs."""

import asyncio
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from app.config import Config
from app.server.stores import existing_database
from benchmarks import corpus, report
from benchmarks.live import environment_for_banz, live_server
from testkit.labelled import OWN_DATA, read_sets

_TABLES = """
SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables
WHERE relname <> 'index_tasks'
"""


async def _table_bytes(data_dir: Path) -> dict[str, int]:
    """With their indexes. The queue is left out: it is empty, and its room is used again."""
    async with existing_database(Config(data_dir=data_dir, database_url=None), "benchmark") as db:
        return {row[0]: row[1] for row in await db.fetch(_TABLES)}


def _sizes(data_dir: Path) -> dict[str, int]:
    tables = asyncio.run(_table_bytes(data_dir))
    # Blocks in use: Edge's files are sparse.
    index = sum(path.stat().st_blocks * 512 for path in (data_dir / "vectors").rglob("*"))
    return tables | {"PostgreSQL in all": sum(tables.values()), "embedded index": index}


def _seconds(folder: Path, *arguments: str | Path) -> str:
    began, banz = time.monotonic(), Path(sys.executable).with_name("banz")
    subprocess.check_output([banz, *arguments], env=environment_for_banz(folder))
    return f"{time.monotonic() - began:.0f}"


@click.command()
@click.option("--users", default=20, show_default=True)
@click.option("--each", default=250, show_default=True, help="Memories of each user.")
def main(users: int, each: int) -> None:
    count = users * each
    texts = list(itertools.islice(corpus.memories(read_sets(OWN_DATA), 0), count))
    with tempfile.TemporaryDirectory() as name:
        folder, file = Path(name), Path(name) / "backup.zip"
        with live_server(folder):
            pass
        empty = _sizes(folder / "data")
        with live_server(folder) as server:
            for user in range(users):
                entries = [{"text": text} for text in texts[user::users]]
                server.user(f"user-{user}").import_entries(entries)
            server.wait_for_index()
            saving = _seconds(folder, "backup", file)
        full = _sizes(folder / "data")
        restoring = _seconds(folder / "restored", "restore", file)

        report.heading(f"{count:,} memories", "what", "bytes a memory")
        report.row("text", f"{sum(len(text.encode()) for text in texts) / count:.0f}")
        for part, size in full.items():
            if (share := (size - empty[part]) / count) >= 10:
                report.row(part, f"{share:,.0f}")
        report.row("backup file", f"{file.stat().st_size / count:,.0f}")
        print(f"\nBackup took {saving} s, and restore {restoring} s.")


if __name__ == "__main__":
    main()
