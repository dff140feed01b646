"""Field types and shapes that several resources share."""

from datetime import UTC, date, datetime, time
from itertools import islice
from typing import Annotated, Any
from uuid import UUID

from pydantic import (
    AfterValidator,
    AllowInfNan,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictFloat,
    StrictInt,
    StrictStr,
    StringConstraints,
    WithJsonSchema,
)
from pydantic_core import PydanticCustomError, from_json, to_json

from app import limits
from app.text.normalize import clean


def _cleaned(value: Any) -> Any:
    return clean(value) if isinstance(value, str) else value


def _not_blank(text: str) -> str:
    if not text.strip():
        raise PydanticCustomError("blank", "must not be blank")
    return text


def _distinct(tags: list[str]) -> list[str]:
    return list(dict.fromkeys(tag for tag in tags if tag))


def _storable_time(moment: datetime) -> datetime:
    if not datetime(1900, 1, 1, tzinfo=UTC) <= moment < datetime(9000, 1, 1, tzinfo=UTC):
        raise PydanticCustomError("time_out_of_range", "must lie between the years 1900 and 9000")
    return moment


def _cleaned_object(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    cleaned = {
        _cleaned(key): _cleaned(one) for key, one in islice(value.items(), limits.METADATA_BYTES)
    }
    if any(isinstance(one, dict | list | None) for one in cleaned.values()):
        raise ValueError("must be flat, and hold only texts, numbers and booleans")
    if len(to_json(cleaned)) > limits.METADATA_BYTES:
        raise PydanticCustomError(
            "too_many_bytes",
            "must be at most {limit} bytes of JSON",
            {"limit": limits.METADATA_BYTES},
        )
    return cleaned


def _day_as(clock: time) -> BeforeValidator:
    def whole_day(value: Any) -> Any:
        is_day = isinstance(value, str) and len(value) == len("2026-03-10") and "-" in value
        return datetime.combine(date.fromisoformat(value), clock, UTC) if is_day else value

    return BeforeValidator(whole_day)


def _trimmed(max_length: int, min_length: int = 0) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=min_length, max_length=max_length)


Cleaned = BeforeValidator(_cleaned)
NotBlank = AfterValidator(_not_blank)

Text = Annotated[
    str,
    Field(min_length=1, max_length=limits.TEXT_CHARS, examples=["首屏加载要在 2 秒内"]),
    Cleaned,
    NotBlank,
]
Title = Annotated[str, _trimmed(limits.TITLE_CHARS), Field(examples=["首屏指标"]), Cleaned]
Tag = Annotated[str, _trimmed(limits.TAG_CHARS), Field(examples=["性能"]), Cleaned]
Tags = Annotated[list[Tag], Field(max_length=limits.TAGS), AfterValidator(_distinct)]
Name = Annotated[str, _trimmed(limits.NAME_CHARS, 1), Cleaned]
Reason = Annotated[
    str, _trimmed(limits.REASON_CHARS, 1), Field(examples=["The target was changed."]), Cleaned
]
QueryText = Annotated[
    str, Field(max_length=limits.QUERY_CHARS, examples=["价格页打开太慢了"]), Cleaned
]
Time = Annotated[AwareDatetime, AfterValidator(_storable_time)]
Start = Annotated[Time, _day_as(time.min)]
End = Annotated[Time, _day_as(time.max)]
"""A bare date counts whole, in UTC."""
Metadata = Annotated[
    dict[str, StrictStr | StrictBool | StrictInt | Annotated[StrictFloat, AllowInfNan(False)]],
    Field(max_length=limits.METADATA_BYTES // 4, examples=[{"agent": "support"}]),
    BeforeValidator(_cleaned_object),
]
MetadataText = Annotated[
    Metadata,
    BeforeValidator(lambda text: from_json(text) if isinstance(text, str) else text),
    WithJsonSchema({"type": "string", "examples": ['{"agent": "support"}']}),
]
IdPrefix = Annotated[str, Field(pattern=r"^[0-9a-fA-F][0-9a-fA-F-]{0,35}$")]
VersionNumber = Annotated[int, Field(ge=1, le=2**31 - 1)]
Params = dict[str, Any]


class Output(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Page(Output):
    next_cursor: str | None = Field(description="Send it as `cursor` for the next page.")
    total: int


class PageQuery(BaseModel):
    limit: int = Field(50, ge=1, le=limits.PAGE_ITEMS)
    cursor: str | None = Field(None, max_length=2_000)


class FieldError(Output):
    field: str
    message: str
    code: str | None = Field(None, description="The kind of fault.", examples=["string_too_long"])
    params: Params | None = Field(None, description="Its bounds, such as `max_length`.")


class Problem(Output):
    """An error, as RFC 9457 describes it."""

    type: str
    title: str
    status: int
    code: str = Field(description="Stable: programs may branch on it.", examples=["not_found"])
    detail: str
    reason: str | None = Field(
        None, description="Which case of `code` this is, for wording it.", examples=["no_scope"]
    )
    params: Params | None = Field(None, description="The values that `detail` speaks of.")
    memory_id: UUID | None = Field(None, description="The memory that stands in the way.")
    version: int | None = Field(None, description="The memory's current version.")
    ids: list[UUID] | None = Field(None, description="The ids at fault.")
    errors: list[FieldError] | None = None


class Health(Output):
    status: str = Field(examples=["ok"])
