"""`banz backup` and `banz restore`, for the stores that the BANZ_ variables name."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from app.cli.server import run_server

if TYPE_CHECKING:
    from app.config import Config

_data_dir = click.option(
    "--data-dir", type=click.Path(file_okay=False), help="Of the embedded stores."
)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@_data_dir
def backup(file: Path | None, data_dir: str | None) -> None:
    """Save the whole database to FILE. The server may be running."""
    from app.server.backup import save

    path = file or Path(f"banz-backup-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.zip")

    async def work(config: "Config") -> None:
        manifest = await save(config, path)
        click.echo(f"Saved {path} (memories: {manifest.memories:,}). It is not encrypted.")

    _run("backup", work, data_dir)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace all that the database holds now.")
@_data_dir
def restore(file: Path, overwrite: bool, data_dir: str | None) -> None:
    """Fill the database from a backup. Stop the server first."""
    from app.server.backup import restore as replace_database

    async def work(config: "Config") -> None:
        manifest = await replace_database(config, file, overwrite=overwrite)
        click.echo(
            f"Restored the state of {manifest.created_at.astimezone():%Y-%m-%d %H:%M %Z}"
            f" (memories: {manifest.memories:,}). The vector index refills when banz starts."
        )

    _run("restore", work, data_dir)


def _run(name: str, work: Callable[["Config"], Awaitable[None]], data_dir: str | None) -> None:
    import asyncio
    import signal

    from asyncpg import InterfaceError, PostgresError
    from sqlalchemy.exc import DBAPIError

    from app.errors import StartupError

    async def guarded(config: "Config") -> None:
        # So that a draft is removed, and an embedded database is stopped.
        task = asyncio.ensure_future(work(config))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        try:
            await task
        except (OSError, PostgresError, InterfaceError, DBAPIError) as error:
            # Later lines quote rows.
            reason = str(getattr(error, "orig", error)).partition("\n")[0] or "no answer"
            raise StartupError(f"The {name} failed: {reason}") from None
        except asyncio.CancelledError:
            raise StartupError(f"The {name} was interrupted.") from None

    run_server(guarded, data_dir=data_dir)
