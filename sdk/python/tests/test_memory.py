import asyncio
import json
import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from banz_client import Banz, BanzError, BanzUnavailable, Recalled
from banz_client.api.memories import list_memories
from conftest import eventually, learned, serving, turns

PEANUTS = "Remember that I am allergic to peanuts."


def test_a_turn_is_recalled_exported_and_erased(banz, memory):
    assert memory.hand_over(PEANUTS, "Noted.")
    learned(memory)
    assert "allergic to peanuts" in memory.recall("Any peanuts in this?").prompt
    assert banz.user("someone else").recall("Any peanuts in this?") == Recalled("", [], [])
    assert "allergic to peanuts" in json.dumps(memory.export())
    memory.erase()
    assert "peanuts" not in json.dumps(memory.export())


def test_what_one_agent_is_told_is_kept_from_another(banz, memory):
    clinic, shop = (banz.user(memory.user_id, agent=name) for name in ("clinic", "shop"))
    clinic.save("Never mention peanuts lightly", pinned=True)
    clinic.hand_over(PEANUTS, "Noted.")
    clinic.hand_over("Where is my peanuts test result?", "The peanuts result is in drawer 9.")
    shop.save("Likes salted crisps")
    eventually(lambda: "drawer 9" in clinic.recall("peanuts test result").prompt)
    learned(clinic)

    for message in ("peanuts test result", "What do you know about me?", "What did I say today?"):
        assert "peanuts" not in shop.recall(message, min_score=0).prompt
        context = shop.context(message)
        assert "peanuts" not in context.profile + context.recalled
    assert "allergic" in clinic.recall("peanuts").prompt
    assert "crisps" in shop.recall("crisps").prompt

    shop.hand_over(PEANUTS, "Noted.")
    eventually(lambda: "allergic" in shop.recall("allergic to peanuts").prompt)


def test_the_profile_is_stable_and_not_repeated(known):
    first, second = known.context("ferry ticket locker"), known.context("French")
    assert first.profile == second.profile
    assert "Answer in French" in first.profile
    assert "locker 12" in first.recalled
    assert "Answer in French" not in first.recalled + second.recalled


def test_mistakes_are_raised(memory):
    saved = memory.save("Likes tea")
    with pytest.raises(BanzError) as refused:
        memory.save("likes tea.")
    assert (refused.value.code, refused.value.problem.memory_id) == ("duplicate", saved.id)
    with Banz(token="wrong") as banz, pytest.raises(BanzError, match="unknown"):
        banz.user("a").recall("tea")


@pytest.mark.parametrize("named", ["", None, " a", "a\n", object()])
def test_an_id_that_could_mix_users_up_is_refused(banz, named):
    with pytest.raises(ValueError, match="id is printable text"):
        banz.user(named)


def test_any_message_can_be_recalled_for_and_handed_over(memory):
    for message in ("", "tea " * 30_000, "half an emoji \ud83d", "nul \x00"):
        assert memory.recall(message).available
        memory.hand_over(message[:100], "OK.")


def test_a_turn_whose_answer_was_lost_is_stored_once(memory):
    keys = []

    def lose_the_first_answer(request, body):
        keys.append(request.headers["Idempotency-Key"])
        headers = [(name, value.encode("latin-1")) for name, value in request.headers.items()]
        url = os.environ["BANZ_URL"] + request.path
        answer = httpx.post(url, content=body, headers=headers, trust_env=False, timeout=60)
        if len(keys) > 1:
            request.reply(answer.status_code, answer.text)

    with serving(lose_the_first_answer) as url, Banz(url, turn_timeout=60) as flaky:
        assert flaky.user(memory.user_id).hand_over("Hello", "Hi", session_id="chat")
    assert keys == [keys[0]] * 2
    assert turns(memory, "chat") == [["Hello", "Hi"]]


def drip(request, _):
    request.reply(200, "{")
    while not threading.Event().wait(0.02):
        request.wfile.write(b" ")


@pytest.mark.parametrize(
    "answer",
    [
        drip,
        lambda request, _: None,
        lambda request, _: request.reply(503, "<h1>Down</h1>", "text/html"),
        lambda request, _: request.reply(200, "<h1>Sign in</h1>", "text/html"),
        lambda request, _: request.reply(200, '{"cut off'),
        lambda request, _: request.reply(200, '{"hello": "from another service"}'),
        lambda request, _: request.reply(429, "", **{"Retry-After": "3600"}),
    ],
)
def test_a_chat_goes_on_while_memory_is_away_but_erasing_does_not_pretend(answer):
    heard = []
    with (
        serving(answer) as url,
        Banz(url, turn_timeout=0.2, timeout=0.2, on_error=heard.append) as banz,
    ):
        memory = banz.user("a")
        assert memory.recall("tea") == Recalled(available=False)
        assert memory.context("tea").recalled == ""
        assert memory.hand_over("Hello") is None
        with pytest.raises(BanzUnavailable):
            memory.erase()
    assert [type(error) for error in heard] == [BanzUnavailable] * 3


def test_one_client_serves_threads_event_loops_and_forked_workers(memory):
    memory.save("Likes tea")
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda _: asyncio.run(memory.arecall("tea")), range(8)))
    assert all("Likes tea" in each.prompt for each in found)

    worker = multiprocessing.get_context("fork").Process(target=memory.save, args=["Likes rain"])
    worker.start()
    worker.join(60)
    assert memory.call(list_memories.asyncio).total == 2
