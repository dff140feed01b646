"""Finding PostgreSQL's programs on this computer, or fetching them."""

import asyncio
import logging
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from filelock import AsyncFileLock

from app.config import Config
from app.db.embedded.socks_relay import goes_through_socks, relayed
from app.errors import StartupError

OLDEST_MAJOR = 15
FETCHED_MAJOR = 17

_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql@*/bin",
    "usr/local/opt/postgresql@*/bin",
)

log = logging.getLogger(__name__)


async def postgres_bin(config: Config, major: int | None) -> Path:
    """A folder of programs for a cluster of this major version, or for a new one."""
    for folder in [config.postgres_bin] if config.postgres_bin else installed_folders():
        found = await asyncio.to_thread(_major_version, folder)
        if found == major or (major is None and found >= OLDEST_MAJOR):
            return folder
    if config.postgres_bin:
        wanted = major or f"{OLDEST_MAJOR} or later"
        raise StartupError(f"BANZ_POSTGRES_BIN does not hold PostgreSQL {wanted}.")
    return await _fetched(config, major or FETCHED_MAJOR)


def installed_folders() -> Iterator[Path]:
    if on_path := shutil.which("initdb"):
        yield Path(on_path).resolve().parent
    for pattern in _USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _major_version(folder: Path) -> int:
    """0 when the folder holds no server that runs."""
    try:
        printed = subprocess.check_output([folder / "postgres", "--version"], text=True)
    except (OSError, subprocess.CalledProcessError):
        return 0
    match = re.search(r"\) (\d+)", printed)
    return int(match[1]) if match else 0


async def _fetched(config: Config, major: int) -> Path:
    prefix = config.cache_dir / f"postgresql-{major}"
    complete = prefix / ".complete"
    # Under root another user runs these programs, whatever root's umask is.
    umask = os.umask(0o022)
    try:
        config.cache_dir.mkdir(parents=True, exist_ok=True)
        async with AsyncFileLock(prefix.with_suffix(".lock")):
            if not complete.exists():
                await _install(config, major, prefix)
                complete.touch()
    finally:
        os.umask(umask)
    return prefix / "bin"


async def _install(config: Config, major: int, prefix: Path) -> None:
    import rattler  # Slow to import, and needed once.

    log.info("Fetching PostgreSQL %d (about 40 MB, once).", major)
    downloads = config.cache_dir / "conda"
    try:
        channel = rattler.Channel(config.conda_channel).base_url
        socks = goes_through_socks(channel)
        # A sharded index may point at other hosts, past the relay.
        source = rattler.SourceConfig(sharded_enabled=not socks)
        with relayed(channel) if socks else nullcontext(config.conda_channel) as reachable:
            records = await rattler.solve(
                [reachable],
                [f"postgresql {major}.*"],
                gateway=rattler.Gateway(cache_dir=downloads / "repodata", default_config=source),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
            await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)
    except Exception as error:
        raise StartupError(
            f"Could not fetch PostgreSQL {major} ({type(error).__name__}). Install it, set"
            " HTTPS_PROXY, point BANZ_CONDA_CHANNEL at a mirror of conda-forge, or set"
            " BANZ_DATABASE_URL."
        ) from error
