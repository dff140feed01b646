"""`python -m benchmarks.speed FOLDER`. `docs/benchmarks.md` gives the method."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.quality import data_argument
from benchmarks.speed import beside_release, growth
from benchmarks.speed.stage import Stage
from testkit.labelled import OWN_DATA

_PARTS = {
    "release": beside_release.measure,
    "growth": growth.measure,
    "million": growth.measure_a_million,
}


@click.command()
@data_argument
@click.option(
    "--talk",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=OWN_DATA,
    help="A folder with conversations/prefeval.json, or with lives/.",
)
@click.option(
    "--stores",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the filled stores here, so that the next run starts at once.",
)
@click.option(
    "--only", type=click.Choice(list(_PARTS)), multiple=True, help="Only this part; repeatable."
)
def main(data: Path, talk: Path, stores: Path | None, only: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        stage = Stage(data, talk, stores or Path(scratch))
        for name in only or _PARTS:
            _PARTS[name](stage)


if __name__ == "__main__":
    main()
