"""`python -m benchmarks.soak`. It ends by itself, with status 1 if a promise was broken."""

import asyncio
import shutil
import signal
import tempfile
import time
from pathlib import Path

import click

from benchmarks.soak.run import Result, soak
from benchmarks.soak.stack import running_stack

_SECONDS_A_ROUND_AT_MOST = 1800
_VIOLATIONS_SHOWN = 20


@click.command()
@click.option("--stores", type=click.Choice(["embedded", "servers"]), help="[default: both]")
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(stores: str | None, rounds: int, seed: int) -> None:
    """Run mixed traffic through rounds of every fault, then check what is stored."""
    kinds = [stores] if stores else ["embedded", "servers"]
    passed = [_passes(kind, rounds, seed) for kind in kinds]
    raise SystemExit(not all(passed))


def _passes(stores: str, rounds: int, seed: int) -> bool:
    print(f"{stores}: rounds {rounds}, seed {seed}", flush=True)
    folder, result, began = Path(tempfile.mkdtemp(prefix="banz-soak-")), Result(), time.monotonic()

    async def bounded() -> None:
        async with (
            asyncio.timeout(rounds * _SECONDS_A_ROUND_AT_MOST),
            running_stack(folder, embedded=stores == "embedded") as stack,
        ):
            await soak(stack, result, rounds, seed)

    # As with Ctrl-C, the processes that were started are then stopped.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        asyncio.run(bounded())
    except* (TimeoutError, RuntimeError) as errors:
        result.tally.violations += [f"it did not finish: {error!r}" for error in errors.exceptions]
    _report(result, time.monotonic() - began)
    if result.tally.violations:
        print(f"FAILED. The logs are in {folder}.\n")
        return False
    shutil.rmtree(folder)
    print("Passed.\n")
    return True


def _report(result: Result, seconds: float) -> None:
    tally = result.tally
    lines = {
        "seconds": f"{seconds:.0f}",
        **{name: f"{count:,}" for name, count in sorted(tally.counts.items())},
        "slowest answer, seconds": f"{tally.slowest_seconds:.1f}",
        **{
            f"longest recovery from {fault}, seconds": f"{max(times):.1f}"
            for fault, times in sorted(result.recovery_seconds.items())
        },
        "violations": str(len(tally.violations)),
    }
    for name, figure in lines.items():
        print(f"{name:<56}{figure:>10}")
    for violation in tally.violations[:_VIOLATIONS_SHOWN]:
        print(f"  {violation}")


if __name__ == "__main__":
    main()
