"""From an entry as it was written to something that can be stored."""

from datetime import UTC, datetime, time
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from app import limits
from app.schemas.common import Metadata
from app.schemas.transfer import ExportedMemory, ExportedProject, ExportedTurn, ExportedVersion
from app.services.memories.content import Content, Draft, PastVersion
from app.services.transfer.readers.entry import (
    BadFile,
    Entry,
    Kind,
    PastLimit,
    Reading,
    Section,
    as_tags,
    keyed,
    keyword,
)
from app.text.dates import UnreadableTime, read_time
from app.text.normalize import normalized

_TIMES = ("created_at", "updated_at", "said_at", "expires_at")
_POWERSHELL_LEFTOVERS = ("System.Object[]", "System.Collections.")
_METADATA: TypeAdapter[dict[str, Any]] = TypeAdapter(Metadata)

Model = TypeVar("Model", bound=BaseModel)


class ImportedMemory(NamedTuple):
    draft: Draft
    project: str | None
    """The id that the file gives its project or topic."""


Checked = ImportedMemory | ExportedProject | ExportedTurn


def checked(entry: Entry, reading: Reading) -> Checked:
    if entry.section is Section.PROJECTS:
        return _validated(ExportedProject, entry, _own_fields(ExportedProject, entry))
    if entry.section is Section.TURNS:
        return _validated(ExportedTurn, entry, _own_fields(ExportedTurn, entry))
    in_project = entry.section is Section.PROJECT_MEMORIES
    project = str(entry.fields.get("project"))[: limits.NAME_CHARS] if in_project else None
    return ImportedMemory(_draft(entry, reading), project)


def _draft(entry: Entry, reading: Reading) -> Draft:
    memory = _validated(ExportedMemory, entry, _state(entry, entry.fields, reading))
    history = entry.fields.get("versions") or []
    if isinstance(history, str):
        raise _flattened(entry)
    history = history if isinstance(history, list) else [history]
    if len(history) > limits.ENTRY_VERSIONS:
        raise PastLimit(entry.place, "one entry", limits.ENTRY_VERSIONS, "versions")
    past = []
    for number, written in enumerate(history, start=1):
        state = _state(entry, keyed(written), reading) if isinstance(written, dict) else written
        one = _validated(ExportedVersion, entry, state, f"versions.{number}")
        past.append(
            PastVersion(Content.of(one), one.status, one.action, one.reason, one.created_at)
        )
    return Draft(Content.of(memory), memory.status, memory.created_at, memory.updated_at, past)


def _validated(model: type[Model], entry: Entry, fields: Any, *within: str) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        path = (str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        field = ".".join([*within, *path])[: limits.NAME_CHARS]
        problem = first["msg"].removeprefix("Value error, ")
        raise BadFile(entry.place, f"{field}: {problem}.", field=field) from None


def _own_fields(model: type[BaseModel], entry: Entry) -> dict[str, Any]:
    written = {name: entry.fields.get(keyword(name)) for name in model.model_fields}
    return {name: value for name, value in written.items() if value is not None}


def _state(entry: Entry, fields: dict[str, Any], reading: Reading) -> dict[str, Any]:
    """Only what a memory may bring along: an id, owner or scope is passed over."""
    if _was_flattened(fields):
        raise _flattened(entry)
    state = {"text": fields.get("text"), "tags": as_tags(fields.get("tags"))}
    for name in ("title", "reason", "status", "action", "pinned"):
        if (value := fields.get(name)) not in (None, ""):
            is_word = name in ("status", "action") and isinstance(value, str)
            state[name] = keyword(value) if is_word else value
    for name in _TIMES:
        if (value := fields.get(keyword(name))) is not None:
            state[name] = _time(entry, name, value)
    if metadata := fields.get("metadata"):
        state["metadata"] = _metadata(entry, metadata, reading)
    # Our own export comes back exactly as it left.
    return state if entry.kind is Kind.EXPORT else {n: _composed(v) for n, v in state.items()}


def _time(entry: Entry, name: str, value: Any) -> datetime | None:
    try:
        moment = read_time(value)
    except UnreadableTime as error:
        advice = "Write it like 2026-03-10 or 2026-03-10T08:30:00+08:00."
        raise BadFile(entry.place, f"{name}: {error}. {advice}", "bad_date", field=name) from None
    is_last_day = name == "expires_at" and isinstance(value, str) and ":" not in value
    if moment and is_last_day and moment.time() == time.min:
        return datetime.combine(moment, time.max, UTC)
    return moment


def _metadata(entry: Entry, written: Any, reading: Reading) -> dict[str, Any]:
    """Other tools' metadata may be nested or large, which is no reason to refuse a memory."""
    given = (written if isinstance(written, dict) else {"unnamed": [written]}).items()
    flat = {name: value for name, value in given if not isinstance(value, dict | list | None)}
    try:
        kept = _METADATA.validate_python(flat)
    except ValidationError:
        kept = {}
    if len(kept) < sum(value is not None for _, value in given):
        message = f"Metadata that is nested or over {limits.METADATA_BYTES} bytes is left out."
        reading.warn_once("metadata_dropped", message, entry.place)
    return kept


def _composed(value: Any) -> Any:
    """macOS writes an accent as a character of its own, and web pages have no-break spaces."""
    if isinstance(value, list):
        return [_composed(part) if isinstance(part, str) else part for part in value]
    return normalized(value, "NFC").replace("\u00a0", " ") if isinstance(value, str) else value


def _was_flattened(fields: dict[str, Any]) -> bool:
    """Past its `-Depth`, PowerShell writes an object as "@{…}" and joins a list with spaces."""
    tags = fields.get("tags")
    if fields.get("versions") == "" and isinstance(tags, str) and " " in tags:
        return True
    return _is_leftover(tags) or (len(fields) == 1 and _is_leftover(fields.get("text")))


def _is_leftover(value: Any) -> bool:
    if not isinstance(value, str):
        return False
    return value.startswith(_POWERSHELL_LEFTOVERS) or (value[:2], value[-1:]) == ("@{", "}")


def _flattened(entry: Entry) -> BadFile:
    advice = "In PowerShell, write the file with `ConvertTo-Json -Depth 10`."
    return BadFile(entry.place, f"a list or object was flattened to text. {advice}")
