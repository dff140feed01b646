import asyncio
import threading

import pytest
from tokenizers import Tokenizer

from app.inference.hub import model_folder
from app.inference.local import DEFAULT_MODEL
from app.inference.reranker import DEFAULT_RERANKER, Reranker
from app.services import reranking
from tests.support.api import eventually

QUESTION = "When do the backups run?"
MENTION = "Someone asked when the backups run, and when the reports run."
ANSWER = "Backups run every night at 01:30."


async def filled(service):
    ann = await service.user("ann")
    await ann.import_entries([MENTION, ANSWER])
    return ann


async def reranked(user, **fields):
    async def look():
        answer = await user.recall(QUESTION, **fields)
        return "not_reranked" not in answer["notes"] and answer

    return await eventually(look, seconds=900)


async def test_the_operator_can_make_it_the_default_and_a_request_can_decline(start):
    ann = await filled(await start(embedding_model="none", recall_effort="thorough"))
    items = (await reranked(ann))["items"]
    assert [item["text"] for item in items] == [ANSWER, MENTION]
    assert items[0]["score"] >= items[1]["score"]
    assert await ann.recalled(QUESTION, effort="fast") == [MENTION, ANSWER]


async def test_it_loads_only_when_used_and_fast_results_come_meanwhile(service, monkeypatch):
    began, go_on = threading.Event(), threading.Event()

    def slow_download(*arguments):
        began.set()
        go_on.wait()
        return Reranker(*arguments)

    monkeypatch.setattr(reranking, "Reranker", slow_download)
    ann = await filled(service)
    try:
        fast = await ann.recall(QUESTION)
        assert not began.is_set()
        meanwhile = await ann.recall(QUESTION, effort="thorough")
        assert meanwhile["items"] == fast["items"]
        assert "not_reranked" in meanwhile["notes"]
    finally:
        go_on.set()
    assert (await reranked(ann, effort="thorough"))["items"][0]["text"] == ANSWER


@pytest.mark.parametrize("model", ["none", "an empty folder", DEFAULT_MODEL])
async def test_without_a_usable_reranker_fast_results_come_with_a_note(start, tmp_path, model):
    model = str(tmp_path) if model == "an empty folder" else model
    ann = await filled(await start(embedding_model="none", rerank_model=model))
    answer = await ann.recall(QUESTION, effort="thorough")
    assert [item["text"] for item in answer["items"]] == [MENTION, ANSWER]
    assert "not_reranked" in answer["notes"]


async def test_a_hanging_reranker_is_given_up_on_inside_the_deadline(service, monkeypatch):
    class Hanging:
        async def score(self, pairs):
            await asyncio.Event().wait()

        def close(self):
            pass

    monkeypatch.setattr(reranking, "Reranker", lambda *_: Hanging())
    answer = await (await filled(service)).recall(QUESTION, effort="thorough", timeout_ms=4_000)
    assert (answer["status"], len(answer["items"])) == ("ok", 2)
    assert "not_reranked" in answer["notes"]


def test_the_default_models_may_share_a_tokenizer():
    pair = "退款要几天？ Refunds, café", "ERR_4012: 匯率在 deploy/prod.yaml 里。"
    ids = [
        Tokenizer.from_file(model_folder(name, print) / "tokenizer.json").compile().encode(pair).ids
        for name in (DEFAULT_MODEL, DEFAULT_RERANKER)
    ]
    assert ids[0] == ids[1]


@pytest.mark.processes
async def test_a_first_conversion_gives_a_working_model(tmp_path):
    reranker = await asyncio.to_thread(Reranker, DEFAULT_RERANKER, tmp_path)
    answers, ignores = await reranker.score(
        [("备份几点跑？", ANSWER), ("备份几点跑？", "I like tea.")]
    )
    reranker.close()
    assert answers > ignores + 2
