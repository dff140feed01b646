"""An import file, read an entry at a time and never held as objects all at once."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice

from app import limits
from app.services.memories.content import Draft, text_hash
from app.services.transfer.readers.checking import draft_of
from app.services.transfer.readers.entry import Kind, too_many_entries
from app.services.transfer.readers.recognising import entries_of
from app.vocabulary import MemoryStatus

_SAMPLE_SIZE = 10
_BATCH_ENTRIES = 1_000
_BATCH_CHARS = 100_000


@dataclass
class Survey:
    """What a preview needs of a file."""

    digest: bytes
    kind: Kind = Kind.EXPORT
    hashes: list[bytes] = field(default_factory=list)
    forgotten: set[int] = field(default_factory=set)
    """Positions of the entries that say they were forgotten."""
    sample: list[Draft] = field(default_factory=list)


def survey_file(data: bytes) -> Survey:
    """Checks every entry."""
    # Counting costs a fraction of checking, so a file past the limit is refused soon.
    if next(islice(entries_of(data), limits.IMPORT_ENTRIES, None), None):
        raise too_many_entries()
    survey = Survey(sha256(data).digest())
    for position, entry in enumerate(entries_of(data)):
        draft = draft_of(entry)
        survey.hashes.append(text_hash(draft.content.text))
        if draft.status is MemoryStatus.FORGOTTEN:
            survey.forgotten.add(position)
        if position < _SAMPLE_SIZE:
            survey.sample.append(draft)
        if position == 0:
            survey.kind = entry.kind
    return survey


def batches(data: bytes, positions: Container[int]) -> Iterator[list[Draft]]:
    """The entries at these positions, a bounded amount of text at a time."""
    batch: list[Draft] = []
    chars = 0
    for position, entry in enumerate(entries_of(data)):
        if position in positions:
            batch.append(draft := draft_of(entry))
            chars += len(draft.content.text) + sum(len(past.content.text) for past in draft.history)
            if len(batch) == _BATCH_ENTRIES or chars >= _BATCH_CHARS:
                yield batch
                batch, chars = [], 0
    if batch:
        yield batch
