"""The whole loop over HTTP, talk and then ask: `python -m benchmarks.loop FOLDER`.

`docs/benchmarks.md` gives the files' format and what each figure means.
"""

import json
import re
import secrets
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import fmean
from typing import Any

import click

from benchmarks import report
from benchmarks.learning import MAX_USEFUL_CHARS, holds
from benchmarks.live import Client, Server, live_server
from benchmarks.quality import data_argument, load, part_option
from testkit.labelled import read_sets

Json = dict[str, Any]

_LIFE_DAYS = 90
_NEAR_CHARS, _NEAR_STEP, _ENOUGH = 400, 100, 0.7
_ID = re.compile(r"\b[0-9a-f]{8}\b")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|s|e)$")
_WORD_OR_PAIR = re.compile(r"([a-z0-9]+)|(?=([\u4e00-\u9fff]{2}))")


def says(needle: Sequence[str], texts: Sequence[str]) -> bool:
    """Most of the needle's stems and character pairs stand close together on one line."""
    for line in "\n".join(texts).casefold().splitlines():
        for start in range(0, len(line), _NEAR_STEP):
            near = _WORD_OR_PAIR.findall(line[start : start + _NEAR_CHARS])
            terms = {pair or _ENDING.sub("", word) for word, pair in near}
            if sum(term in terms for term in needle) >= _ENOUGH * len(needle):
                return True
    return False


def hand_over(user: Client, turns: Sequence[Json]) -> None:
    for turn in turns:
        said = [{"role": role, "text": turn[role]} for role in ("user", "assistant") if turn[role]]
        where = {"session_id": turn["session"], "turn_id": secrets.token_hex(6)}
        user.call("POST", "/v1/turns", where | {"ended_at": turn["time"], "messages": said})


def wait_until_learned(user: Client) -> None:
    while True:
        status = user.call("GET", "/v1/status")
        if status["turns_waiting"] == status["jobs_failed"] and not status["index"]["pending"]:
            return
        time.sleep(0.2)


def _listed(user: Client, resource: str, **filters: str) -> Iterator[Json]:
    query = "".join(f"&{name}={value}" for name, value in filters.items())
    page = user.call("GET", f"/v1/{resource}?limit=200{query}")
    yield from page["items"]
    if page["next_cursor"]:
        yield from _listed(user, resource, **filters | {"cursor": page["next_cursor"]})


def _texts(user: Client, resource: str, **filters: str) -> list[str]:
    return [item["text"] for item in _listed(user, resource, **filters)]


def _conversations(server: Server, name: str, people: Sequence[Json]) -> None:
    users = [server.user(f"{name}-{number}") for number in range(len(people))]
    for user, person in zip(users, people, strict=True):
        hand_over(user, person["turns"])
    counts: Counter[str] = Counter()
    marks = []
    for user, person in zip(users, people, strict=True):
        wait_until_learned(user)
        memories, reviews = _texts(user, "memories"), _texts(user, "reviews")
        counts.update(turns=len(person["turns"]), memories=len(memories), reviews=len(reviews))
        for question in person["questions"]:
            prompt = user.recall(question["text"])["prompt"]
            kept, delivered = (
                fmean(says(needle, texts) for needle in question["needles"])
                for texts in (memories, [_ID.sub("", prompt)])
            )
            marks.append((kept, delivered, len(prompt)))
    figures = ["", "", ""]
    if marks:
        kept, delivered, chars = map(fmean, zip(*marks, strict=True))
        figures = [f"{kept:.2f}", f"{delivered:.2f}", f"{chars:,.0f}"]
    per_hundred = (
        f"{100 * counts[what] / counts['turns']:.1f}" for what in ("memories", "reviews")
    )
    report.row(name, f"{counts['turns']:,}", str(len(marks)), *figures, *per_hundred)


