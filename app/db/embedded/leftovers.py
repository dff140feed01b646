"""Ending a PostgreSQL that outlived a killed banz, or that does not stop when asked."""

import signal
import time
from contextlib import suppress
from pathlib import Path

import psutil

from app.errors import StartupError

# Its log is replayed at the next start, so neither signal loses anything committed.
_SIGNALS_AND_SECONDS = ((signal.SIGQUIT, 10), (signal.SIGKILL, 30))


def processes_of(folder: Path) -> list[psutil.Process]:
    """Every process of a cluster works in its folder. A zombie works nowhere."""
    place = str(folder.resolve())
    return [
        process
        for process in psutil.process_iter(["name", "cwd"])
        if process.info["name"] == "postgres" and process.info["cwd"] == place
    ]


def end_leftovers(folder: Path) -> None:
    """The caller holds the data folder's lock, so whatever runs here is ours."""
    lock_file = folder / "postmaster.pid"
    if not lock_file.exists():
        return
    if not any(_ends(folder, number, seconds) for number, seconds in _SIGNALS_AND_SECONDS):
        raise StartupError(f"An earlier PostgreSQL in {folder} does not stop. End it.")
    lock_file.unlink(missing_ok=True)


def _ends(folder: Path, number: signal.Signals, seconds: float) -> bool:
    for process in processes_of(folder):
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
    deadline = time.monotonic() + seconds
    while processes_of(folder):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
