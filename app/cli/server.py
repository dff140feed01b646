"""The commands that run the server. They import it only when they run."""

import logging
import os
import sys
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from app.config import Config


@click.command()
@click.option("--host", help="Where to listen.  [default: 127.0.0.1]")
@click.option("--port", type=int, help="[default: 8765]")
@click.option("--data-dir", type=click.Path(file_okay=False), help="For the embedded stores.")
@click.option("--demo", is_flag=True, help="Show an example, in a folder that is thrown away.")
def serve(demo: bool, **options: Any) -> None:
    """Run the memory service. It needs no configuration."""
    _use_one_blas_thread()
    from app import demo as example
    from app.server import serving

    run_server(example.serve if demo else serving.serve, **options)


@click.command()
def worker() -> None:
    """Index and learn for servers that share PostgreSQL and Qdrant."""
    _use_one_blas_thread()
    from app.server import serving

    run_server(serving.work)


def _use_one_blas_thread() -> None:
    """Before NumPy loads. Our matrices are small, and idle BLAS threads spin on the cores."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def load_config(**options: Any) -> "Config":
    from pydantic import ValidationError
    from pydantic_settings import SettingsError

    from app.config import Config

    try:
        return Config(**{name: value for name, value in options.items() if value is not None})
    except SettingsError as error:
        raise click.ClickException(f"A BANZ_ variable is not valid JSON: {error}.") from None
    except ValidationError as error:
        faults = [
            f"BANZ_{str(each['loc'][0]).upper()}: {each['msg']}" if each["loc"] else each["msg"]
            for each in error.errors()
        ]
        raise click.ClickException("\n".join(faults)) from None


def run_server(main: Callable[["Config"], Coroutine[Any, Any, None]], **options: Any) -> None:
    import uvloop

    from app.errors import StartupError
    from app.logs import configure_logging

    config = load_config(**options)
    configure_logging(config)
    status = 0
    try:
        uvloop.run(main(config))
    except StartupError as error:
        click.ClickException(str(error)).show()
        status = 1
    logging.shutdown()
    sys.stdout.flush()
    # The stores are closed. A model download cannot be interrupted, and must not be waited for.
    os._exit(status)
