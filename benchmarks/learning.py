"""Learning quality over HTTP: `python -m benchmarks.learning FOLDER`.

It measures the chat learner when `BANZ_LLM_URL` is set, and otherwise the built-in one.
`docs/learners.md` gives the files' format and what each figure means.
"""

import json
import os
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click

from benchmarks import report
from benchmarks.live import Client, Server, live_server
from benchmarks.quality import part_option

MAX_USEFUL_CHARS = 240
_JOB_SECONDS = 900
_RELATIONS = ("new", "duplicate", "supplement", "conflict")
# The true relation, and an outcome that loses or spoils a fact with nobody asked.
_SILENT_ERRORS = {
    ("conflict", "duplicate"),
    ("conflict", "supplemented"),
    ("conflict", "created"),
    ("new", "duplicate"),
    ("new", "supplemented"),
    ("supplement", "duplicate"),
}


def holds(text: str, substrings: list[str]) -> bool:
    squeezed = "".join(text.casefold().split())
    return all("".join(part.casefold().split()) in squeezed for part in substrings)


def mark_turn(case: dict[str, Any], memories: list[str], reviews: list[str]) -> Counter[str]:
    short = [text for text in memories if len(text) <= MAX_USEFUL_CHARS]
    return Counter(
        facts=len(case["keep"]),
        found=sum(any(holds(text, fact) for text in memories) for fact in case["keep"]),
        memories=len(memories),
        useful=sum(any(holds(text, fact) for fact in case["keep"]) for text in short),
        leaks=sum(
            any(holds(text, [part]) for text in memories + reviews) for part in case["never"]
        ),
    )


def measure_turns(server: Server, cases: list[dict[str, Any]]) -> None:
    marks: Counter[str] = Counter()
    for number, case in enumerate(cases):
        user = server.user(f"turn-{number}")
        messages = [{"role": role, "text": case[role]} for role in ("user", "assistant")]
        turn = {"session_id": "benchmark", "turn_id": "1", "messages": messages}
        marks["failed"] += not _succeeds(user, user.call("POST", "/v1/turns", turn)["job_id"])
        marks.update(mark_turn(case, _texts(user, "memories"), _texts(user, "reviews")))
    learner = server.admin.call("GET", "/v1/status")["learner"]
    report.heading(f"Turns, {learner}", "turns", "precision", "recall", "never stored", "failed")
    report.row(
        str(len(cases)),
        _share(marks["useful"], marks["memories"]),
        _share(marks["found"], marks["facts"]),
        str(marks["leaks"]),
        str(marks["failed"]),
    )


def measure_relations(server: Server, cases: list[dict[str, Any]]) -> None:
    judged: Counter[tuple[str, str | None]] = Counter()
    silent = 0
    for number, case in enumerate(cases):
        user = server.user(f"relation-{number}")
        user.call("POST", "/v1/memories", {"text": case["existing"]})
        try:
            answer = user.call("POST", "/v1/remember", {"text": case["incoming"]})
        except RuntimeError:  # the model failed: wrong, but not silently
            answer = {"relation": None, "outcome": None}
        judged[case["relation"], answer["relation"]] += 1
        silent += (case["relation"], answer["outcome"]) in _SILENT_ERRORS
    right = sum(judged[relation, relation] for relation in _RELATIONS)
    report.heading("Relations", "pairs", "right", "silent errors")
    report.row(str(len(cases)), _share(right, len(cases)), _share(silent, len(cases)))
    report.heading("Each true relation was judged", "true", *_RELATIONS, "failed")
    for relation in _RELATIONS:
        report.row(relation, *(str(judged[relation, given]) for given in (*_RELATIONS, None)))


def _succeeds(user: Client, job_id: str) -> bool:
    give_up_at = time.monotonic() + _JOB_SECONDS
    while (job := user.call("GET", f"/v1/jobs/{job_id}"))["status"] in ("queued", "running"):
        if time.monotonic() > give_up_at:
            raise click.ClickException(f"A job is not finishing: {job['last_error']}")
        time.sleep(0.05)
    return bool(job["status"] == "succeeded")


def _texts(user: Client, resource: str) -> list[str]:
    return [item["text"] for item in user.call("GET", f"/v1/{resource}?limit=200")["items"]]


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.3f} ({part}/{whole})" if whole else ""


def _read(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", default="", help="Another embedding model, or `none`.")
@click.option("--limit", type=click.IntRange(1), help="Only so many cases of each file.")
@part_option
def main(data: Path, model: str, limit: int | None, part: str) -> None:
    cases = (_read(data / f"{name}.jsonl") for name in ("turns", "relations"))
    turns, relations = (each[part == "held-out" :: 2][:limit] for each in cases)
    chat = {name: value for name, value in os.environ.items() if name.startswith("BANZ_LLM_")}
    variables: dict[str, Any] = {"BANZ_EMBEDDING_MODEL": model, **chat}
    with tempfile.TemporaryDirectory() as folder, live_server(Path(folder), **variables) as server:
        measure_turns(server, turns)
        measure_relations(server, relations)


if __name__ == "__main__":
    main()
