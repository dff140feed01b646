from tests.cli.computer import cli, home, nowhere, sent, server_url, silent  # noqa: F401
