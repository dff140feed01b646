from typing import Literal

from pydantic import BaseModel, Field

from app.schemas.common import Output, Reason, Tag, Text, Time, Title
from app.schemas.memories import NewContent
from app.vocabulary import MemoryStatus, VersionAction


class ExportedState(NewContent):
    status: MemoryStatus = MemoryStatus.ACTIVE
    created_at: Time | None = None


class ExportedVersion(ExportedState):
    action: VersionAction = VersionAction.IMPORTED
    reason: Reason | None = None


class ExportedMemory(ExportedState):
    updated_at: Time | None = None
    versions: list[ExportedVersion] = Field([], description="Oldest first.")


class Export(BaseModel):
    format: Literal["banz-memory"]
    version: Literal[1]
    exported_at: Time
    memories: list[ExportedMemory]


class ImportSample(Output):
    title: Title
    text: Text
    tags: list[Tag]
    duplicate: bool


class ImportResult(Output):
    total: int
    new: int
    duplicate: int = Field(description="Held already, since forgotten or erased, or repeated.")


class ImportPreview(ImportResult):
    format: str = Field(description="What the file was read as.", examples=["banz-memory"])
    sample: list[ImportSample]
    fingerprint: str = Field(description="Import needs it, to do only what was previewed.")