def _live(user: Client, life: Json) -> list[str]:
    """Gives the needles by which something was forgotten on the way."""
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    forgotten = []
    for day in range(_LIFE_DAYS):
        morning = midnight - timedelta(days=_LIFE_DAYS - day, hours=-9)
        turns = [turn for turn in life["turns"] if turn["day"] == day]
        times = ((morning + timedelta(minutes=n)).isoformat() for n in range(len(turns)))
        dated = zip(turns, times, strict=True)
        hand_over(user, [t | {"session": f"{t['session']}-{day}", "time": at} for t, at in dated])
        for needle in [each["needle"] for each in life["forget"] if each["after_day"] == day]:
            wait_until_learned(user)
            for memory in [m for m in _listed(user, "memories") if holds(m["text"], [needle])]:
                user.call("POST", f"/v1/memories/{memory['id']}/forget")
                forgotten.append(needle)
    wait_until_learned(user)
    return forgotten


def _lives(server: Server, lives: Sequence[Json]) -> None:
    passed: dict[str, list[bool]] = defaultdict(list)
    chars = []
    for life in lives:
        user = server.user(f"life-{life['name']}")
        needles, gone = _live(user, life), _texts(user, "memories", status="forgotten")
        learned = [*_texts(user, "memories"), *_texts(user, "reviews"), *gone]
        facts = [fact for turn in life["turns"] for fact in turn["keep"]]
        useful = [
            [len(text) <= MAX_USEFUL_CHARS and holds(text, fact) for fact in facts]
            for text in learned
        ]
        passed["precision"] += map(any, useful)
        passed["recall"] += map(any, zip(*useful, strict=True))
        for check in life["checks"]:
            prompt = user.recall(check["query"])["prompt"]
            chars.append(len(prompt))
            was_learned = any(
                holds(a, [b]) or holds(b, [a]) for a in needles + gone for b in check["not"]
            )
            if check["kind"] != "forgotten" or was_learned:
                block = _ID.sub("", prompt)
                good = holds(block, check["want"]) and not any(
                    holds(block, [no]) for no in check["not"]
                )
                passed[check["kind"]].append(good)
                passed["all checks"].append(good)
    report.heading(f"Lives, in a mean of {fmean(chars):,.0f} characters", "what", "share", "of")
    for kind, results in passed.items():
        report.row(kind, f"{fmean(results):.2f}", str(len(results)))


def _quiet(server: Server, data: Path, people: Sequence[Json]) -> None:
    """General prompts, sent by someone who holds a team's memories."""
    sets = [one for one in read_sets(data / "recall") if one.name == "work"]
    ((user, *_),) = load(server, sets).values()
    silences: dict[str, list[bool]] = defaultdict(list)
    for person in people:
        silences[person["source"]] += [
            not user.recall(t["user"])["prompt"] for t in person["turns"]
        ]
    report.heading("General prompts that get nothing", "source", "share", "of")
    for source, results in silences.items():
        report.row(source, f"{fmean(results):.2f}", str(len(results)))


def _read(folder: Path) -> list[Json]:
    return [json.loads(file.read_bytes()) for file in sorted(folder.glob("*.json"))]


@click.command()
@data_argument
@part_option
def main(data: Path, part: str) -> None:
    held_out = part == "held-out"
    people = {one["name"]: one["people"][held_out::2] for one in _read(data / "conversations")}
    lives = _read(data / "lives")
    lives = lives[len(lives) // 2 :] if held_out else lives[: len(lives) // 2]
    with tempfile.TemporaryDirectory() as folder, live_server(Path(folder)) as server:
        if people:
            columns = "turns", "questions", "kept", "delivered", "characters", "memories", "reviews"
            report.heading(f"Conversations, {part}", "set", *columns)
        for name, some in people.items():
            _conversations(server, name, some)
        if lives:
            _lives(server, lives)
        if "prompts" in people and (data / "recall" / "work.json").exists():
            _quiet(server, data, people["prompts"])


if __name__ == "__main__":
    main()
