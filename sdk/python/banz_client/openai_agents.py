"""Memory for the OpenAI Agents SDK: `Runner.run(agent, text, **BanzHooks(memory).options())`."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict, cast

from agents import Agent, AgentHookContext, RunConfig, RunHooks, TResponseInputItem
from agents.run import CallModelData, ModelInputData

from .memory import TurnContext, UserMemory


class RunOptions(TypedDict):
    hooks: RunHooks[Any]
    run_config: RunConfig


class BanzHooks(RunHooks[Any]):
    """For one run at a time. Subclass it to add hooks of your own."""

    def __init__(self, memory: UserMemory, *, session_id: str | None = None) -> None:
        self._memory, self._session_id = memory, session_id
        self._context = TurnContext("")

    def options(self, run_config: RunConfig | None = None) -> RunOptions:
        """Arguments for `Runner`. An input filter in `run_config` runs before memory is added."""
        run_config = run_config or RunConfig()
        earlier = run_config.call_model_input_filter

        async def add_memory(call: CallModelData[Any]) -> ModelInputData:
            shown = earlier(call) if earlier else call.model_data
            return self._with_memory(await shown if inspect.isawaitable(shown) else shown)

        return RunOptions(
            hooks=self, run_config=replace(run_config, call_model_input_filter=add_memory)
        )

    async def on_agent_start(self, context: AgentHookContext[Any], agent: Agent[Any]) -> None:
        """After a handoff the message is the same, or filtered out, and is not recalled again."""
        at = _last_user(context.turn_input)
        if at is not None and (said := _text(context.turn_input[at])) != self._context.message:
            self._context = await self._memory.acontext(said, session_id=self._session_id)

    async def on_agent_end(
        self, context: AgentHookContext[Any], agent: Agent[Any], output: Any
    ) -> None:
        said, self._context = self._context.message, TurnContext("")
        reply = output if isinstance(output, str) else ""
        await self._memory.ahand_over(said, reply, session_id=self._session_id, raises=False)

    def _with_memory(self, shown: ModelInputData) -> ModelInputData:
        items = list(shown.input)
        # An item of its own: the runner tells what a provider has already by the items' content.
        if self._context.recalled and (at := _last_user(items)) is not None:
            items.insert(at, {"role": "user", "content": self._context.recalled})
        instructions = "\n\n".join(filter(None, [shown.instructions, self._context.profile]))
        return ModelInputData(items, instructions or None)


def _last_user(items: Sequence[TResponseInputItem]) -> int | None:
    return max((at for at, item in enumerate(items) if item.get("role") == "user"), default=None)


def _text(item: TResponseInputItem) -> str:
    content = cast(dict[str, Any], item)["content"]
    if isinstance(content, str):
        return content
    return "\n".join(part["text"] for part in content if part.get("type") == "input_text")
