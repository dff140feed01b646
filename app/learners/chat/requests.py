"""The data sent to the chat model, cut to a bounded size."""

import json
from collections.abc import Sequence

from app.learners.base import Message, Turn
from app.learners.chat.grounding import keepable
from app.text.dates import absolute_dates

MAX_CALLS = 4
MAX_MEMORIES = 12
_CALL_CHARS = 6000
_PIECE_CHARS = 1500
_ASSISTANT_CHARS = 600
_EARLIER_MESSAGES = 6
_EARLIER_CHARS = 400
_KNOWN_CHARS = 300
_MEMORY_CHARS = 1500
_FACT_CHARS = 3000
_MESSAGE_OVERHEAD_CHARS = 30


def extraction_requests(turn: Turn) -> list[str]:
    """One request for most turns. Of a very long one, the two ends are sent."""
    batches: list[list[Message]] = [[]]
    room = _CALL_CHARS
    for piece in _pieces(turn):
        size = len(piece.text) + _MESSAGE_OVERHEAD_CHARS
        if size > room:
            batches.append([])
            room = _CALL_CHARS
        batches[-1].append(piece)
        room -= size
    batches = [batch for batch in batches if any(piece.role == "user" for piece in batch)]
    del batches[MAX_CALLS // 2 : -MAX_CALLS // 2]
    context = {
        "date": f"{turn.ended_at:%Y-%m-%d, %A}",
        "known": [_shortened(text, _KNOWN_CHARS) for text in turn.known[:MAX_MEMORIES]],
        "earlier": [
            {"role": message.role, "text": _shortened(message.text, _EARLIER_CHARS)}
            for message in turn.earlier[-_EARLIER_MESSAGES:]
            if message.role in ("user", "assistant")
        ],
    }
    return [_json({**context, "messages": [vars(piece) for piece in batch]}) for batch in batches]


def comparison_request(text: str, memories: Sequence[str]) -> str:
    """Ids count from 1."""
    listed = [
        {"id": number, "text": _shortened(memory, _MEMORY_CHARS)}
        for number, memory in enumerate(memories, start=1)
    ]
    return _json({"memories": listed, "fact": _shortened(text, _FACT_CHARS)})


def _pieces(turn: Turn) -> list[Message]:
    pieces: list[Message] = []
    for message in turn.messages:
        if message.role == "assistant":
            pieces.append(Message("assistant", _shortened(message.text, _ASSISTANT_CHARS)))
        elif message.role == "user":
            # Models are poor at calendars, so they are given the dates already worked out.
            sentences = [absolute_dates(each, turn.ended_at) for each in keepable(message.text)]
            pieces += [Message("user", text) for text in _packed(sentences)]
    return pieces


def _packed(sentences: list[str]) -> list[str]:
    packed: list[str] = []
    for sentence in sentences:
        if packed and len(packed[-1]) + len(sentence) < _PIECE_CHARS:
            packed[-1] += "\n" + sentence
        else:
            packed.append(_shortened(sentence, _PIECE_CHARS))
    return packed


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[-limit // 2 :]}"


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False)
