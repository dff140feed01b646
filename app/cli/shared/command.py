"""What every client command does: late loading, unquoted text, `--json`, and exit codes."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

import click

from app.cli.shared import output
from app.device.errors import DeviceError

INVALID, NOT_FOUND, CONFLICT, NOT_ALLOWED, SERVER_AWAY = range(2, 7)
EXIT_CODES = {
    **dict.fromkeys([400, 413, 422], INVALID),
    404: NOT_FOUND,
    **dict.fromkeys([409, 412], CONFLICT),
    **dict.fromkeys([401, 403], NOT_ALLOWED),
    **dict.fromkeys([429, 503, 504], SERVER_AWAY),
}
"""By HTTP status. Any other failure is 1."""

# The server's own words for these are for programs.
_REMEDIES = {
    "unauthenticated": "Log in again with `banz login`, or check BANZ_TOKEN.",
    "token_expired": "Log in again with `banz login`, or check BANZ_TOKEN.",
    "forgotten": "Restore it first with `banz memory restore`.",
    "duplicate": "See it with `banz memory show {memory_id}`.",
    "stale_version": "See it as it stands with `banz memory show`.",
    "target_changed": "Look with `banz memory reviews show`, then add --target-version {version}.",
    "proposal_changed": "See it with `banz memory reviews show`.",
    "fingerprint_mismatch": "Run the import with --preview for a new fingerprint.",
    "scope_not_empty": "Add --yes to erase them with it.",
    "learning_off": "Turn it on with `banz settings set learn_from_turns on`.",
}


class Words(click.Option):
    """Its value runs up to the next `--option`, so that it needs no quotes."""


class Command(click.Command):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        greedy = {name for param in self.params if isinstance(param, Words) for name in param.opts}
        return super().parse_args(ctx, _joined(args, greedy))

    def invoke(self, ctx: click.Context) -> Any:
        ctx.meta[output.AS_JSON] = ctx.params.pop("as_json")
        try:
            return super().invoke(ctx)
        except DeviceError as error:
            problem = error.problem
        except BrokenPipeError:
            raise
        except OSError as error:
            detail = f"{error.filename}: {error.strerror}." if error.filename else str(error)
            problem = {"status": 500, "code": "file_error", "detail": detail}
        output.complain(problem, _explained(problem))
        raise click.exceptions.Exit(EXIT_CODES.get(problem["status"], 1))


class Group(click.Group):
    """Without a command it runs `default`."""

    command_class = Command

    def __init__(self, *arguments: Any, default: str | None = "list", **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.default = default

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] != "--help")
        if bare and self.default and not ctx.resilient_parsing:
            args = [self.default, *args]
        return super().parse_args(ctx, args)


def command(name: str | None = None) -> Callable[[Callable[..., None]], Command]:
    return click.command(name, cls=Command)


def _joined(args: list[str], greedy: set[str]) -> list[str]:
    joined: list[str] = []
    open_value = False
    for place, word in enumerate(args):
        if word == "--":
            return joined + args[place:]
        # With a space in its name it was quoted, and is text.
        name = word.partition("=")[0]
        if name.startswith("--") and " " not in name:
            open_value = name in greedy
            joined.append(word)
        elif not open_value:
            joined.append(word)
        else:
            joined[-1] += f" {word}" if "=" in joined[-1] else f"={word}"
    return joined


def _explained(problem: dict[str, Any]) -> str:
    facts = {"memory_id": output.short(problem.get("memory_id")), "version": problem.get("version")}
    at_fault = ", ".join(map(output.short, problem.get("ids", [])))
    remedy = _REMEDIES.get(problem["code"], "").format(**facts)
    if problem["code"] == "duplicate" and not facts["memory_id"]:
        remedy = ""
    return " ".join(filter(None, [problem["detail"], at_fault and f"Ids: {at_fault}.", remedy]))


class LazyGroup(click.Group):
    """Imports a command only when it is needed, so that each one starts quickly."""

    def __init__(self, *arguments: Any, table: Mapping[str, str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._table = table

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._table)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._table:
            return None
        module, attribute = self._table[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"app.cli.{module}"), attribute)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self._table:
            # click suggests near names only from the commands that it holds.
            self.commands = {name: click.Command(name) for name in self._table}
        return super().resolve_command(ctx, args)
