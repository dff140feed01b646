"""Device notes: Markdown files that never leave this computer."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from app import limits
from app.credentials import write_private
from app.device.errors import DeviceError, Duplicate, NotFound
from app.locations import config_dir
from app.text.normalize import canonical, clean, derive_title

_HEADING = re.compile(r"#[ \t]+(.+)\n*")
_NOT_IN_NAME = re.compile(r"[\W_]+")
_NAME_CHARS = 50
_RELEVANT_SHARE = 0.3


@dataclass(frozen=True)
class Note:
    id: str
    """The file's name without `.md`."""
    title: str
    """Its opening `# heading`, or else the start of its text."""
    text: str
    updated_at: datetime
    path: Path

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"updated_at": self.updated_at.isoformat(), "path": str(self.path)}


def notes_dir() -> Path:
    return config_dir() / "notes"


def list_notes() -> list[Note]:
    """Latest first. A file that cannot be read is left to `faults`."""
    found = []
    for path in _files().values():
        with suppress(DeviceError):
            found.append(_read(path))
    return sorted(found, key=lambda note: note.updated_at, reverse=True)


def note_ids() -> list[str]:
    """Also of the files that cannot be read."""
    return list(_files())


def faults() -> list[str]:
    """What is wrong with each file that cannot be read."""
    found = []
    for path in _files().values():
        try:
            _read(path)
        except DeviceError as error:
            found.append(error.detail)
    return found


def read_note(note_id: str) -> Note:
    return _read(path_of(note_id))


def add_note(text: str, title: str | None = None) -> Note:
    content = _content(text, title)
    same = canonical(clean(text))
    if twin := next((note for note in list_notes() if canonical(note.text) == same), None):
        raise Duplicate(f"The device note {twin.id} already says that.")
    name = _NOT_IN_NAME.sub("-", (title or derive_title(text)).lower())[:_NAME_CHARS].strip("-")
    notes_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    for number in count(1):
        path = notes_dir() / f"{name or 'note'}{f'-{number}' if number > 1 else ''}.md"
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
            break
    write_private(path, content)
    return _read(path)


def update_note(note_id: str, text: str | None = None, title: str | None = None) -> Note:
    """Only what is given changes. An empty title is derived from the text."""
    path = path_of(note_id)
    old_title, old_text = _parts(path)
    content = _content(old_text if text is None else text, old_title if title is None else title)
    write_private(path.resolve(), content)
    return _read(path)


def delete_note(note_id: str) -> None:
    path_of(note_id).unlink()


def path_of(note_id: str) -> Path:
    if path := _files().get(note_id):
        return path
    raise NotFound(f"There is no device note {note_id}.")


def _files() -> dict[str, Path]:
    paths = sorted(notes_dir().glob("[!.]*.[mM][dD]"))
    return {clean(path.stem): path for path in paths if path.is_file()}


def _parts(path: Path) -> tuple[str | None, str]:
    try:
        content = clean(path.read_text(encoding="utf-8-sig")).strip()
    except UnicodeDecodeError:
        raise DeviceError(f"{path} is not UTF-8. Save it again as UTF-8.") from None
    except OSError as error:
        raise DeviceError(f"{path} cannot be read ({error.strerror}).") from None
    heading = _HEADING.match(content)
    if heading and content[heading.end() :]:
        return heading[1].strip(), content[heading.end() :].strip()
    return None, content


def _read(path: Path) -> Note:
    title, text = _parts(path)
    note_id, changed = clean(path.stem), datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return Note(note_id, title or derive_title(text) or note_id, text, changed, path)


def _content(text: str, title: str | None) -> bytes:
    text, title = clean(text).strip(), " ".join(clean(title or "").split())
    if not text:
        raise DeviceError("text: must not be blank")
    if len(text) > limits.TEXT_CHARS:
        raise DeviceError(f"text: at most {limits.TEXT_CHARS:,} characters")
    if len(title) > limits.TITLE_CHARS:
        raise DeviceError(f"title: at most {limits.TITLE_CHARS} characters")
    return (f"# {title}\n\n{text}\n" if title else f"{text}\n").encode()


@dataclass(frozen=True)
class NoteHit:
    note: Note
    score: float
    """The share of words that match, which is about what the server gives a literal match."""
    relevant: bool
    """It is worth attaching to a task, not merely listing in a search."""


def search_notes(query: str) -> list[NoteHit]:
    """Every note that shares a word with the query, best first, as the server's literal search."""
    notes = [note for note in list_notes() if note.text]
    if not notes or not query.strip():
        return []
    # The Chinese dictionaries load slowly, so only those who have notes wait for them.
    from app.search.terms import is_identifier, query_terms, text_terms

    asked = set(query_terms(query))
    matches = [asked.intersection(text_terms(f"{note.title}\n{note.text}")) for note in notes]
    holders = Counter(term for matched in matches for term in matched)

    def weight(terms: set[str]) -> float:
        return float(sum(max(holders[term], 1) ** -0.5 for term in terms)) or 1.0

    hits = []
    for note, matched in zip(notes, matches, strict=True):
        if not matched:
            continue
        share = weight(matched) / weight(asked)
        # A long message is about a note when it holds much of that note, or of its title.
        for part in (note.title, note.text):
            own = set(query_terms(part))
            if len(common := own & asked) >= min(2, len(own)) > 0:
                share = max(share, 0.8 * weight(common) / weight(own))
        relevant = share >= _RELEVANT_SHARE or any(map(is_identifier, matched))
        hits.append(NoteHit(note, share, relevant))
    return sorted(hits, key=lambda hit: -hit.score)
