import asyncio
from dataclasses import dataclass

import pytest
from banz_client import Banz
from banz_client.langchain import BanzMiddleware
from conftest import turns
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

QUESTION = "Which locker has the ferry ticket?"
THREAD = {"configurable": {"thread_id": "chat"}}
WAYS = {
    "invoke": lambda agent, *given: agent.invoke(*given),
    "ainvoke": lambda agent, *given: asyncio.run(agent.ainvoke(*given)),
    "stream": lambda agent, *given: list(agent.stream(*given, stream_mode="messages")),
}


def opening_hours() -> str:
    """When the harbour is open."""
    return "tool output"


def agent_with(memory, *middleware, **options):
    chat = ChatOpenAI(model="any", use_responses_api=False)
    return create_agent(chat, middleware=[BanzMiddleware(memory), *middleware], **options)


def saying(content):
    return {"messages": [{"role": "user", "content": content}]}


@pytest.mark.parametrize("way", WAYS)
def test_the_model_is_shown_memory_and_each_turn_is_handed_over_once(known, model, way):
    saver = InMemorySaver()
    agent = agent_with(known, tools=[opening_hours], system_prompt="Be kind.", checkpointer=saver)
    for message in (QUESTION, "Thanks"):
        WAYS[way](agent, saying(message), THREAD)

    (system, asked), after_tool, later, _ = model.shown
    assert system["content"].startswith("Be kind.")
    assert "Answer in French" in system["content"]
    assert "locker 12" in asked["content"]
    assert asked["content"].endswith(QUESTION)
    assert after_tool[:2] == [system, asked]
    assert (later[0], later[1]["content"], later[-1]["content"]) == (system, QUESTION, "Thanks")
    assert turns(known, "chat") == [[QUESTION, "Noted."], ["Thanks", "Noted."]]
    assert "locker 12" not in repr([saver.blobs, saver.writes])


def test_one_agent_serves_each_user_their_own(banz, known, model):
    @dataclass
    class Customer:
        id: str

    agent = agent_with(lambda runtime: banz.user(runtime.context.id), context_schema=Customer)
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    for user_id in (known.user_id, f"not {known.user_id}"):
        agent.invoke(saying([{"type": "text", "text": QUESTION}, image]), context=Customer(user_id))
    (_, own), (other,) = model.shown
    assert "locker 12" in own["content"][0]["text"]
    assert own["content"][1:] == other["content"]


def test_a_run_that_resumes_keeps_its_memory(known, model):
    approval = HumanInTheLoopMiddleware({"opening_hours": True})
    agent = agent_with(known, approval, tools=[opening_hours], checkpointer=InMemorySaver())
    agent.invoke(saying(QUESTION), THREAD)
    assert turns(known, "chat") == []
    agent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), THREAD)
    assert "locker 12" in model.shown[-1][1]["content"]
    assert turns(known, "chat") == [[QUESTION, "Noted."]]


def test_the_agent_answers_without_memory(absent, model, caplog):
    with Banz(token="revoked") as refusing:
        for memory in (absent, refusing.user("a")):
            assert agent_with(memory).invoke(saying("Hi"))["messages"][-1].text == "Noted."
    assert caplog.text.count("Going on without memory") == 4
