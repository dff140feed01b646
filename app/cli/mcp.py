"""`banz mcp`."""

from pathlib import Path

import click


@click.command()
def mcp() -> None:
    """Serve memory to an agent over MCP, on standard input and output."""
    # The SDK loads slowly, and `banz --help` imports this module.
    from app.mcp.stdio import LocalMemory
    from app.mcp.tools import create_server

    memory = LocalMemory(Path.cwd())
    create_server(lambda _: memory).run("stdio")
