"""What the client costs to start: `python -m benchmarks.hooks`.

Each command is a process of its own, timed in turns with a Python that only imports httpx.
Processor time leaves out the server's work, which is the recall itself.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from benchmarks import report
from benchmarks.live import environment_for_banz, live_server

_BANZ = str(Path(sys.executable).with_name("banz"))
_HOOK = [_BANZ, "hooks", "run", "claude-code"]
_FLOOR = '`python -c "import httpx"`'
_ENGLISH, _CHINESE = "Plan the next release of the shop", "帮我安排下一次发版"


def _seconds(command: list[str], environment: dict[str, str], event: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    sent = json.dumps(event).encode()
    subprocess.run(command, input=sent, env=environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _round(session: str, plain: dict[str, str], noted: dict[str, str]) -> dict[str, float]:
    def hook(name: str, prompt: str = "", environment: dict[str, str] = plain) -> float:
        event = {"hook_event_name": name, "session_id": session, "cwd": ".", "prompt": prompt}
        return _seconds(_HOOK, environment, event)

    return {
        _FLOOR: _seconds([sys.executable, "-c", "import httpx"], plain, None),
        "first message": hook("UserPromptSubmit", _ENGLISH),
        "later message": hook("UserPromptSubmit", _CHINESE),
        "end of a turn": hook("Stop"),
        "a message, with device notes": hook("UserPromptSubmit", _ENGLISH, noted),
        "the same in Chinese": hook("UserPromptSubmit", _CHINESE, noted),
        "`banz memory list`": _seconds([_BANZ, "memory", "list"], plain, None),
    }


@click.command()
@click.option("--rounds", default=15, show_default=True)
def main(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with live_server(folder, BANZ_EMBEDDING_MODEL="none") as server:
            server.admin.import_entries([{"text": f"Release {n} went well"} for n in range(300)])
            plain = environment_for_banz(folder)
            plain.pop("PYTHONDONTWRITEBYTECODE", None)
            noted = plain | {
                "BANZ_CONFIG_DIR": str(folder / "noted"),
                "BANZ_URL": f"http://127.0.0.1:{server.admin.port}",
                "BANZ_TOKEN": server.admin.token,
            }
            (notes := folder / "noted" / "notes").mkdir(parents=True)
            for n in range(10):
                (notes / f"{n}.md").write_text(
                    f"Host {n} is behind jump-07\n只在办公网可用", "utf-8"
                )
            # The first round only compiles and warms up.
            _, *timed = (_round(f"s{n}", plain, noted) for n in range(rounds + 1))
    medians = {name: statistics.median(each[name] for each in timed) for name in timed[0]}
    report.heading("Processor time of the client", "command", "ms", "times the first row")
    for name, seconds in medians.items():
        report.row(name, f"{1000 * seconds:.0f}", f"{seconds / medians[_FLOOR]:.2f}")


if __name__ == "__main__":
    main()
