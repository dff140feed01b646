"""Background work gives way to recall. The clock is the test's, so nothing here is timed."""

import asyncio
from types import SimpleNamespace

import pytest

from app import precedence

OUTSIDE_ITS_SHARE, INSIDE_ITS_SHARE = 1000.1, 1000.21


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=OUTSIDE_ITS_SHARE, monotonic=lambda: clock.now, pauses=0)

    def sleep(seconds):
        clock.pauses += 1
        clock.now += seconds

    clock.sleep = sleep
    monkeypatch.setattr(precedence, "time", clock)
    monkeypatch.setattr(precedence, "_recalls", precedence._Recalls())
    return clock


async def background_step():
    async def step():
        precedence.mark_as_background()
        await precedence.give_way()

    task = asyncio.create_task(step())
    await asyncio.sleep(0)
    return task


async def test_background_work_waits_for_a_recall_and_a_request_does_not(clock):
    assert (await background_step()).done()
    with precedence.recalling():
        step = await background_step()
        await precedence.give_way()
        assert not step.done()
    clock.now += 0.01
    await step


async def test_endless_recalls_leave_it_its_share(clock):
    with precedence.recalling():
        step = await background_step()
        assert not step.done()
        clock.now = INSIDE_ITS_SHARE
        await step


@pytest.mark.parametrize("is_for_recall", [True, False])
async def test_a_model_call_pauses_unless_a_recall_waits_for_it(clock, is_for_recall):
    def call():
        if is_for_recall:
            precedence.mark_as_recalls()
        with precedence.spare_core():
            return clock.pauses

    with precedence.recalling():
        assert (await asyncio.to_thread(call) == 0) == is_for_recall
