import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from app import limits
from app.credentials import write_login
from app.device import notes, spool, turns
from app.device.errors import ServerAway
from app.device.recall import recall
from tests.cli.computer import disk_text, wire_text


def keep(text, turn_id="1", reply="OK.", **more):
    messages = [{"role": "user", "text": text}, {"role": "assistant", "text": reply}]
    return turns.keep_turn("talk", turn_id, messages, **more)


def turns_on_server(cli):
    return [job["turn_id"] for job in reversed(cli.json("memory jobs")["items"])]


def test_turns_wait_for_the_server_and_arrive_in_order(cli, nowhere):
    cli.point_at(nowhere)
    for turn_id in "cab":
        cli.run(f"memory turn --session talk --turn {turn_id} --user hello")
    with pytest.raises(ServerAway):
        turns.send_waiting()
    status = cli.json("memory status", exits=6)
    assert (status["logged_in"], status["turns_waiting"]) == (True, 3)
    assert nowhere in status["last_error"]

    cli.point_at(cli.url)
    assert cli.json("memory sync")["sent"] == 3
    assert turns_on_server(cli) == ["c", "a", "b"]
    assert spool.waiting() == []


def test_a_turn_arrives_once_despite_two_senders_and_a_crash(cli, home):
    for number in range(5):
        keep("hello", str(number))
    shutil.copytree(spool.spool_dir(), home / "before")
    with ThreadPoolExecutor() as pool:
        assert not any(sent.refused for sent in pool.map(lambda _: turns.send_waiting(), "ab"))
    shutil.copytree(home / "before", spool.spool_dir(), dirs_exist_ok=True)
    turns.send_waiting()
    assert sorted(turns_on_server(cli)) == list("01234")


def test_notes_blocks_and_secrets_reach_neither_spool_nor_server(cli, sent):
    notes.add_note("Staging is behind jump-07.")
    said = f"{recall('staging')['prompt']}\nuse postgres://app:hunter2pass@db/x please"
    keep(said, reply="As you noted: Staging is behind jump-07!")
    spooled = disk_text(spool.spool_dir())
    turns.send_waiting()
    for text in (spooled, wire_text(sent)):
        assert "please" in text
        assert "jump-07" not in text
        assert "hunter2pass" not in text


def test_a_refused_or_damaged_turn_holds_up_no_other_and_is_kept(cli):
    keep("first", "1", scope_id="00000000-0000-4000-8000-000000000000")
    (spool.spool_dir() / "0-damaged.json").write_text('{"format": 1, "tu')
    (spool.spool_dir() / "1-edited.json").write_text('{"format": 1}')
    keep("second", "2")
    assert cli.json("memory sync", exits=1)["turns_set_aside"] == 3
    assert turns_on_server(cli) == ["2"]
    cli.fails("memory sync --discard", exits=2)
    assert cli.json("memory sync --discard --yes") == {"discarded": 3}


def test_a_turn_goes_to_no_other_user_but_survives_a_new_token(cli):
    keep("private")
    new_token = cli.out("tokens create new").strip()
    write_login(cli.new_user()[1])
    assert "another login" in cli.fails("memory sync", exits=1)
    assert turns_on_server(cli) == []
    cli.run(f"login --token {new_token}")
    cli.run("memory sync --retry")
    assert turns_on_server(cli) == ["1"]


def test_a_revoked_token_loses_no_turn(cli):
    keep("hello")
    cli.run("tokens revoke test")
    cli.fails("memory sync", exits=5)
    assert len(spool.waiting()) == 1


def test_with_the_switch_off_nothing_is_kept_or_sent(cli):
    keep("before")
    cli.run("settings set hand_over off")
    assert not keep("after", "2")
    assert turns.send_waiting().sent == 0
    assert len(spool.waiting()) == 1


def test_a_quoted_false_is_not_taken_for_on(cli, home):
    (home / "config" / "settings.json").write_bytes(b'\xef\xbb\xbf{\r\n"hand_over": "false"}')
    assert "without quotes" in cli.fails("memory turn --session s --user hello", exits=2)


def test_a_huge_turn_keeps_both_ends_and_fits_a_request(cli, sent):
    keep("start \x00\ud83d " + "😀" * limits.BODY_BYTES + " finish")
    assert turns.send_waiting().sent == 1
    assert "start" in wire_text(sent)
    assert "finish" in wire_text(sent)
