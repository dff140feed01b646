from enum import StrEnum, auto
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

RecallTimeout = Annotated[int, Field(ge=60, le=86_400, examples=[600])]
Budget = Annotated[int, Field(ge=500, le=9_500, examples=[4_000])]
SearchLimit = Annotated[int, Field(ge=1, le=200, examples=[50])]
KeptDays = Annotated[int, Field(ge=1, le=3_650, examples=[365])]


class ConflictMode(StrEnum):
    REVIEW = auto()
    NEWEST = auto()


class ReviewMode(StrEnum):
    AUTO = auto()
    MANUAL = auto()


class Settings(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    learn_from_turns: bool = Field(True, description="Store finished turns and learn from them.")
    review_mode: ReviewMode = Field(
        ReviewMode.AUTO, description="`manual` sends all that is learned to review."
    )
    topic_learning: bool = Field(True, description="Let your turns teach shared scopes.")
    inject: bool = Field(True, description="When off, recall gives only hand-picked memories.")
    recall_shared: bool = Field(True, description="Recall organization, project and topic memory.")
    recall_timeout_seconds: RecallTimeout = Field(600, description="Recall's deadline.")
    max_inject_chars: Budget = Field(4_000, description="Recall's budget, wrapper included.")
    search_limit: SearchLimit = Field(50, description="The most results that a search gives.")
    conflict_mode: ConflictMode = Field(
        ConflictMode.REVIEW,
        description="`newest` settles a sure conflict in your own scopes by what was said last.",
    )
    recall_conversations: bool = Field(True, description="Recall excerpts of your conversations.")
    keep_conversations_days: KeptDays = Field(
        365, description="How long a turn's text is kept after it arrived. The server may cap it."
    )


class SettingsUpdate(BaseModel):
    """Only what is sent changes."""

    # A misspelt name must not look like a change that took effect.
    model_config = ConfigDict(extra="forbid")

    learn_from_turns: bool | None = None
    review_mode: ReviewMode | None = None
    topic_learning: bool | None = None
    inject: bool | None = None
    recall_shared: bool | None = None
    recall_timeout_seconds: RecallTimeout | None = None
    max_inject_chars: Budget | None = None
    search_limit: SearchLimit | None = None
    conflict_mode: ConflictMode | None = None
    recall_conversations: bool | None = None
    keep_conversations_days: KeptDays | None = None
