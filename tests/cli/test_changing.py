import click
import pytest

from app.cli.shared import options
from app.credentials import write_login
from app.device.client import Client


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(options, "on_terminal", lambda: True)


def test_a_batch_applies_wholly_or_not_at_all(cli):
    one, two = cli.add("one"), cli.add("two")
    missing = "00000000-0000-4000-8000-000000000000"
    assert missing[:8] in cli.fails(f"memory forget {one} {missing}", exits=3)
    assert cli.texts() == ["one", "two"]
    cli.run(f"memory forget {one[:8]} {two[:8]}")
    assert cli.texts("--status", "forgotten") == ["one", "two"]
    assert cli.out("memory add one").startswith("Restored")


def test_correcting_changes_only_what_is_given(cli):
    memory = cli.add("floor 3", "--title", "Office", "--tags", "a")
    changed = cli.json(f"memory correct {memory} --text floor 7")
    assert (changed["title"], changed["tags"]) == ("Office", ["a"])
    assert cli.json(f"memory correct {memory} --tags ''")["tags"] == []
    cli.fails(f"memory correct {memory} --text floor 9 --if-version 1", exits=4)
    assert "--text" in cli.fails(f"memory correct {memory}", exits=2)


def test_an_edit_that_lost_a_race_is_printed(cli, terminal, monkeypatch):
    memory = cli.add("floor 3")

    def edit(text, **_):
        with Client() as client:
            client.call("PATCH", f"/v1/memories/{memory}", {"text": "floor 5"})
        return "floor 7, after much typing\n"

    monkeypatch.setattr(click, "edit", edit)
    assert "after much typing" in cli.fails(f"memory correct {memory}", exits=4)
    assert cli.texts() == ["floor 5"]


def test_destroying_needs_a_yes(cli):
    cli.run("scopes create project Mine")
    memory = cli.add("precious", "--scope", "Mine")
    assert "--yes" in cli.fails(f"memory erase {memory}", exits=2)
    assert "--yes" in cli.fails("scopes delete Mine", exits=4)
    assert cli.texts() == ["precious"]
    cli.run("scopes delete Mine --yes")
    assert cli.texts() == []


def test_a_terminal_is_asked(cli, terminal):
    memory = cli.add("precious")
    cli.run(f"memory erase {memory}", stdin="n\n", exits=1)
    assert cli.texts() == ["precious"]
    cli.run(f"memory erase {memory}", stdin="y\n")
    assert cli.texts() == []


def test_picking_from_a_search(cli, terminal):
    memory = cli.add("deploys go through staging")
    cli.run("memory device add --title Deploy key --text deploys use the blue key")
    picked = cli.json("memory pick --query deploys", stdin="9\n1，2\n")
    assert picked == {"memory_ids": [memory], "note_ids": ["deploy-key"]}


def test_a_review_shows_both_texts_side_by_side(cli):
    memory = cli.add("周会在周二")
    review = cli.json(f"memory propose {memory} --text 周会改到周五 --reason 改期了")["review_id"]
    shown = cli.out("memory reviews")
    assert any("周会在周二" in line and "周会改到周五" in line for line in shown.splitlines())

    cli.run(f"memory reviews edit {review[:8]} --text 周会改到周四 --pending")
    cli.run(f"memory correct {memory} --text 周会在周三")
    assert "--target-version 2" in cli.fails(f"memory reviews approve {review[:8]}", exits=4)
    cli.run(f"memory reviews approve {review[:8]} --target-version 2 --keep-both")
    assert cli.texts() == ["周会在周三", "周会改到周四"]
    cli.fails(f"memory reviews reject {review[:8]}", exits=4)


def test_promoting_past_ones_rights_becomes_a_review(cli):
    name, login = cli.new_user()
    for line in ["create organization Acme", "create project Web --parent Acme"]:
        cli.run(f"scopes {line}")
    cli.run(f"members set Web {name} editor")
    write_login(login)
    assert "waits as review" in cli.out(f"memory promote {cli.add('shared', '--scope', 'Web')}")
    cli.fails("memory add --text mine --scope Acme", exits=5)


def test_settings_are_typed_and_checked(cli):
    assert cli.json("settings set inject off") == {"inject": False}
    assert cli.json("settings set max-inject-chars 900") == {"max_inject_chars": 900}
    assert "500" in cli.fails("settings set max_inject_chars 20", exits=2)
    assert "on or off" in cli.fails("settings set hand_over maybe", exits=2)
    assert "review_mode" in cli.fails("settings set reviewmode manual", exits=2)
    assert cli.json("settings").items() >= {"max_inject_chars": 900, "hand_over": True}.items()
