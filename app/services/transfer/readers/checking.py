"""From an entry as it was written to a memory that can be stored."""

from typing import Any

from pydantic import ValidationError

from app.schemas.transfer import ExportedMemory
from app.services.memories.content import Content, Draft, PastVersion
from app.services.transfer.readers.entry import Entry, Kind, bad_file, keyed, keyword
from app.services.transfer.readers.tags import as_tags
from app.text.dates import UnreadableTime, read_time
from app.text.normalize import normalized

_TIMES = {"createdat": "created_at", "updatedat": "updated_at"}
_POWERSHELL_LEFTOVERS = ("System.Object[]", "System.Collections.")


def draft_of(entry: Entry) -> Draft:
    memory = _state(entry, entry.fields)
    history = entry.fields.get("versions") or []
    if isinstance(history, dict):
        history = [history]
    if isinstance(history, list):
        history = [_state(entry, keyed(v)) if isinstance(v, dict) else v for v in history]
    elif isinstance(history, str):
        raise _flattened(entry)
    try:
        checked = ExportedMemory.model_validate(memory | {"versions": history})
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        problem = first["msg"].removeprefix("Value error, ")
        raise bad_file(entry.place, f"{field}: {problem}.") from None
    past = [
        PastVersion(Content.of(one), one.status, one.action, one.reason, one.created_at)
        for one in checked.versions
    ]
    return Draft(Content.of(checked), checked.status, checked.created_at, checked.updated_at, past)


def _state(entry: Entry, fields: dict[str, Any]) -> dict[str, Any]:
    """Only what a memory may bring along: an id, owner or scope is passed over."""
    if _was_flattened(fields):
        raise _flattened(entry)
    state = {"text": fields.get("text"), "tags": as_tags(fields.get("tags"))}
    for name in ("title", "reason", "status", "action"):
        if (value := fields.get(name)) not in (None, ""):
            is_word = name in ("status", "action") and isinstance(value, str)
            state[name] = keyword(value) if is_word else value
    for key, name in _TIMES.items():
        try:
            state[name] = read_time(fields.get(key))
        except UnreadableTime as error:
            advice = "Write it like 2026-03-10 or 2026-03-10T08:30:00+08:00."
            raise bad_file(entry.place, f"{name}: {error}. {advice}") from None
    # Our own export comes back exactly as it left.
    return state if entry.kind is Kind.EXPORT else {n: _composed(v) for n, v in state.items()}


def _composed(value: Any) -> Any:
    """macOS writes an accent as a character of its own."""
    if isinstance(value, list):
        return [_composed(part) if isinstance(part, str) else part for part in value]
    return normalized(value, "NFC") if isinstance(value, str) else value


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


def _flattened(entry: Entry) -> Exception:
    advice = "In PowerShell, write the file with `ConvertTo-Json -Depth 10`."
    return bad_file(entry.place, f"a list or object was flattened to text. {advice}")
