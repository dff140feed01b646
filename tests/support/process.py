"""Real `banz` processes."""

import itertools
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

BANZ = str(Path(sys.executable).with_name("banz"))


class Launcher:
    def __init__(self, folder):
        self.folder = folder
        self.command = BANZ
        self.environment = os.environ | {
            "BANZ_DATA_DIR": str(folder / "data"),
            "BANZ_CONFIG_DIR": str(folder / "config"),
            "BANZ_PORT": "0",
            "BANZ_EMBEDDING_MODEL": "none",
        }
        self.started = []
        self._numbers = itertools.count()

    def run(self, *arguments, stdin=None, **variables):
        """A command that ends by itself."""
        return subprocess.run(
            [self.command, *arguments],
            input=stdin,
            env=self.environment | variables,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def start(self, *arguments, **variables):
        log = self.folder / f"banz-{next(self._numbers)}.log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                [self.command, *arguments],
                env=self.environment | variables,
                cwd=self.folder,
                stdout=output,
                stderr=output,
            )
        self.started.append(BanzProcess(process, log))
        return self.started[-1]

    def serve(self, *arguments, **variables):
        """`BANZ_EMBEDDING_MODEL=""` gives it the default model."""
        server = self.start("serve", *arguments, **variables)
        server.url = server.wait_for(r"running at (\S+)\n(?s:.*)Ctrl-C")[1]
        return server


class BanzProcess:
    def __init__(self, process, log):
        self.process = process
        self._log = log

    @staticmethod
    @contextmanager
    def launcher(folder):
        launcher = Launcher(folder)
        try:
            yield launcher
        finally:
            for started in reversed(launcher.started):
                started.stop()

    @property
    def output(self):
        return self._log.read_text()

    def wait_for(self, pattern):
        for _ in range(6_000):
            ended = self.process.poll() is not None
            if match := re.search(pattern, self.output):
                return match
            assert not ended, self.output
            time.sleep(0.05)
        raise AssertionError(self.output)

    def stop(self):
        self.process.terminate()
        return self.process.wait(120)

    def kill(self):
        self.process.kill()
        self.process.wait()
