"""The `banz` command."""

import click

from app.cli.lazy import LazyGroup

# Each is "module:attribute" inside `app.cli`, and is imported only when it runs.
COMMANDS = {
    "serve": "server:serve",
    "workbench": "workbench:workbench",
    "worker": "server:worker",
    "mcp": "mcp:mcp",
    "memory": "memory:memory",
    "hooks": "agents.hooks:hooks",
    "folders": "agents.folders:folders",
    "login": "manage.login:login",
    "logout": "manage.login:logout",
    "whoami": "manage.login:whoami",
    "link": "manage.login:link",
    "scopes": "manage.scopes:scopes",
    "members": "manage.members:members",
    "users": "manage.users:users",
    "tokens": "manage.tokens:tokens",
    "settings": "manage.settings:settings",
    "index": "manage.index:index",
    "events": "manage.watching:events",
    "ping": "manage.watching:ping",
    "metrics": "manage.watching:metrics",
    "completion": "manage.completion:completion",
    "doctor": "doctor:doctor",
    "backup": "backup:backup",
    "restore": "backup:restore",
}


@click.group(cls=LazyGroup, table=COMMANDS)
@click.version_option(package_name="banz-memory")
def main() -> None:
    """Long-term memory for AI agents."""
