"""Dropping what is kept only for a while."""

import asyncio

from app.services import events, idempotency
from app.services.learning import turns
from app.services.reviews import proposals
from app.services.runtime import Runtime

_EVERY_SECONDS = 600


async def run(runtime: Runtime) -> None:
    await tidy(runtime)
    await asyncio.sleep(_EVERY_SECONDS)


async def tidy(runtime: Runtime) -> None:
    async with runtime.db.transaction() as session:
        await turns.drop_old_text(session, runtime.config.turn_retention_days or 365)
        await proposals.drop_long_settled(session)
        await idempotency.drop_old_records(session)
    await events.number_committed(runtime.db)
