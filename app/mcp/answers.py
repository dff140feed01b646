"""The API's answers as tool results: words for the model, and fields for programs."""

from typing import Any

from mcp.types import CallToolResult, TextContent

from app.text import block
from app.vocabulary import Outcome

Json = dict[str, Any]

SWITCHED_OFF = "switched_off"
"""A note: this computer hands no first messages to memory."""

_NOTES = {
    SWITCHED_OFF: "This computer's switch is off, so only its own notes were read.",
    "injection_off": "The user has turned recall off.",
    "shared_not_recalled": "The user has turned recall of shared memory off.",
}
_OUTCOMES = {
    Outcome.CREATED: "Remembered as {memory_id}.",
    Outcome.DUPLICATE: "Already known as {memory_id}. Nothing changed.",
    Outcome.SUPPLEMENTED: "Added to the memory {memory_id}.",
    Outcome.REVIEW: "Nothing has changed yet: it waits for a person, as the review {review_id}.",
    Outcome.BLOCKED: "Not stored: the user forgot or rejected this. Do not propose it again.",
}
_ITEM_FIELDS = ("id", "scope_id", "title", "text", "tags", "updated_at", "score")


def recalled(answer: Json) -> CallToolResult:
    lines = [answer["prompt"], *_remarks(answer)]
    if answer["status"] == "timed_out" and not answer.get("error"):
        lines.append("Recall ran out of time.")
    # The texts are in the prompt. Given twice, they would break the budget.
    fields = {name: answer[name] for name in ("status", "prompt", "notes")}
    fields["memory_ids"] = [item["id"] for item in answer["items"]]
    text = "\n".join(filter(None, lines)) or "Nothing that is remembered bears on this."
    return _result(text, fields | _error(answer))


def found(answer: Json) -> CallToolResult:
    items = [{name: item[name] for name in _ITEM_FIELDS} for item in answer["items"]]
    # In the block, so that it is marked as data and is not learned again.
    lines = [
        block.wrap(block.memory_entry({"scope_kind": "found"} | item) for item in answer["items"])
        or "Nothing was found.",
        *_remarks(answer),
    ]
    return _result("\n".join(filter(None, lines)), {"items": items} | _error(answer))


def proposed(answer: Json) -> CallToolResult:
    return _result(_OUTCOMES[answer["outcome"]].format(**answer), answer)


def _remarks(answer: Json) -> list[str | None]:
    return [*map(_NOTES.get, answer["notes"]), answer.get("error")]


def _error(answer: Json) -> Json:
    return {"error": answer["error"]} if answer.get("error") else {}


def _result(text: str, fields: Json) -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=fields)
