import json
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import click

from app.cli.main import main
from app.cli.shared.command import Command
from app.credentials import Login, read_login, write_login

DESCRIPTION = Path(__file__).parents[2] / "openapi" / "openapi.json"


def test_every_operation_of_the_api_has_a_command(cli, sent):
    write_login(cli.new_user(is_admin=True)[1])
    sent.clear()
    manage_people(cli)
    manage_memories(cli)
    learn_and_review(cli)
    serve_an_application(cli)
    look_after_the_server(cli)
    called = [
        f"{request.method} {request.url.raw_path.decode().partition('?')[0]}" for request in sent
    ]
    missing = [
        operation["operationId"]
        for path, methods in json.loads(DESCRIPTION.read_bytes())["paths"].items()
        for method, operation in methods.items()
        for pattern in [f"{method.upper()} {re.sub('{.*?}', '[^/]+', path)}"]
        if not any(re.fullmatch(pattern, each) for each in called)
    ]
    assert missing == []


def serve_an_application(cli):
    own = read_login()
    options = "--end-users --setting inject=false --setting search-limit=7"
    issued = cli.json(f"tokens create-service {cli.name}-shop {options}")
    assert {"inject": False, "search_limit": 7}.items() <= issued["service"]["settings"].items()
    write_login(Login(cli.url, issued["token"]))
    assert "Erased 顾客-7" in cli.out("users erase-end-user 顾客-7 --yes")
    write_login(own)


def manage_people(cli):
    name = f"{cli.name}-lin"
    cli.run(f"users add {name}")
    assert name in cli.out("users --all")
    assert cli.out(f"tokens create laptop --user {name} --days 7 --read-only").startswith("banz_")
    assert "read-only" in cli.out(f"tokens --user {name}")
    cli.run(f"tokens revoke laptop --user {name}")
    cli.run("scopes create organization Acne")
    cli.run("scopes rename Acne Acme")
    cli.run("scopes create project Web --parent Acme")
    assert "Acme/Web" in cli.out("scopes show Web")
    cli.run(f"members set Web {name} editor")
    assert re.search(f"editor +{name}", cli.out("members list Web"))
    cli.run(f"members remove Web {name}")
    grant = "--organization Acme --operations recall_memories,submit_turn"
    service = cli.json(f"tokens create-service chat {grant}")["service"]
    assert sorted(service["operations"]) == ["recall_memories", "submit_turn"]
    cli.run(f"users delete {name} --yes")
    assert "Logged in" in cli.out("login", cli.out("link").strip())


def manage_memories(cli):
    memory = cli.add("The office is on floor 3", "--scope", "Web")[:8]
    cli.run(f"memory correct {memory} --text The office is on floor 7 --reason we moved")
    assert "we moved" in cli.out(f"memory versions {memory}")
    assert cli.json(f"memory revert {memory} 1")["text"] == "The office is on floor 3"
    assert cli.json(f"memory tag {memory} --add office")["tags"] == ["office"]
    assert cli.json(f"memory forget {memory}")["status"] == "forgotten"
    assert cli.json(f"memory restore {memory}")["status"] == "active"
    cli.run(f"memory promote {memory}")
    assert re.search("Scope +Acme\n", cli.out(f"memory show {memory}"))
    assert "floor 3" in cli.out("memory search office")
    assert "floor 3" in cli.out("memory recall office --scope Web")
    cli.run(f"memory erase {memory} --yes")
    cli.run("scopes delete Acme")
    cli.run("memory profile")
    cli.run("memory export out.json")
    cli.run("memory import out.json --yes")
    import_as_a_job(cli)


def import_as_a_job(cli):
    Path("large.json").write_text('["The lift is slow"]' + " " * 300_000)
    with patch("time.sleep", side_effect=KeyboardInterrupt):
        cli.fails("memory import large.json --yes", exits=1)
    assert cli.json("memory import large.json --yes")["total"] == 1
    for memory in cli.json("memory list")["items"]:
        cli.run(f"memory erase {memory['id']} --yes")


def learn_and_review(cli):
    cli.run("memory turn --session chat/1 --user Remember that I am allergic to peanuts")
    cli.learned()
    assert "chat/1" in cli.out("memory sessions")
    assert "1 duplicate" in cli.out("memory learn --session chat/1 --wait")
    (memory,) = cli.json("memory list")["items"]
    assert "chat/1" in cli.out(f"memory sources {memory['id']}")
    assert "yes" in cli.out("memory recall peanuts --explain")
    job = cli.json("memory jobs --status succeeded")["items"][0]["id"][:8]
    assert "succeeded" in cli.out(f"memory jobs show {job}")
    cli.fails(f"memory jobs cancel {job}", exits=4)
    cli.fails(f"memory jobs resume {job}", exits=4)
    cli.run("settings set review_mode manual")
    first = cli.json("memory remember Standups start at ten")["review_id"][:8]
    second = cli.json(f"memory propose {memory['id']} --text Cashews --reason wrong nut")
    assert "Standups" in cli.out(f"memory reviews show {first}")
    cli.run(f"memory reviews edit {first} --text Standups start at nine")
    cli.run(f"memory reviews reject {second['review_id'][:8]}")
    assert cli.texts() == sorted([memory["text"], "Standups start at nine"])
    cli.run(f"memory reviews undo {second['review_id'][:8]}")
    third = cli.json("memory remember Invoices are numbered by year")["review_id"][:8]
    cli.run(f"memory reviews reject {second['review_id'][:8]} {third}")
    cli.run("memory excerpts peanuts")
    assert "peanuts" in cli.out("memory sessions show chat/1")
    cli.run("memory sessions erase chat/1 --yes")


def look_after_the_server(cli):
    assert "not configured" in cli.out("index")
    cli.fails("index rebuild", exits=4)
    assert "review.approved" in cli.out("events --all")
    assert "ready" in cli.out("ping")
    assert "# TYPE" in cli.out("metrics")
    assert cli.json("whoami")["is_admin"]


def test_every_client_command_takes_json():
    def leaves(group):
        for name in group.list_commands(click.Context(group)):
            found = group.get_command(click.Context(group), name)
            yield from leaves(found) if isinstance(found, click.Group) else [found]

    ours = ("app.cli.memory", "app.cli.manage", "app.cli.agents")
    commands = [each for each in leaves(main) if each.callback.__module__.startswith(ours)]
    assert {each.name for each in commands if not isinstance(each, Command)} == {"run"}


def test_listing_loads_nothing_heavy(cli):
    script = (
        "import sys; from app.cli.main import main;"
        "main(['memory', 'list'], standalone_mode=False); print(*sys.modules)"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    heavy = {"pydantic", "sqlalchemy", "fastapi", "numpy", "rjieba", "opencc", "filelock"}
    assert "No memories yet" in ran.stdout
    assert heavy.isdisjoint(ran.stdout.split())


def test_the_shell_completes_commands_and_options(cli, monkeypatch):
    assert "_BANZ_COMPLETE" in cli.out("completion zsh")
    monkeypatch.setenv("_MAIN_COMPLETE", "bash_complete")
    for words, expected in [("memory rev", "reviews"), ("memory add --text a b --ta", "--tags")]:
        monkeypatch.setenv("COMP_WORDS", f"banz {words}")
        monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
        assert f"plain,{expected}" in cli.out("").split()
