"""Options and questions that several commands share."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, TypeVar

import click

from app.cli.shared.command import Words
from app.cli.shared.output import inert
from app.device.client import NULL, Json
from app.device.errors import DeviceError
from app.device.times import moment
from app.text.normalize import clean

Function = TypeVar("Function", bound=Callable[..., Any])

_DEFAULT_LIMIT = 50


def words(*names: str, **settings: Any) -> Callable[[Function], Function]:
    """An option whose text needs no quotes. `-` reads it from standard input."""
    return click.option(*names, cls=Words, callback=_read_dash, **settings)


def tags(*names: str, help: str = "Separated by commas.") -> Callable[[Function], Function]:
    return click.option(
        *names or ["--tags"], cls=Words, multiple=True, callback=_split, metavar="A,B", help=help
    )


def scope(help: str) -> Callable[[Function], Function]:
    return click.option("--scope", metavar="NAME", help=help)


def time(
    name: str, help: str, *, end: bool = False, clears: bool = False
) -> Callable[[Function], Function]:
    """In this computer's zone. With `end` a day counts whole; with `clears`, `never` is null."""

    def read(_ctx: click.Context, _: click.Parameter, written: str | None) -> object:
        if written is None:
            return None
        if clears and written.strip().lower() in ("", "never"):
            return NULL
        try:
            return moment(clean(written), end=end)
        except DeviceError as error:
            raise click.BadParameter(inert(error.detail)) from None

    return click.option(name, cls=Words, callback=read, metavar="TIME", help=help)


def metadata(help: str) -> Callable[[Function], Function]:
    return click.option(
        "--metadata",
        multiple=True,
        callback=_read_metadata,
        metavar="KEY=TEXT",
        help=f"{help} May be repeated. Numbers and booleans need a JSON object.",
    )


def together(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """Several options as one, in this order."""

    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def choice(kind: type[StrEnum]) -> click.Choice[str]:
    return click.Choice([member.value for member in kind])


def paged(function: Function) -> Function:
    """Gives `limit`, which is None for all."""

    def unless_all(ctx: click.Context, _: click.Parameter, limit: int) -> int | None:
        return None if ctx.meta.get("banz.all") else limit

    everything = click.option(
        "--all",
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=lambda ctx, _, given: ctx.meta.update({"banz.all": given}),
        help="With no limit.",
    )
    limit = click.option(
        "--limit",
        type=click.IntRange(min=1),
        default=_DEFAULT_LIMIT,
        show_default=True,
        callback=unless_all,
    )
    return limit(everything(function))


yes = click.option("--yes", is_flag=True, help="Do not ask first.")
loose_words = click.argument("loose", nargs=-1, metavar="[WORDS]...")
if_version = click.option(
    "--if-version", type=click.IntRange(min=1), help="Only if the memory is still at this version."
)


def text_of(option: str, given: str | None, loose: Sequence[str]) -> str:
    """Text may follow its option or stand alone."""
    if given is not None and loose:
        raise click.UsageError(f"Some words stand apart from {option}. Put them together.")
    if given is None and not loose:
        raise click.UsageError(f"Missing option '{option}'.")
    if given is None:
        return read_input() if list(loose) == ["-"] else clean(" ".join(loose))
    return given


def read_input() -> str:
    try:
        with click.open_file("-", encoding="utf-8-sig") as stream:
            return clean(stream.read()).rstrip("\n")
    except UnicodeDecodeError:
        raise click.UsageError("Standard input is not UTF-8.") from None


def on_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str, agreed: bool) -> None:
    if agreed:
        return
    if not on_terminal():
        raise click.UsageError(f"{inert(question)} Add --yes to go ahead.")
    click.confirm(inert(question), abort=True, err=True)


@contextmanager
def editing(text: str) -> Iterator[str]:
    """Gives the text as the user's editor left it. If it cannot be saved, it is printed."""
    if not on_terminal():
        raise click.UsageError("Say what to change, for example with --text.")
    changed = click.edit(text, extension=".md")
    if changed is None or changed.strip() == text.strip():
        raise click.ClickException("Nothing was changed.")
    try:
        yield changed.strip()
    except DeviceError:
        click.echo(inert(f"Your text was not saved:\n{changed.strip()}\n"), err=True)
        raise


def _read_dash(ctx: click.Context, _: click.Parameter, text: str | None) -> str | None:
    if text == "-" and not ctx.resilient_parsing:
        return read_input()
    return text and clean(text)


def _read_metadata(_ctx: click.Context, _: click.Parameter, given: Sequence[str]) -> Json | None:
    merged: Json = {}
    for each in filter(None, map(str.strip, map(clean, given))):
        key, equals, text = each.partition("=")
        if each.startswith("{"):
            try:
                merged |= json.loads(each)
            except (ValueError, RecursionError) as error:
                raise click.BadParameter(f"It is not JSON ({error}).") from None
        elif key and equals:
            merged[key.strip()] = text.strip()
        else:
            raise click.BadParameter("Write KEY=TEXT, or a JSON object.")
    return merged if given else None


def _split(_ctx: click.Context, _: click.Parameter, given: Sequence[str]) -> list[str] | None:
    found = (tag.strip() for tag in re.split("[,，、]", clean(",".join(given))))
    return [tag for tag in found if tag] if given else None
