import asyncio

import pytest
from agents import (
    Agent,
    OpenAIChatCompletionsModel,
    RunConfig,
    Runner,
    SQLiteSession,
    function_tool,
)
from agents.run import ModelInputData
from banz_client.openai_agents import BanzHooks
from conftest import turns
from openai import AsyncOpenAI

QUESTION = "Which locker has the ferry ticket?"


@function_tool
def opening_hours() -> str:
    """When the harbour is open."""
    return "tool output"


def agent_with(name="Assistant", **options):
    chat = OpenAIChatCompletionsModel("any", AsyncOpenAI())
    return Agent(name=name, instructions="Be kind.", model=chat, **options)


async def streamed(*given, **options):
    async for _ in Runner.run_streamed(*given, **options).stream_events():
        pass


@pytest.mark.parametrize("run", [Runner.run, streamed])
def test_the_model_is_shown_memory_and_each_turn_is_handed_over_once(known, model, run):
    async def chat():
        agent, history = agent_with(tools=[opening_hours]), SQLiteSession("chat")
        options = BanzHooks(known, session_id="chat").options()
        for message in (QUESTION, "Thanks"):
            await run(agent, message, session=history, **options)
        return await history.get_items()

    assert "locker 12" not in repr(asyncio.run(chat()))
    (system, recalled, asked), after_tool, later, _ = model.shown
    assert system["content"].startswith("Be kind.")
    assert "Answer in French" in system["content"]
    assert ("locker 12" in recalled["content"], asked["content"]) == (True, QUESTION)
    assert after_tool[:3] == [system, recalled, asked]
    assert later[:2] == [system, asked]
    assert turns(known, "chat") == [[QUESTION, "Noted."], ["Thanks", "Noted."]]


def test_a_handoff_and_an_input_filter_keep_working(known, model):
    def sign(call):
        return ModelInputData(call.model_data.input, f"You are {call.agent.name}.")

    options = BanzHooks(known, session_id="chat").options(RunConfig(call_model_input_filter=sign))
    asked = [{"role": "user", "content": [{"type": "input_text", "text": QUESTION}]}]
    asyncio.run(Runner.run(agent_with(handoffs=[agent_with("porter")]), asked, **options))
    system, recalled, *_ = model.shown[-1]
    assert system["content"].startswith("You are porter.")
    assert "Answer in French" in system["content"]
    assert "locker 12" in recalled["content"]
    assert turns(known, "chat") == [[QUESTION, "Noted."]]


def test_the_agent_answers_without_memory(absent, model):
    result = asyncio.run(Runner.run(agent_with(), "Hi", **BanzHooks(absent).options()))
    assert result.final_output == "Noted."
