"""The rows of a new memory."""

from typing import Any, NamedTuple, TypeAlias
from uuid import UUID, uuid4

from app.db.tables import now
from app.schemas.transfer import ExportedMemory, ExportedState, ExportedVersion
from app.services.memories.content import Content, text_hash
from app.text.normalize import derive_title
from app.vocabulary import Origin, VersionAction

Draft: TypeAlias = ExportedMemory
"""Described as in an export file, so that an import can bring times and history."""


class NewRows(NamedTuple):
    memory: dict[str, Any]
    versions: list[dict[str, Any]]


def rows_for(draft: Draft, actor_id: UUID, scope_id: UUID, origin: Origin) -> NewRows:
    memory_id = uuid4()
    created_at = draft.created_at or draft.updated_at or now()
    updated_at = draft.updated_at or created_at
    history = list(draft.versions)
    content = Content.new(draft.title, draft.text, draft.tags)
    if not history or _state(history[-1]) != (content, draft.status):
        action = VersionAction.IMPORTED if origin is Origin.IMPORTED else VersionAction.CREATED
        current = draft.model_dump(include={"title", "text", "tags", "status"})
        history.append(ExportedVersion(**current, action=action, created_at=updated_at))
    memory = content.columns() | {
        "id": memory_id,
        "scope_id": scope_id,
        "status": draft.status,
        "origin": origin,
        "version": len(history),
        "content_version": len(history),
        "created_at": created_at,
        "updated_at": updated_at,
    }
    versions = [
        vars(past)
        | {
            "memory_id": memory_id,
            "version": number,
            "scope_id": scope_id,
            "title": past.title or derive_title(past.text),
            "text_hash": memory["text_hash"] if past.text == draft.text else text_hash(past.text),
            "actor_id": actor_id,
            "created_at": past.created_at or created_at,
        }
        for number, past in enumerate(history, start=1)
    ]
    return NewRows(memory, versions)


def _state(state: ExportedState) -> object:
    return Content.new(state.title, state.text, state.tags), state.status
