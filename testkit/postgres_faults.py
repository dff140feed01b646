"""Killing and freezing the processes of one cluster, which the caller started."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from app.db.embedded.leftovers import processes_of


def kill(folder: Path) -> None:
    for process in processes_of(folder):
        with suppress(psutil.NoSuchProcess):
            process.kill()


@contextmanager
def frozen(folder: Path) -> Iterator[None]:
    """Connections stay open and new ones are accepted, but nothing is answered."""
    stopped: set[psutil.Process] = set()
    try:
        # Again, for those that were born meanwhile.
        while running := set(processes_of(folder)) - stopped:
            stopped |= running
            for process in running:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
        yield
    finally:
        for process in stopped:
            with suppress(psutil.NoSuchProcess):
                process.resume()
