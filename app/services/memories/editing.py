"""What a person does to memories, singly or in a batch: save, correct, forget, restore and tag."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from app import limits
from app.db.database import Session
from app.db.tables import Memory
from app.errors import Forbidden, Invalid
from app.schemas import memories as schemas
from app.schemas.memories import BatchAction
from app.services.access import Caller
from app.services.memories import lookup, promotion, writes
from app.services.memories.content import FIELDS, Content, Draft
from app.text.normalize import fold
from app.vocabulary import MemoryStatus, Origin, Role, VersionAction


async def save(session: Session, caller: Caller, new: schemas.MemoryCreate) -> UUID:
    scope_id = caller.access.require(new.scope_id, Role.EDITOR).id
    await writes.lock_scopes(session, [scope_id])
    existing = await lookup.twin(session, scope_id, new.text)
    if existing is None:
        draft = Draft(Content.of(new))
        return (await writes.add(session, caller, scope_id, [draft], Origin.MANUAL))[0]
    if existing.status is MemoryStatus.ACTIVE:
        raise lookup.twin_conflict(existing)
    given = {name: value for name in FIELDS if name != "tags" and (value := getattr(new, name))}
    # It is said anew, so an end that has passed no longer holds.
    old = Content.of(existing)
    anew: dict[str, Any] = {"said_at": None, "expires_at": None if old.expired else old.expires_at}
    content = old.edited(**anew | given).with_tags(new.tags)
    restored = writes.Change(existing, content, MemoryStatus.ACTIVE)
    await writes.change(session, caller, [restored], VersionAction.RESTORED)
    return existing.id


async def correct(
    session: Session,
    caller: Caller,
    memory_id: UUID,
    changes: schemas.MemoryUpdate,
    expected_version: int | None,
) -> schemas.Memory:
    memory = await lookup.lock_one(session, caller, memory_id, expected_version)
    content = Content.of(memory).edited(**changes.given())
    await rewrite(session, caller, memory, content, VersionAction.CORRECTED, changes.reason)
    return lookup.present(caller, memory)


async def rewrite(
    session: Session,
    caller: Caller,
    memory: Memory,
    content: Content,
    action: VersionAction,
    reason: str | None = None,
) -> None:
    """The memory's scope is locked."""
    # Rewriting a forgotten text would let learning bring the old one back.
    if content.text != memory.text:
        lookup.require_active([memory])
    existing = await lookup.twin(session, memory.scope_id, content.text)
    if existing and existing.id != memory.id:
        raise lookup.twin_conflict(existing)
    await writes.change(session, caller, [writes.Change(memory, content)], action, reason)


async def set_status(
    session: Session,
    caller: Caller,
    memory_id: UUID,
    status: MemoryStatus,
    expected_version: int | None,
) -> schemas.Memory:
    memory = await lookup.lock_one(session, caller, memory_id, expected_version)
    await set_statuses(session, caller, [memory], status)
    return lookup.present(caller, memory)


async def set_statuses(
    session: Session, caller: Caller, memories: Sequence[Memory], status: MemoryStatus
) -> None:
    action = VersionAction.RESTORED if status is MemoryStatus.ACTIVE else VersionAction.FORGOTTEN
    changes = [writes.Change(memory, status=status) for memory in memories]
    await writes.change(session, caller, changes, action)


async def retag(
    session: Session,
    caller: Caller,
    memories: Sequence[Memory],
    *,
    add: Sequence[str] = (),
    remove: Sequence[str] = (),
) -> None:
    unwanted = set(map(fold, remove))
    contents = [
        Content.of(memory).edited(
            tags=[tag for tag in [*memory.tags, *add] if fold(tag) not in unwanted]
        )
        for memory in memories
    ]
    pairs = list(zip(memories, contents, strict=True))
    if at_fault := [memory.id for memory, content in pairs if len(content.tags) > limits.TAGS]:
        raise Invalid(
            f"A memory may have at most {limits.TAGS} tags.",
            reason="too_many_tags",
            params={"limit": limits.TAGS},
            ids=at_fault,
        )
    changes = [writes.Change(memory, content) for memory, content in pairs]
    await writes.change(session, caller, changes, VersionAction.TAGGED)


async def apply_batch(
    session: Session, caller: Caller, batch: schemas.Batch
) -> schemas.BatchResult:
    """Wholly or not at all."""
    promoting = batch.action is BatchAction.PROMOTE
    memories = await lookup.lock_all(session, caller, batch.ids, with_parents=promoting)
    memories = [m for m in memories if batch.versions.get(m.id, m.version) == m.version]
    before = {memory.id: memory.version for memory in memories}
    match batch.action:
        case BatchAction.FORGET:
            await set_statuses(session, caller, memories, MemoryStatus.FORGOTTEN)
        case BatchAction.RESTORE:
            await set_statuses(session, caller, memories, MemoryStatus.ACTIVE)
        case BatchAction.ADD_TAGS:
            await retag(session, caller, memories, add=batch.tags)
        case BatchAction.REMOVE_TAGS:
            await retag(session, caller, memories, remove=batch.tags)
        case BatchAction.PROMOTE:
            moves = promotion.plan(caller, memories)
            if at_fault := [m.memory.id for m in moves if not caller.access.may_write(m.parent_id)]:
                raise Forbidden(
                    "You may not write the level above. Promote these singly, for review there.",
                    reason="promote_singly",
                    ids=at_fault,
                )
            memories = await promotion.carry_out(session, caller, moves)
    return schemas.BatchResult(
        items=[lookup.present(caller, memory) for memory in memories],
        changed=[memory.id for memory in memories if memory.version != before.get(memory.id)],
    )
