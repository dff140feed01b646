from datetime import datetime
from enum import StrEnum, auto
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import BaseModel, BeforeValidator, Field

from app import limits
from app.schemas.common import (
    Cleaned,
    Metadata,
    Name,
    Output,
    Params,
    Reason,
    Tag,
    Text,
    Time,
    Title,
)
from app.schemas.learning import Message
from app.schemas.memories import NewContent
from app.vocabulary import JobStatus, MemoryStatus, VersionAction

FORMAT_VERSION = 1
EVERY_USER = "*"


class ExportedState(NewContent):
    status: MemoryStatus = MemoryStatus.ACTIVE
    created_at: Time | None = None


class ExportedVersion(ExportedState):
    action: VersionAction = VersionAction.IMPORTED
    reason: Reason | None = None


class ExportedMemory(ExportedState):
    updated_at: Time | None = None
    versions: list[ExportedVersion] = Field([], description="Oldest first.")


class ExportedProject(BaseModel):
    """A personal project, or a topic of one."""

    id: Name = Field(description="What the file's other entries call it.")
    name: Name
    project: Name | None = Field(None, description="For a topic, the id of its project.")


class ExportedProjectMemory(ExportedMemory):
    project: Name = Field(description="The id of its project or topic.")


class ExportedTurn(BaseModel):
    session_id: Name
    turn_id: Name
    project: Name | None = Field(None, description="The personal project or topic it was said in.")
    messages: list[Message] = Field(min_length=1, max_length=limits.TURN_MESSAGES)
    ended_at: Time
    metadata: Metadata = {}
    learned: bool = Field(True, description="If not, it is learned from after the import.")
    quotable: bool = Field(True, description="Whether recall may give excerpts of it.")
    source_of: list[Annotated[str, Field(pattern="^[0-9a-f]{64}$")]] = Field(
        [],
        max_length=limits.BATCH_IDS,
        description="The memories that were learned from it, by the hashes of their texts.",
    )


class Export(BaseModel):
    format: Literal["banz-memory"]
    version: Literal[1]
    exported_at: Time
    memories: list[ExportedMemory]
    personal_projects: list[ExportedProject] = Field([], description="With `everything`.")
    project_memories: list[ExportedProjectMemory] = Field([], description="With `everything`.")
    conversation_turns: list[ExportedTurn] = Field([], description="With `everything`.")


class ExportContents(Output):
    memories: int = Field(description="In the personal scope, active and forgotten.")
    projects: int = Field(description="Personal projects, which only `everything` exports.")
    conversations: int = Field(description="Which only `everything` exports.")


class ImportFormat(StrEnum):
    JSON = auto()
    CSV = auto()
    NOTE = auto()
    LIST = auto()
    LINES = auto()
    MARKDOWN = auto()


def _family(name: Any) -> Any:
    """What a preview gives as `format` can be named too."""
    in_json = ("banz-memory", "banz-notes", "mem0", "openmemory", "mcp-memory", "jsonl")
    return ImportFormat.JSON if name in in_json else name


class ImportOptions(BaseModel):
    """Send the same to the preview and to the import."""

    name: Annotated[str, Field(max_length=limits.FILE_NAME_CHARS), Cleaned] | None = Field(
        None, description="The file's name. `.json` must be JSON, and `.csv` a table."
    )
    format: Annotated[ImportFormat | None, BeforeValidator(_family)] = Field(
        None,
        description="When the guess is wrong. `note` is one memory a file, `lines` one a line, and"
        " `markdown` one a paragraph or item, each with its heading.",
    )
    user: Name | None = Field(
        None, description="Whose memories to take from a file that has several users'. `*` is all."
    )


class ImportRequest(ImportOptions):
    fingerprint: str = Field(description="From the preview.")


class ImportSample(Output):
    title: Title
    text: Text
    tags: list[Tag]
    duplicate: bool
    status: MemoryStatus = Field(
        description="Forgotten if it arrives so, or you forgot or erased it."
    )


class ImportNotice(Output):
    reason: str = Field(description="Stable: programs may branch on it.", examples=["template"])
    message: str
    place: str | None = Field(examples=["templates/daily.md"])
    params: Params


class ImportUser(Output):
    id: str = Field(examples=["alice"])
    memories: int


class ImportCounts(Output):
    total: int
    new: int
    duplicate: int = Field(description="Held already, since forgotten or erased, or repeated.")


class ImportResult(ImportCounts):
    new_projects: int | None = Field(None, description="Only of an export of everything.")
    new_turns: int | None = Field(None, description="Only of an export of everything.")


class ImportPreview(ImportCounts):
    format: str = Field(description="What the file was read as.", examples=["banz-memory"])
    sample: list[ImportSample]
    fingerprint: str = Field(description="Import needs it, to do only what was previewed.")
    more: int = Field(description="How many memories there are beyond the sample.")
    forgotten: int = Field(description="How many arrive forgotten, or stay forgotten or erased.")
    new_projects: int = Field(0, description="Personal projects and topics that it would make.")
    new_turns: int = Field(0, description="Turns of conversations that it would put back.")
    split: list[ImportNotice] = Field(description="What was too long: the first 100.")
    split_total: int
    skipped: list[ImportNotice] = Field(description="What gives no memory: the first 100.")
    skipped_total: int
    warnings: list[ImportNotice]
    users: list[ImportUser] = Field(description="Whose memories the file says it holds.")


class ImportJob(Output):
    id: UUID
    status: JobStatus
    done: int = Field(description="Memories and turns written. None shows until all are.")
    total: int | None = Field(description="How many there are to write, once the file is read.")
    result: ImportResult | None
    error: str | None
    error_code: str | None = Field(examples=["fingerprint_mismatch"])
    created_at: datetime
    finished_at: datetime | None
