"""Where banz keeps its files when no variable says otherwise."""

import os
from pathlib import Path

import platformdirs


def default_data_dir() -> Path:
    return Path("/var/lib/banz") if os.geteuid() == 0 else platformdirs.user_data_path("banz")


def default_cache_dir() -> Path:
    # Root's home is closed to the unprivileged user who runs the Postgres kept here.
    return Path("/var/cache/banz") if os.geteuid() == 0 else platformdirs.user_cache_path("banz")


def config_dir() -> Path:
    chosen = os.environ.get("BANZ_CONFIG_DIR")
    return Path(chosen).expanduser() if chosen else platformdirs.user_config_path("banz")
