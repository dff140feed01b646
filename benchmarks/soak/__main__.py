"""`python -m benchmarks.soak`. It ends by itself, with status 1 if a promise was broken."""

import asyncio
import shutil
import signal
import tempfile
import time
from pathlib import Path

import click
import httpx

from benchmarks.soak.run import Plan, Result, soak
from benchmarks.soak.stack import running_stack

_SECONDS_A_ROUND_AT_MOST = 1800
_SLOWEST_RATE = 10
"""Requests a second."""
_VIOLATIONS_SHOWN = 20


@click.command()
@click.option("--stores", type=click.Choice(["embedded", "servers"]), help="[default: both]")
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--requests", default=0, help="At least so many, for each kind of stores.")
def main(stores: str | None, rounds: int, seed: int, requests: int) -> None:
    """Run mixed traffic through rounds of every fault, then check what is stored."""
    plan = Plan(rounds, seed, requests)
    kinds = [stores] if stores else ["embedded", "servers"]
    # As with Ctrl-C, the processes that were started are then stopped. A shell's background job
    # starts with that signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    passed = [asyncio.run(_passes(kind, plan)) for kind in kinds]
    raise SystemExit(not all(passed))


async def _passes(stores: str, plan: Plan) -> bool:
    print(f"{stores}: rounds {plan.rounds}, seed {plan.seed}", flush=True)
    folder, result, began = Path(tempfile.mkdtemp(prefix="banz-soak-")), Result(), time.monotonic()
    try:
        async with (
            asyncio.timeout(plan.rounds * _SECONDS_A_ROUND_AT_MOST + plan.requests / _SLOWEST_RATE),
            running_stack(folder, embedded=stores == "embedded") as stack,
        ):
            await soak(stack, result, plan)
    except* (TimeoutError, RuntimeError, httpx.HTTPError) as errors:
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
        "recall beside 100 idle polls, times as long": ", ".join(
            f"{ratio:.1f}" for ratio in tally.poll_slowdowns
        ),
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
