"""Dropping what is kept only for a while."""

import asyncio

from app.schemas.settings import Settings
from app.services import events, idempotency
from app.services.jobs import queue
from app.services.learning import turn_text
from app.services.reviews import proposals
from app.services.runtime import Runtime

_EVERY_SECONDS = 600


async def run(runtime: Runtime) -> None:
    await tidy(runtime)
    await asyncio.sleep(_EVERY_SECONDS)


async def tidy(runtime: Runtime) -> None:
    async with runtime.db.transaction() as session:
        await queue.drop_long_ended(session)
        await proposals.drop_long_settled(session)
        await idempotency.drop_old_records(session)
    days = Settings().keep_conversations_days
    await turn_text.drop_old_text(runtime.db, days, runtime.config.turn_retention_days)
    await events.number_committed(runtime.db)
