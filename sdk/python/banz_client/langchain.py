"""Memory for a LangChain agent: `create_agent(model, middleware=[BanzMiddleware(memory)])`."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Any, NotRequired, TypeVar

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain.agents.middleware.types import PrivateStateAttr
from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage, SystemMessage
from langgraph.channels import UntrackedValue
from langgraph.config import get_config
from langgraph.runtime import Runtime

from .memory import TurnContext, UserMemory

Message = TypeVar("Message", bound=BaseMessage)
Request = ModelRequest[Any]
Response = ModelResponse[Any]


class _State(AgentState[Any]):
    # Untracked, so that no checkpoint keeps a copy of what may later be erased.
    banz_context: NotRequired[Annotated[TurnContext, UntrackedValue, PrivateStateAttr]]


class BanzMiddleware(AgentMiddleware[_State, Any]):
    """Takes one user's memory, or a function that finds it from each run's `Runtime`."""

    state_schema = _State

    def __init__(self, memory: UserMemory | Callable[[Runtime[Any]], UserMemory]) -> None:
        self._memory = memory if callable(memory) else lambda _: memory

    def before_model(self, state: _State, runtime: Runtime[Any]) -> dict[str, Any] | None:
        """Not `before_agent`, which a run that resumes after an interrupt does not pass."""
        if "banz_context" in state:
            return None
        said = _last_said(state["messages"])
        return {"banz_context": self._memory(runtime).context(said, session_id=_thread_id())}

    async def abefore_model(self, state: _State, runtime: Runtime[Any]) -> dict[str, Any] | None:
        if "banz_context" in state:
            return None
        said = _last_said(state["messages"])
        return {"banz_context": await self._memory(runtime).acontext(said, session_id=_thread_id())}

    def wrap_model_call(self, request: Request, handler: Callable[[Request], Response]) -> Response:
        return handler(_with_memory(request))

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        return await handler(_with_memory(request))

    def after_agent(self, state: _State, runtime: Runtime[Any]) -> None:
        self._memory(runtime).hand_over(*_turn(state), session_id=_thread_id(), raises=False)

    async def aafter_agent(self, state: _State, runtime: Runtime[Any]) -> None:
        await self._memory(runtime).ahand_over(*_turn(state), session_id=_thread_id(), raises=False)


def _thread_id() -> str | None:
    thread_id = get_config().get("configurable", {}).get("thread_id")
    return None if thread_id is None else str(thread_id)


def _last_human(messages: Sequence[AnyMessage]) -> int | None:
    return max((at for at, m in enumerate(messages) if isinstance(m, HumanMessage)), default=None)


def _last_said(messages: Sequence[AnyMessage]) -> str:
    at = _last_human(messages)
    return "" if at is None else str(messages[at].text)


def _turn(state: _State) -> tuple[str, str]:
    """The message as it was first seen, since summarizing may have replaced it."""
    if "banz_context" not in state:
        return "", ""
    last = state["messages"][-1]
    return state["banz_context"].message, str(last.text) if isinstance(last, AIMessage) else ""


def _with_memory(request: Request) -> Request:
    context = request.state.get("banz_context")
    if not isinstance(context, TurnContext):
        return request
    system, messages = request.system_message, list(request.messages)
    if context.profile:
        profile = context.profile
        system = _joined(system, system.content, profile) if system else SystemMessage(profile)
    if context.recalled and (at := _last_human(messages)) is not None:
        messages[at] = _joined(messages[at], context.recalled, messages[at].content)
    return request.override(system_message=system, messages=messages)


def _joined(message: Message, *contents: str | list[Any]) -> Message:
    """A copy of the message. Plain text stays plain, which every provider takes."""
    texts = [content for content in contents if isinstance(content, str)]
    if len(texts) == len(contents):
        return message.model_copy(update={"content": "\n\n".join(texts)})
    parts = [[{"type": "text", "text": c}] if isinstance(c, str) else c for c in contents]
    return message.model_copy(update={"content": [part for some in parts for part in some]})
