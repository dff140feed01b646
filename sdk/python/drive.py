"""A tour of the API through the generated Python SDK, against BANZ_URL with BANZ_TOKEN."""

import asyncio
import io
import json
import os
from datetime import UTC, datetime
from typing import TypeVar

from banz_client import AuthenticatedClient, models
from banz_client.api.events import list_events
from banz_client.api.learning import submit_turn
from banz_client.api.memories import correct_memory, create_memory, erase_memory, list_memories
from banz_client.api.recall import recall_memories
from banz_client.api.transfer import export_memories, import_memories, preview_import
from banz_client.types import File

Answer = TypeVar("Answer")


def ok(answer: Answer | models.Problem | None) -> Answer:
    assert answer is not None
    assert not isinstance(answer, models.Problem), answer
    return answer


def upload(content: bytes) -> File:
    return File(io.BytesIO(content))


def drive(client: AuthenticatedClient) -> None:
    new = models.MemoryCreate(text="办公室在三楼", tags=["办公"])
    memory = ok(create_memory.sync(client=client, body=new, idempotency_key="first"))
    assert memory.status is models.MemoryStatus.ACTIVE
    assert memory.created_at.tzinfo

    twin = create_memory.sync(client=client, body=new)
    assert isinstance(twin, models.Problem)
    assert (twin.code, twin.memory_id) == ("duplicate", memory.id)

    moved = models.MemoryUpdate(text="办公室在七楼")
    assert ok(correct_memory.sync(memory.id, client=client, body=moved, if_match="1")).version == 2
    asked = models.RecallRequest(query="办公室在几楼？")
    assert "七楼" in ok(asyncio.run(recall_memories.asyncio(client=client, body=asked))).prompt

    file = "- Likes tea\n- 不吃香菜\n".encode()
    fingerprint = ok(preview_import.sync(client=client, body=upload(file))).fingerprint
    assert ok(import_memories.sync(client=client, body=upload(file), fingerprint=fingerprint)).new

    first = ok(list_memories.sync(client=client, limit=2, sort=models.MemorySort.TITLE))
    rest = ok(
        list_memories.sync(client=client, sort=models.MemorySort.TITLE, cursor=first.next_cursor)
    )
    assert (first.total, len(first.items), len(rest.items), rest.next_cursor) == (3, 2, 1, None)

    exported = json.dumps(ok(export_memories.sync(client=client)).to_dict()).encode()
    assert ok(preview_import.sync(client=client, body=upload(exported))).duplicate == 3

    said = models.Message(role="user", text="Hello")
    turn = models.TurnCreate("chat", "1", [said], ended_at=datetime.now(UTC))
    assert ok(submit_turn.sync(client=client, body=turn)).job_id

    assert erase_memory.sync_detailed(memory.id, client=client).status_code == 204
    events = ok(list_events.sync(client=client)).items
    print(*(event.type_ for event in events if event.memory_id == memory.id))


if __name__ == "__main__":
    drive(AuthenticatedClient(os.environ["BANZ_URL"], os.environ["BANZ_TOKEN"]))
