"""What the user and the assistant said, out of each tool's own records.

None of these formats is documented by its maker, so a record of an unknown shape is passed over.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from app.device.client import Json
from app.device.files import digest

# What Claude Code puts into a user's message, or writes in the user's name.
_INJECTED = re.compile(
    r"<(system-reminder|command-\w+|local-command-\w+|bash-\w+|ide_\w+|[\w-]+-hook"
    r"|[\w-]+-notification|teammate-message)\b[^>]*>.*?(?:</\1>|\Z)"
    r"|\A\[Request interrupted by user[^\]]*\]|</?user-memory-input>",
    re.DOTALL,
)
_NOT_THE_USER = ("isMeta", "isCompactSummary", "isVisibleInTranscriptOnly")
# Codex's editor extension puts the open files above this.
_REQUEST_FOR_CODEX = "## My request for Codex:"
_SPOKEN_PARTS = ("text", "Text", "audio_transcription")
_CHATGPT_CITATION = re.compile("\ue200[^\ue201]*\ue201|【\\d+[:†][^】]*】")


@dataclass
class PastTurn:
    id: str
    asked: str
    started_at: datetime
    ended_at: datetime
    folder: str | None = None
    replies: list[str] = field(default_factory=list)


@dataclass
class Chat:
    tool: str
    session_id: str = ""
    turns: list[PastTurn] = field(default_factory=list)
    left_out: bool = False
    """It is a subagent's, or the user told the tool not to remember it."""
    _awaits_reply: bool = False

    def ask(self, turn_id: Any, text: str, at: datetime | None, folder: Any = None) -> None:
        """A message without words, such as a command, ends a turn and begins none."""
        at = at or (self.turns[-1].ended_at if self.turns else None)
        self._awaits_reply = bool(at and text.strip())
        if at and text.strip():
            turn_id = str(turn_id or digest(at.isoformat(), text))
            self.turns.append(PastTurn(turn_id, text.strip(), at, at, _text(folder) or None))

    def reply(self, text: str, at: datetime | None) -> None:
        if self._awaits_reply and text.strip() and text.strip() not in self.turns[-1].replies:
            turn = self.turns[-1]
            turn.replies.append(text.strip())
            turn.ended_at = max(turn.ended_at, at or turn.ended_at)


def from_transcript(records: Iterable[Json]) -> Chat:
    """A file of one record a line."""
    claude_code, codex = Chat("claude-code"), _Codex()
    for record in records:
        if "payload" in record:
            codex.read(record)
        else:
            _read_claude_code(claude_code, record)
    return codex.chat if codex.chat.session_id else claude_code


def from_export(conversation: Json) -> Chat | None:
    """One of the conversations in an account's export."""
    if isinstance(conversation.get("mapping"), dict):
        return _chatgpt(conversation)
    return _claude_ai(conversation) if "chat_messages" in conversation else None


def _read_claude_code(chat: Chat, record: Json) -> None:
    if record.get("isSidechain"):
        chat.left_out = not chat.turns
        return
    message, at = _object(record.get("message")), _time(record.get("timestamp"))
    attachment = _object(record.get("attachment"))
    content = message.get("content")
    if record.get("type") == "assistant":
        if not record.get("isApiErrorMessage") and message.get("model") != "<synthetic>":
            chat.reply(_words(content), at)
        return
    if attachment.get("type") == "queued_command":
        content = attachment.get("prompt")
    elif record.get("type") != "user" or any(map(record.get, _NOT_THE_USER)):
        return
    if any(part.get("type") == "tool_result" for part in _objects(content)):
        return
    is_human = _object(record.get("origin")).get("kind", "human") == "human"
    chat.session_id, chat.left_out = _text(record.get("sessionId")) or chat.session_id, False
    said = _INJECTED.sub("", _words(content)) if is_human else ""
    # Hooks go by the folder where it was started, and `cwd` wanders as the agent works.
    chat.ask(
        record.get("uuid"), said, at, chat.turns[0].folder if chat.turns else record.get("cwd")
    )


