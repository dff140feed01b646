"""The `banz` command."""

import click

from app.cli.lazy import LazyGroup

# Each is "module:attribute" inside `app.cli`, and is imported only when it runs.
COMMANDS = {
    "serve": "server:serve",
    "worker": "server:worker",
    "doctor": "doctor:doctor",
    "backup": "backup:backup",
    "restore": "backup:restore",
}


@click.group(cls=LazyGroup, table=COMMANDS)
@click.version_option(package_name="banz-memory")
def main() -> None:
    """Long-term memory for AI agents."""
