"""`python -m benchmarks.importing 10000 100000`: what moving memories in and out costs."""

import itertools
import json
import random
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import httpx
import psutil

from benchmarks.live import Client, Server, live_server
from benchmarks.timing import Latency, timed

_AT_REST_SECONDS = 2


def _export_file(size: int) -> bytes:
    """Half English, half Chinese, with words as unevenly common as in real text."""
    chance = random.Random(0)
    english = ["".join(chance.choices("etaoinshrdlu", k=6)) for _ in range(20_000)]
    chinese = ["".join(chr(0x4E00 + chance.randrange(3_000)) for _ in "..") for _ in range(20_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, 20_001)))
    memories = []
    for number in range(size):
        words, space = (english, " ") if number % 2 else (chinese, "")
        text = f"{space.join(chance.choices(words, cum_weights=weights, k=12))} #{number}"
        state = {"text": text, "tags": ["moved"], "created_at": "2026-03-10T08:30:00Z"}
        memories.append(state | {"versions": [state]})
    return json.dumps({"memories": memories}, ensure_ascii=False).encode()


def _cpu_seconds() -> float:
    """Of the server and its Postgres. Unlike the clock, it suffers little on a busy machine."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def _watched(step: str, work: Callable[[], Any], server: Server, bystander: Client) -> Any:
    """Another user recalls all the while."""
    waits, megabytes, started = [], 0.0, time.perf_counter()
    cpu_before = _cpu_seconds()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done():
            waits.append(timed(bystander.recall, "window seat"))
            with suppress(psutil.NoSuchProcess):
                megabytes = max(megabytes, server.resident_megabytes())
            time.sleep(0.25)
    recall = Latency.of(waits or [0])
    seconds, cpu = time.perf_counter() - started, _cpu_seconds() - cpu_before
    print(
        f"  {step:8}{seconds:6.1f} s, CPU {cpu:.1f} s, peak {megabytes:.0f} MB,"
        f" recall median {recall.median:.0f} ms, longest {recall.longest:.0f} ms"
    )
    return working.result()


def _measure(size: int, server: Server) -> None:
    file, mover, bystander = _export_file(size), server.user("mover"), server.user("bystander")
    bystander.import_entries([{"text": "Prefers a window seat"}])
    print(f"{size} memories, {len(file) / 1e6:.1f} MB")
    with httpx.Client(
        base_url=f"http://127.0.0.1:{mover.port}",
        headers={"Authorization": f"Bearer {mover.token}"},
        timeout=1_800,
        trust_env=False,
    ) as http:

        def step(name: str, method: str, path: str, content: bytes | None = None) -> Any:
            answer = _watched(
                name, lambda: http.request(method, path, content=content), server, bystander
            )
            return answer.raise_for_status().json()

        _watched("at rest", lambda: time.sleep(_AT_REST_SECONDS), server, bystander)
        fingerprint = step("preview", "POST", "/v1/import/preview", file)["fingerprint"]
        step("import", "POST", f"/v1/import?fingerprint={fingerprint}", file)
        if len(step("export", "GET", "/v1/export")["memories"]) != size:
            raise click.ClickException("The export is not complete.")


@click.command()
@click.argument("sizes", nargs=-1, type=int, required=True)
def main(sizes: tuple[int, ...]) -> None:
    for size in sizes:
        with (
            tempfile.TemporaryDirectory() as folder,
            live_server(Path(folder), BANZ_EMBEDDING_MODEL="none") as server,
        ):
            _measure(size, server)


if __name__ == "__main__":
    main()
