"""The `banz` command."""

import os
import sys

import click
from click.shell_completion import get_completion_class

from app.cli.shared.command import LazyGroup

# httpx would load its own command line, with rich and pygments: a sixth of a hook's time.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]

# Each is "module:attribute" inside `app.cli`, and is imported only when it runs.
COMMANDS = {
    "serve": "server:serve",
    "workbench": "workbench:workbench",
    "worker": "server:worker",
    "mcp": "mcp:mcp",
    "memory": "memory:memory",
    "hooks": "agents.hooks:hooks_group",
    "folders": "agents.folders:folders",
    "login": "manage.login:login",
    "logout": "manage.login:logout",
    "whoami": "manage.login:whoami",
    "link": "manage.login:link",
    "scopes": "manage.scopes:scopes",
    "members": "manage.scopes:members",
    "users": "manage.users:users",
    "tokens": "manage.tokens:tokens",
    "settings": "manage.settings:settings",
    "index": "manage.monitoring:index",
    "events": "manage.monitoring:events",
    "ping": "manage.monitoring:ping",
    "metrics": "manage.monitoring:metrics",
    "completion": "main:completion",
    "doctor": "doctor:doctor",
    "backup": "backup:backup",
    "restore": "backup:restore",
}


@click.group(cls=LazyGroup, table=COMMANDS)
@click.version_option(package_name="banz-memory")
def main() -> None:
    """Long-term memory for AI agents."""
    # GNOME and Clash write socks://, which HTTP libraries know only as socks5://.
    for name, value in list(os.environ.items()):
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks", "socks5", 1)


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script for shell completion.

    \b
    bash, zsh:  eval "$(banz completion bash)"
    fish:       banz completion fish | source
    """
    script = get_completion_class(shell)
    assert script, "click knows each of these shells"
    click.echo(script(ctx.find_root().command, {}, "banz", "_BANZ_COMPLETE").source())
