"""An import file, read an entry at a time and never held as objects all at once."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from typing import NamedTuple, TypeVar

from app import limits
from app.schemas.transfer import EVERY_USER, ExportedProject, ExportedTurn, ImportOptions
from app.services.memories.content import Draft, text_hash
from app.services.transfer.readers.checking import ImportedMemory, checked
from app.services.transfer.readers.entry import (
    BadFile,
    Entry,
    Kind,
    PastLimit,
    Place,
    Reading,
    Section,
    too_many_entries,
)
from app.services.transfer.readers.files import entries_of, refuse_if_too_many
from app.vocabulary import MemoryStatus

_SAMPLE_SIZE = 10
_BATCH_ENTRIES = 1_000
_BATCH_CHARS = 100_000
_USERS_NAMED = 10
_SECTIONS = {
    ImportedMemory: (Section.MEMORIES, Section.PROJECT_MEMORIES),
    ExportedTurn: (Section.TURNS,),
}

Item = TypeVar("Item", ImportedMemory, ExportedTurn)


class File(NamedTuple):
    data: bytes
    options: ImportOptions


class MemoryKey(NamedTuple):
    project: str | None
    text_hash: bytes


class TurnKey(NamedTuple):
    session_id: str
    turn_id: str
    source_of: list[bytes]


@dataclass
class Survey:
    """What a preview needs of a file. Memories and turns are known by their positions here."""

    digest: bytes
    reading: Reading
    kind: Kind | None = None
    memories: list[MemoryKey] = field(default_factory=list)
    forgotten: set[int] = field(default_factory=set)
    """The memories that say they were forgotten."""
    sample: list[Draft] = field(default_factory=list)
    projects: dict[str, ExportedProject] = field(default_factory=dict)
    turns: list[TurnKey] = field(default_factory=list)
    _named_projects: dict[str, Place] = field(default_factory=dict)
    _versions: int = 0
    _chars: int = 0

    @property
    def needs_a_user(self) -> bool:
        return len(self.reading.users) > 1 and self.reading.options.user is None

    def add(self, entry: Entry) -> None:
        self.kind = self.kind or entry.kind
        item = checked(entry, self.reading)
        if item.project is not None:
            self._named_projects.setdefault(item.project, entry.place)
        if isinstance(item, ExportedProject):
            self.projects[item.id] = item
        elif isinstance(item, ExportedTurn):
            hashes = [bytes.fromhex(digest) for digest in item.source_of]
            self.turns.append(TurnKey(item.session_id, item.turn_id, hashes))
        else:
            self._add_memory(item)
        if len(self.projects) > limits.IMPORT_PROJECTS:
            raise PastLimit(None, "an import", limits.IMPORT_PROJECTS, "projects and topics")

    def _add_memory(self, memory: ImportedMemory) -> None:
        draft = memory.draft
        if draft.status is MemoryStatus.FORGOTTEN:
            self.forgotten.add(len(self.memories))
        self.memories.append(MemoryKey(memory.project, text_hash(draft.content.text)))
        if len(self.sample) < _SAMPLE_SIZE:
            self.sample.append(Draft(draft.content, draft.status))
        self._versions += len(draft.history)
        if self._versions > limits.IMPORT_VERSIONS:
            raise PastLimit(None, "an import", limits.IMPORT_VERSIONS, "versions")
        # Repeated headings and column names can make a small file give a great deal of text.
        self._chars += len(draft.content.text)
        if self._chars > limits.IMPORT_BYTES:
            raise PastLimit(None, "an import's memories", limits.IMPORT_BYTES, "characters")

    def check_references(self) -> None:
        for named, place in self._named_projects.items():
            if named not in self.projects:
                raise BadFile(place, f'project: it is not in "{Section.PROJECTS}".')
        for topic in self.projects.values():
            if topic.project and self.projects[topic.project].project:
                raise BadFile(self._named_projects[topic.project], "project: it names a topic.")
        users, chosen = self.reading.users, self.reading.options.user
        if chosen not in (None, EVERY_USER, *users):
            raise self.choose_user(f'no memory in the file belongs to "{chosen}".')

    def choose_user(self, problem: str) -> BadFile:
        names = ", ".join(name for name, _ in self.reading.users.most_common(_USERS_NAMED))
        advice = f' Choose a user ({names}), or "{EVERY_USER}" for all.' if names else ""
        return BadFile(None, problem + advice, "choose_user")


def survey_file(file: File) -> Survey:
    """Checks every entry."""
    survey = Survey(sha256(file.data).digest(), Reading(file.options))
    refuse_if_too_many(file.data, survey.reading)
    entries = entries_of(file.data, survey.reading)
    for entry in islice(entries, limits.IMPORT_ENTRIES):
        survey.add(entry)
    if next(entries, None):
        raise too_many_entries()
    survey.check_references()
    return survey


def batches(file: File, kind: type[Item], positions: Container[int]) -> Iterator[list[Item]]:
    """The memories or turns at these positions, a bounded amount of text at a time."""
    reading = Reading(file.options)
    entries = (one for one in entries_of(file.data, reading) if one.section in _SECTIONS[kind])
    batch: list[Item] = []
    chars = 0
    for position, entry in enumerate(entries):
        if position in positions and isinstance(item := checked(entry, reading), kind):
            batch.append(item)
            chars += _chars(item)
            if len(batch) == _BATCH_ENTRIES or chars >= _BATCH_CHARS:
                yield batch
                batch, chars = [], 0
    if batch:
        yield batch


def _chars(item: ImportedMemory | ExportedTurn) -> int:
    if isinstance(item, ExportedTurn):
        return sum(len(message.text) for message in item.messages)
    # A version's row costs about as much as a hundred characters do.
    past = sum(100 + len(one.content.text) for one in item.draft.history)
    return len(item.draft.content.text) + past
