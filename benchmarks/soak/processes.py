"""A `banz` process that is started again when it ends, as systemd or Kubernetes would."""

import asyncio
import re
import sys
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

_BANZ = Path(sys.executable).with_name("banz")
_STOP_SECONDS = 120


class Supervised:
    def __init__(self, command: str, log: Path, environment: Mapping[str, str]) -> None:
        self.url: str | None = None
        self.up = asyncio.Event()
        self.crashes = 0
        """Ends that nobody asked for, and stops that failed."""
        self._command = command
        self._log = log
        self._environment = environment
        self._process: asyncio.subprocess.Process | None = None
        self._watching: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._watching = asyncio.create_task(self._keep_running())

    async def end(self, *, kill: bool) -> None:
        if self._watching:
            self._watching.cancel()
            await asyncio.wait([self._watching])
        self._went_down()
        if (process := self._process) and process.returncode is None:
            process.kill() if kill else process.terminate()
            try:
                status = await asyncio.wait_for(process.wait(), _STOP_SECONDS)
            except TimeoutError:
                process.kill()
                status = await process.wait()
            self.crashes += bool(status) and not kill

    @asynccontextmanager
    async def down(self, *, kill: bool) -> AsyncIterator[None]:
        await self.end(kill=kill)
        yield
        self.start()
        await self.up.wait()

    async def _keep_running(self) -> None:
        while True:
            with self._log.open("ab") as log:
                self._process = process = await asyncio.create_subprocess_exec(
                    _BANZ, self._command, env=self._environment, stdout=PIPE, stderr=log
                )
            assert process.stdout
            async for line in process.stdout:
                if address := re.search(rb"running at (\S+)", line):
                    self.url = address[1].decode()
                if b"Ctrl-C" in line:
                    self.up.set()
            self._went_down()
            await process.wait()
            self.crashes += 1
            await asyncio.sleep(0.5)

    def _went_down(self) -> None:
        self.url = None
        self.up.clear()
