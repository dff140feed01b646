"""Making a retried POST do its work once."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar
from uuid import UUID

from pydantic import TypeAdapter
from sqlalchemy import delete
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col

from app.db.database import Session
from app.db.tables import IdempotencyRecord, now
from app.errors import Invalid
from app.services.keyed_hash import keyed_hashes

KEPT_FOR = timedelta(hours=24)

Result = TypeVar("Result")


@dataclass(frozen=True)
class Idempotency:
    """Results are stored, so they hold ids and counts, never text."""

    user_id: UUID
    key: str | None = None
    request: bytes = b""

    async def run(
        self, session: Session, kind: type[Result], work: Callable[[], Awaitable[Result]]
    ) -> Result:
        """In the work's own transaction: a concurrent retry waits here, then reads the result."""
        if self.key is None:
            return await work()
        record = await self._claim(session)
        adapter = TypeAdapter(kind)
        if record.result is not None:
            return adapter.validate_python(record.result["value"])
        result = await work()
        record.result = {"value": adapter.dump_python(result, mode="json")}
        return result

    async def earlier(self, session: Session, kind: type[Result]) -> Result | None:
        """For work that calls a model before its transaction, to spare that call."""
        if self.key is None or (stored := (await self._claim(session)).result) is None:
            return None
        return TypeAdapter(kind).validate_python(stored["value"])

    async def _claim(self, session: Session) -> IdempotencyRecord:
        key, request = await keyed_hashes(session, [str(self.key).encode(), self.request])
        identity: dict[str, Any] = {"user_id": self.user_id, "key_digest": key}
        claim = insert(IdempotencyRecord).values(**identity, request_digest=request)
        await session.execute(claim.values(created_at=now()).on_conflict_do_nothing())
        record = await session.get_one(IdempotencyRecord, identity, with_for_update=True)
        if record.request_digest != request:
            raise Invalid(
                "This Idempotency-Key was used for another request.", code="idempotency_key_reused"
            )
        return record


async def drop_old_records(session: Session) -> None:
    old = col(IdempotencyRecord.created_at) < now() - KEPT_FOR
    await session.execute(delete(IdempotencyRecord).where(old))
