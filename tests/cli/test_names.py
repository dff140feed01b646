import json
from collections import Counter

from app.credentials import write_login


def test_a_scope_is_found_by_the_end_of_its_path(cli):
    for line in ["organization Acme", "organization Web", "project Web --parent Acme"]:
        cli.run(f"scopes create {line}")
    cli.run("scopes create topic 价格页 --parent acme/web")

    complaint = cli.fails("memory add --text where --scope Web", exits=2)
    assert "/Acme/Web" in complaint
    assert "  /Web" in complaint
    assert cli.texts() == []

    for scope in ["Acme/Web", "/Web", "价格页", "personal"]:
        cli.add(f"in {scope}", "--scope", scope)
        assert cli.texts("--scope", scope) == [f"in {scope}"]
    assert "banz scopes" in cli.fails("memory list --scope Nowhere", exits=3)
    assert "no scope" in cli.fails("memory add --text x --scope ''", exits=3)


def test_scopes_of_the_same_name_are_told_apart_by_id(cli):
    first, second = (cli.json("scopes create organization Twin")["id"] for _ in range(2))
    complaint = cli.fails("scopes show Twin", exits=2)
    assert first in complaint
    assert second in complaint
    assert cli.json(f"scopes show {second[:8]}")["id"] == second


def test_a_short_id_must_name_one_memory(cli, home):
    # Among this many, two ids all but surely share their first four digits.
    entries = [{"text": f"fact {number}"} for number in range(1_600)]
    (home / "many.json").write_text(json.dumps({"format": "banz-memory", "memories": entries}))
    cli.run("memory import many.json --yes")
    ids = [memory["id"] for memory in cli.json("memory list --all")["items"]]
    assert len(set(ids)) == 1_600
    assert "250 of 1,600" in cli.run("memory list --limit 250").stderr

    shared, _ = Counter(each[:4] for each in ids).most_common(1)[0]
    assert "more than one" in cli.fails(f"memory forget {shared}", exits=2)
    assert "4 characters" in cli.fails("memory forget a", exits=2)
    assert cli.texts("--status", "forgotten") == []
    assert cli.json(f"memory show {ids[0][:13].upper()}")["id"] == ids[0]


def test_a_short_id_selects_among_jobs(cli):
    for number in range(2):
        cli.run(f"memory turn --session talk-1234 --user hello {number}")
    for job in cli.json("memory jobs --session talk")["items"]:
        assert cli.json(f"memory jobs show {job['id'][:8]}")["id"] == job["id"]
    write_login(cli.new_user()[1])
    cli.fails(f"memory jobs show {job['id'][:8]}", exits=3)
