"""Tags, as a list or as one text."""

import re
from typing import Any

_SEPARATOR = re.compile(r"[,，、;；]|(?:^|\s)#")


def as_tags(value: Any) -> list[Any]:
    """What is neither text nor a number is left for validation to refuse."""
    if isinstance(value, str):
        return [tag for part in _SEPARATOR.split(value) if (tag := part.strip())]
    listed = value if isinstance(value, list) else [value]
    return [str(tag) if type(tag) is int else tag for tag in listed if tag is not None]
