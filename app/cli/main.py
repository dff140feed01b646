"""The `banz` command."""

import click

from app.cli import server


@click.group()
@click.version_option(package_name="banz-memory")
def main() -> None:
    """Long-term memory for AI agents."""


main.add_command(server.serve)
main.add_command(server.worker)
