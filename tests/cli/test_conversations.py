"""Reading, searching and erasing conversations, and settling many reviews."""

import time

from app.device import spool

ASKED = "Why does the nightly export stall on large orders"
FOUND = "The export holds a lock on the orders table"


def excerpts(cli, line):
    for _ in range(600):
        if found := cli.json(f"memory excerpts {line}")["items"]:
            return found
        time.sleep(0.05)
    raise AssertionError("Nothing was indexed.")


def test_a_conversation_is_read_searched_recalled_and_erased(cli, nowhere):
    turn = "memory turn --session chat/1"
    cli.run(f"{turn} --user {ASKED} --assistant {FOUND} --ended-at 2026-06-02T12:00")
    cli.run(f"{turn} --user Remember that I am allergic to peanuts --metadata via=shell")
    cli.learned()
    assert "nightly export" in cli.out("memory sessions --limit 5")
    shown = cli.out("memory sessions show chat")
    assert f"assistant: {FOUND}" in shown
    assert "→ created" in shown
    job = cli.json("memory jobs")["items"][0]["id"]
    assert "→ created" in cli.out(f"memory jobs show {job}")
    assert len(cli.texts("--metadata", "via=shell")) == 1

    assert excerpts(cli, "nightly export lock")
    assert FOUND in cli.out("memory excerpts --since 2026-06-02 --until 2026-06-02")
    recall = "memory recall the nightly export stalls on orders again"
    assert FOUND in cli.out(recall)
    assert cli.out(f"{recall} --session chat/1") == cli.out(f"{recall} --no-conversations") == ""

    cli.point_at(nowhere)
    cli.run(f"{turn} --user One more thing")
    cli.point_at(cli.url)
    cli.fails("memory sessions erase chat --yes", exits=3)
    assert "--yes" in cli.fails("memory sessions erase chat/1", exits=2)
    assert spool.waiting()
    cli.run("memory sessions erase chat/1 --memories --yes")
    assert (cli.json("memory sessions")["items"], cli.texts(), spool.waiting()) == ([], [], [])


def test_many_reviews_are_settled_together_and_undone(cli):
    cli.run("settings set review_mode manual")
    texts = ["Invoices are numbered by year", "Standups start at ten"]
    ids = " ".join(cli.json("memory remember", text)["review_id"][:8] for text in texts)
    assert "one review" in cli.fails(f"memory reviews approve {ids} --text a", exits=2)
    assert cli.out(f"memory reviews approve {ids}").count("Approved") == 2
    assert cli.texts() == texts
    cli.run(f"memory reviews undo {ids}")
    assert (cli.texts(), cli.json("memory reviews")["total"]) == ([], 2)

    cli.run(f"memory reviews edit {ids[:8]} --pending --text Invoices are numbered by month")
    cli.fails(f"memory reviews approve {ids[:8]} --if-version 1", exits=4)
    cli.run(f"memory reviews reject {ids[:8]}")
    assert ids[:8] in cli.fails(f"memory reviews approve {ids}", exits=4)
    assert cli.texts() == []
