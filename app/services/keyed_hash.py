"""Hashes under this server's own key, for what must be recognised but not kept."""

import hmac

from sqlmodel import select

from app.db.database import Session
from app.db.tables import Instance


async def keyed_hashes(session: Session, values: list[bytes]) -> list[bytes]:
    key = (await session.scalars(select(Instance.hash_key))).one()
    return [hmac.digest(key, value, "sha256") for value in values]