class _Codex:
    """Its `response_item` records repeat these events, with injected context."""

    def __init__(self) -> None:
        self.chat = Chat("codex")
        self._folder: Any = None
        self._last_spelling: Any = None

    def read(self, record: Json) -> None:
        chat, payload = self.chat, _object(record["payload"])
        if record.get("type") in ("session_meta", "turn_context"):
            self._folder = payload.get("cwd") or self._folder
        # A fork goes on with a copy of its parent's records.
        if record.get("type") == "session_meta" and not chat.session_id:
            chat.session_id = _text(payload.get("id"))
            chat.left_out = "subagent" in _object(payload.get("source"))
        elif record.get("type") == "event_msg":
            self._read_event(payload, _time(record.get("timestamp")))

    def _read_event(self, event: Json, at: datetime | None) -> None:
        chat = self.chat
        item = _object(event.get("item")) if event.get("type") == "item_completed" else event
        kind, text = item.get("type"), _words(item.get("message") or item.get("content"))
        if kind in ("user_message", "UserMessage"):
            said = text.rpartition(_REQUEST_FOR_CODEX)[2].strip()
            unanswered = chat.turns and not chat.turns[-1].replies
            # Some releases write a message in both spellings.
            if not (unanswered and chat.turns[-1].asked == said and kind != self._last_spelling):
                chat.ask(item.get("id"), said, at, self._folder)
            self._last_spelling = kind
        elif kind in ("agent_message", "AgentMessage") and item.get("phase") != "commentary":
            chat.reply(text, at)
        elif kind == "thread_rolled_back" and isinstance(count := event.get("num_turns"), int):
            del chat.turns[max(len(chat.turns) - count, 0) :]
            chat.ask(None, "", at)


def _chatgpt(conversation: Json) -> Chat:
    chat = Chat("chatgpt", _text(conversation.get("conversation_id") or conversation.get("id")))
    chat.left_out = bool(conversation.get("is_do_not_remember"))
    nodes = {key: _object(node) for key, node in conversation["mapping"].items()}
    began = _time(conversation.get("create_time"))
    for key, node in _branch(nodes, conversation.get("current_node"), "parent", _chatgpt_time):
        message = _object(node.get("message"))
        content, role = _object(message.get("content")), _object(message.get("author")).get("role")
        hidden = _object(message.get("metadata")).get("is_visually_hidden_from_conversation")
        is_speech = content.get("content_type", "text") in ("text", "multimodal_text")
        if hidden or not is_speech or message.get("recipient") not in ("all", None):
            continue
        text, at = _words(content.get("parts")), _chatgpt_time(node)
        if role == "user":
            chat.ask(key, text, at or (None if chat.turns else began))
        elif role == "assistant":
            chat.reply(_CHATGPT_CITATION.sub("", text), at)
    return chat


def _chatgpt_time(node: Json) -> datetime | None:
    return _time(_object(node.get("message")).get("create_time"))


def _claude_ai(conversation: Json) -> Chat:
    chat = Chat("claude-ai", _text(conversation.get("uuid")))
    messages = _objects(conversation["chat_messages"])
    by_id = {_text(message.get("uuid")): message for message in messages}
    if any(str(message.get("parent_message_uuid")) in by_id for message in messages):
        leaf = conversation.get("current_leaf_message_uuid")
        branch = _branch(by_id, leaf, "parent_message_uuid", lambda m: _time(m.get("created_at")))
        messages = [message for _, message in branch]
    for message in messages:
        # `text` also holds the thinking, and placeholders for the tools.
        text = _words(message.get("content") or message.get("text"))
        at = _time(message.get("created_at") or conversation.get("created_at"))
        if message.get("sender") == "human":
            chat.ask(message.get("uuid"), text or _text(message.get("text")), at)
        elif message.get("sender") == "assistant":
            chat.reply(text, at)
    return chat


def _branch(
    nodes: dict[str, Json], leaf: Any, parent: str, time_of: Callable[[Json], datetime | None]
) -> Iterator[tuple[str, Json]]:
    """Edits and retries make a tree. This is the path to the given leaf, or to the latest."""
    key = _text(leaf)
    if key not in nodes:
        never = datetime.min.replace(tzinfo=UTC)
        key = max(reversed(nodes), key=lambda one: time_of(nodes[one]) or never, default="")
    path: dict[str, Json] = {}
    while key in nodes and key not in path:
        path[key] = nodes[key]
        key = _text(nodes[key].get(parent))
    return reversed(path.items())


def _words(content: Any) -> str:
    """Without pictures, thinking and tool calls."""
    if not isinstance(content, list):
        return _text(content)
    return "\n".join(filter(None, map(_words_of_part, content)))


def _words_of_part(part: Any) -> str:
    if not isinstance(part, dict):
        return _text(part)
    is_spoken = (part.get("type") or part.get("content_type")) in _SPOKEN_PARTS
    return _text(part.get("text")) if is_spoken else ""


def _time(value: Any) -> datetime | None:
    try:
        if isinstance(value, str):
            moment = datetime.fromisoformat(value)
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        return datetime.fromtimestamp(value, UTC) if value else None
    except (ValueError, TypeError, OverflowError, OSError):
        return None


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _objects(value: Any) -> list[Json]:
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []
