"""Printing. Stored text passes through here, so none of it can act on the terminal."""

import json
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import click

AS_JSON = "banz.as_json"
ID_CHARS = 8

# Control characters but tab and newline, overrides of direction, and halves of characters.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_GAP = "  "
_NARROWEST_COLUMN = 20


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get(AS_JSON))


def inert(text: str) -> str:
    """What could act is shown as its JSON escape."""
    return _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", text.replace("\r\n", "\n"))


def answer(data: Any, lines: str | Iterable[str], indent: int | None = 2) -> None:
    """`data` with `--json`, and otherwise the lines."""
    if wants_json():
        lines = json.dumps(data, ensure_ascii=False, indent=indent)
    if text := lines if isinstance(lines, str) else "\n".join(lines):
        click.echo(inert(text))


def hint(text: str) -> None:
    """For the person, and so not on standard output."""
    if not wants_json():
        click.echo(inert(text), err=True)


def complain(problem: Mapping[str, Any], text: str) -> None:
    shown = json.dumps(problem, ensure_ascii=False) if wants_json() else f"Error: {text}"
    click.echo(inert(shown), err=True)


def listing(
    page: Mapping[str, Any], headings: Sequence[str], rows: Iterable[Sequence[Any]], empty: str
) -> None:
    answer(page, table(headings, rows) if page["items"] else empty)
    hint_at_more(page)


def hint_at_more(page: Mapping[str, Any]) -> None:
    if page["total"] > len(page["items"]) > 0:
        hint(f"{len(page['items']):,} of {page['total']:,}. Add --all for the rest.")


def table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """A line for each row, aligned by display width. A terminal gets the last column cut to fit."""
    from rich.cells import cell_len, set_cell_size

    lines = [[one_line(cell) for cell in row] for row in [headings, *rows]]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)][:-1]
    room = max(_NARROWEST_COLUMN, terminal_width() - sum(widths) - len(_GAP) * len(widths))
    cut = sys.stdout.isatty()
    for *cells, last in lines:
        if cut and cell_len(last) > room:
            last = set_cell_size(last, room - 1).rstrip() + "…"
        yield _GAP.join([*map(set_cell_size, cells, widths), last]).rstrip()


def fields(values: Mapping[str, Any]) -> Iterator[str]:
    """A line for each value that is there."""
    shown = {name: one_line(value) for name, value in values.items() if value not in (None, [], "")}
    width = max(map(len, shown), default=0)
    return (f"{name:<{width}}{_GAP}{value}" for name, value in shown.items())


def side_by_side(columns: Mapping[str, str]) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    grid = Table(
        *(Column(heading, ratio=1, overflow="fold") for heading in columns),
        box=box.SQUARE,
        expand=True,
    )
    grid.add_row(*(Text(inert(text)) for text in columns.values()))
    console = Console(width=min(terminal_width(), 120), color_system=None)
    with console.capture() as captured:
        console.print(grid)
    return captured.get().rstrip("\n")


@contextmanager
def progress(
    label: str, total: float | None = None, unit: str = ""
) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes how much is done. It shows only on a terminal."""
    from rich import progress as bars
    from rich.console import Console

    amount = bars.FileSizeColumn() if unit == "bytes" else bars.TaskProgressColumn()
    with bars.Progress(
        label,
        bars.BarColumn(),
        amount,
        bars.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=wants_json() or not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


def terminal_width() -> int:
    return shutil.get_terminal_size().columns


def one_line(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = ", ".join(value)
    return inert(" ".join(str("" if value is None else value).split()))


def short(identifier: str | None) -> str:
    return (identifier or "")[:ID_CHARS]


def local_time(moment: str | None) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}" if moment else ""


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
