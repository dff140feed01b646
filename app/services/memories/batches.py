"""One action on many memories, wholly or not at all."""

from app.db.database import Session
from app.errors import Forbidden
from app.schemas.memories import Batch, BatchAction, BatchResult
from app.services.access import Caller
from app.services.memories import editing, lookup, promotion
from app.vocabulary import MemoryStatus


async def apply(session: Session, caller: Caller, batch: Batch) -> BatchResult:
    promoting = batch.action is BatchAction.PROMOTE
    memories = await lookup.lock_all(session, caller, batch.ids, with_parents=promoting)
    match batch.action:
        case BatchAction.FORGET:
            await editing.set_statuses(session, caller, memories, MemoryStatus.FORGOTTEN)
        case BatchAction.RESTORE:
            await editing.set_statuses(session, caller, memories, MemoryStatus.ACTIVE)
        case BatchAction.ADD_TAGS:
            await editing.retag(session, caller, memories, add=batch.tags)
        case BatchAction.REMOVE_TAGS:
            await editing.retag(session, caller, memories, remove=batch.tags)
        case BatchAction.PROMOTE:
            moves = promotion.plan(caller, memories)
            if at_fault := [m.memory.id for m in moves if not caller.access.may_write(m.parent_id)]:
                raise Forbidden(
                    "You may not write the level above. Promote these singly, for review there.",
                    ids=at_fault,
                )
            memories = await promotion.carry_out(session, caller, moves)
    return BatchResult(items=[lookup.present(caller, memory) for memory in memories])
