"""Keeping the embedded database alive on a disk that fills up.

PostgreSQL stops, reads and all, when it cannot extend its log. So a file holds some room back.
When the disk is nearly full, that file goes and writes are refused until there is room again.
"""

import asyncio
import logging
import os
import shutil
from contextlib import suppress
from pathlib import Path

from app import limits
from app.errors import StartupError, Unavailable

# Three segments of PostgreSQL's log.
_RESERVE_BYTES = 48 << 20

log = logging.getLogger(__name__)


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._reserve = folder / "reserve"
        self._full = False

    def require_room_to_start(self) -> None:
        if self._free() < limits.FREE_DISK_BYTES:
            raise StartupError(
                f"No space is left on the disk of {self._folder}. Free"
                f" {(limits.FREE_DISK_BYTES + 2 * _RESERVE_BYTES) >> 20} MB or more,"
                " or set BANZ_DATA_DIR to a folder on another disk."
            )

    def require_room(self) -> None:
        self._check()
        if self._full:
            raise disk_full()

    async def watch(self) -> None:
        """Others fill the disk too, also while nobody writes here."""
        while True:
            self._check()
            await asyncio.sleep(1)

    def _check(self) -> None:
        free, was_full = self._free(), self._full
        if free < limits.FREE_DISK_BYTES:
            self._full = True
            self._reserve.unlink(missing_ok=True)
        elif was_full or not self._reserve.exists():
            self._full = free < limits.FREE_DISK_BYTES + _RESERVE_BYTES or not self._hold_back()
        if self._full and not was_full:
            log.error("No space is left on the disk of %s. Writes are refused.", self._folder)
        elif was_full and not self._full:
            log.info("There is space on the disk again.")

    def _free(self) -> int:
        return shutil.disk_usage(self._folder).free

    def _hold_back(self) -> bool:
        with suppress(OSError), self._reserve.open("wb") as file:
            # Random, or a file system that compresses would hold nothing back.
            file.writelines([os.urandom(1 << 20)] * (_RESERVE_BYTES >> 20))
            return True
        self._reserve.unlink(missing_ok=True)
        return False


def disk_full() -> Unavailable:
    return Unavailable("The server's disk is full, so nothing was stored.", code="disk_full")
