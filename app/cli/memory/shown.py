"""How a memory reads on the screen."""

from collections.abc import Sequence

from app.cli.shared import output
from app.device.client import Json
from app.text.normalize import own_title


def summary(memory: Json) -> str:
    title = own_title(memory["title"], memory["text"])
    tags = "".join(f" #{tag}" for tag in memory.get("tags", []))
    return f"{title}: {memory['text']}{tags}" if title else f"{memory['text']}{tags}"


def report(verb: str, memory: Json) -> str:
    return f"{verb} {output.short(memory['id'])}  {output.one_line(memory['title'])}"


def report_all(verb: str, memories: Sequence[Json]) -> None:
    """One memory is printed as itself, and several as `items`."""
    data = memories[0] if len(memories) == 1 else {"items": memories}
    output.answer(data, (report(verb, memory) for memory in memories))


def if_match(version: int | None) -> dict[str, str]:
    return {"If-Match": f'"{version}"'} if version else {}
