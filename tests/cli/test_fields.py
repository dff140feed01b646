"""Times, pins, metadata and filters on the command line."""

import time
from datetime import UTC, datetime

import pytest

from app.device import notes
from app.device.errors import DeviceError
from app.device.times import moment


@pytest.fixture(autouse=True)
def in_shanghai(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CST-8")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    "day", ["2026-03-10", "2026/3/10", "10 March 2026", "MARCH 10, 2026", "2026年3月10日"]
)
def test_a_day_is_this_computers_and_counts_whole(day):
    assert moment(day) == "2026-03-10T00:00:00+08:00"
    assert moment(day, end=True) == "2026-03-10T23:59:59.999999+08:00"


def test_other_ways_to_name_a_time():
    assert moment("2026-03-10 09:30") == "2026-03-10T09:30:00+08:00"
    assert moment("2026-03-10t09:30z") == "2026-03-10T17:30:00+08:00"
    assert moment("March 2026", end=True).startswith("2026-03-31")
    assert moment("Yesterday", end=True) < datetime.now(UTC).astimezone().isoformat()


@pytest.mark.parametrize(
    "vague", ["", "soon", "03/10/2026", "2026-02-31", "a week before yesterday", "0001-01-01"]
)
def test_what_names_no_one_time_is_refused(vague):
    with pytest.raises(DeviceError, match="2026-03-10"):
        moment(vague)


def test_fields_are_set_shown_changed_and_cleared(cli):
    given = "--said-at 2025-03-01 --expires-at 10 March 2025 --pinned --metadata trip=oslo"
    memory = cli.json(f"memory add --text In Oslo {given}", "--metadata", '{"nights": 9}')
    assert (memory["expired"], memory["metadata"]) == (True, {"trip": "oslo", "nights": 9})
    shown = cli.out(f"memory show {memory['id'][:8]}")
    assert all(part in shown for part in ("2025-03-01 00:00", "2025-03-10 23:59", "Pinned", "oslo"))
    assert "[pinned] [expired] In Oslo" in cli.out("memory list")

    changed = cli.json(f"memory correct {memory['id']} --no-pinned")
    assert (changed["pinned"], changed["expires_at"]) == (False, memory["expires_at"])
    changed = cli.json(f"memory correct {memory['id']} --expires-at never --metadata ''")
    assert (changed["expires_at"], changed["metadata"]) == (None, {})
    assert changed["said_at"] == memory["said_at"]
    assert "KEY=TEXT" in cli.fails("memory add --text a --metadata oslo", exits=2)
    assert "--said-at" in cli.fails("memory add --text a --said-at soon", exits=2)


@pytest.mark.parametrize(
    "only_spring", ["--tags spring,autumn", "--metadata trip=oslo", "--until 2025-03-01"]
)
def test_filters_narrow_lists_searches_and_recall_alike(cli, only_spring):
    spring = ["--tags", "spring", "--metadata", "trip=oslo", "--said-at", "2025-03-01T23:30"]
    cli.add("The hotel is by the fjord", *spring)
    cli.add("The hotel is by the station", "--said-at", "2025-03-02T00:30")
    notes.add_note("The hotel gives late checkout")
    for command in ("list", "search hotel", "recall hotel"):
        found = cli.json(f"memory {command} {only_spring}")["items"]
        assert [item["text"] for item in found] == ["The hotel is by the fjord"]


def test_pins_ends_and_the_blocks_short_ids(cli):
    rule = cli.add("Answer in French", "--pinned")
    cli.add("The hotel is by the fjord", "--expires-at", "2025-03-10")
    assert cli.texts("--pinned") == cli.texts("--no-expired") == ["Answer in French"]
    assert "French" in cli.out("memory profile")
    block = cli.out("memory recall hotel")
    assert (rule[:8] in block, "fjord" in block) == (True, False)
    block = cli.out("memory recall hotel --no-pinned --include-expired")
    assert ("French" in block, "fjord" in block) == (False, True)
    assert cli.out(f"memory recall hotel --exclude {rule[:8]}") == ""
    assert "fjord" in cli.out("memory search --since today")
