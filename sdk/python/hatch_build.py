"""Generates the client from the API's description whenever the package is built."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GenerateClient(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        package = root / "banz_client"
        with tempfile.TemporaryDirectory() as scratch:
            generated = Path(scratch, "banz_client")
            subprocess.run(
                [
                    *(sys.executable, "-m", "openapi_python_client", "generate", "--meta", "none"),
                    *("--path", root.parents[1] / "openapi" / "openapi.json"),
                    *("--config", root / "config.yaml", "--output-path", generated),
                ],
                check=True,
            )
            for folder in ("api", "models"):
                shutil.rmtree(package / folder, ignore_errors=True)
            # Our own `__init__` exports what the generated one does, and more.
            (generated / "__init__.py").unlink()
            shutil.copytree(generated, package, dirs_exist_ok=True)
