from enum import StrEnum, auto

from pydantic import Field

from app.schemas.common import Output


class IndexState(StrEnum):
    NOT_CONFIGURED = auto()
    LOADING = auto()
    BUILDING = auto()
    READY = auto()
    FAILED = auto()


class IndexStatus(Output):
    state: IndexState
    model: str | None
    dimensions: int | None
    pending: int = Field(description="Changes that the index does not hold yet.")
    total: int = Field(description="Active memories on this server.")
    progress: float = Field(description="From 0 to 1: of the download, then of indexing.")
    error: str | None
    error_code: str | None = Field(None, description="The kind of `error`, for wording it.")
