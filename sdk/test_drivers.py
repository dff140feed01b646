"""Each generated SDK against a live server. `make sdk-check` generates them and runs this."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support.process import BanzProcess

HERE = Path(__file__).parent
TOKEN = "token-for-the-sdk-drivers"
DRIVERS = {
    "python": [HERE / "python/.venv/bin/python", HERE / "python/drive.py"],
    "typescript": ["node", HERE / "typescript/build/drive.js"],
}


@pytest.mark.parametrize("language", DRIVERS)
def test_the_sdk_drives_a_live_server(language, tmp_path, monkeypatch):
    # The developer's own database must not get the drivers' memories.
    for name in list(os.environ):
        if name.startswith("BANZ_") and not name.startswith(("BANZ_CACHE", "BANZ_CONDA")):
            monkeypatch.delenv(name)
    with BanzProcess.launcher(tmp_path) as banz:
        url = banz.serve(BANZ_ADMIN_TOKEN=TOKEN).url
        variables = os.environ | {"BANZ_URL": url, "BANZ_TOKEN": TOKEN, "no_proxy": "127.0.0.1"}
        events = subprocess.check_output(DRIVERS[language], env=variables, text=True, timeout=300)
    assert events.split() == ["memory.created", "memory.corrected", "memory.erased"]
