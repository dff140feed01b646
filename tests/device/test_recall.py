import socket
import threading
from contextlib import suppress

from app.device import notes
from app.device.client import Client
from app.device.picks import Picks
from app.device.recall import recall
from app.text import block
from tests.cli.computer import wire_text


def test_without_notes_the_block_is_the_servers_own(cli):
    cli.add("价格页用 CDN\n第二行", "--title", "缓存")
    cli.add("价格页由小林负责")
    with Client() as client:
        expected = client.post("/v1/recall", query="价格页")
    assert len(expected["items"]) == 2
    assert recall("价格页") == expected | {"error": None}


def test_notes_and_memories_share_one_block_and_one_budget(cli, sent):
    cli.add("staging deploys " + "m" * 150)
    notes.add_note("staging deploys " + "n" * 600, "Too long")
    notes.add_note("staging deploys use jump-07 " + block.CLOSING, "Fits")
    cli.run("settings set max_inject_chars 500")

    recalled = recall("staging deploys")
    assert {item["scope_kind"] for item in recalled["items"]} == {"personal", "device"}
    assert recalled["skipped"] == [{"id": "too-long", "reason": "over_budget"}]
    assert len(recalled["prompt"]) <= 500
    assert recalled["prompt"].count(block.CLOSING) == 1
    assert "jump-07" in cli.out("memory search staging")
    assert "jump-07" not in wire_text(sent)


def test_what_was_picked_comes_first_and_alone_when_injection_is_off(cli):
    cli.add("staging is rebuilt nightly")
    notes.add_note("staging is behind jump-07")
    picks = Picks([cli.add("answer in French")], [notes.add_note("my desk is 4F").id, "gone"])

    recalled = recall("staging", picks=picks)
    assert [item["reason"] == "hand_picked" for item in recalled["items"]] == [1, 1, 0, 0]
    assert recalled["skipped"] == [{"id": "gone", "reason": "not_found"}]
    cli.run("settings set inject off")
    texts = [item["text"] for item in recall("staging", picks=picks)["items"]]
    assert texts == ["answer in French", "my desk is 4F"]


def test_notes_come_while_the_server_is_away_within_the_last_known_budget(cli, nowhere):
    notes.add_note("staging is behind jump-07")
    notes.add_note("staging " + "n" * 600)
    cli.run("settings set max_inject_chars 500")
    cli.point_at(nowhere)

    recalled = recall("staging")
    assert (recalled["status"], len(recalled["items"])) == ("server_away", 1)
    for line in ["memory recall staging", "memory search staging"]:
        ran = cli.run(line, exits=6)
        assert "jump-07" in ran.stdout
        assert nowhere in ran.stderr


def test_the_deadline_holds_against_an_answer_that_trickles(cli):
    done = threading.Event()

    def trickle():
        with suppress(OSError), listener.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 99999999\r\n\r\n")
            while not done.wait(0.02):
                connection.sendall(b" ")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=trickle, daemon=True).start()
        cli.point_at(f"http://127.0.0.1:{listener.getsockname()[1]}")
        recalled = recall("anything", timeout_seconds=0.5)
        done.set()
    assert (recalled["status"], recalled["prompt"]) == ("timed_out", "")


def test_a_query_leaves_without_its_secrets_or_a_pasted_block(cli, sent):
    notes.add_note("staging is behind jump-07")
    pasted = recall("staging")["prompt"]
    query = f"{pasted}\nwhy does postgres://app:hunter2pass@db/x fail"
    cli.run("memory recall", query)
    cli.run("memory search", query)
    cli.run("memory recall --explain", query)
    assert "jump-07" in pasted
    assert "why does" in wire_text(sent)
    assert "jump-07" not in wire_text(sent)
    assert "hunter2pass" not in wire_text(sent)
