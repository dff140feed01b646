"""An account's settings."""

from sqlalchemy import update
from sqlmodel import col

from app.db.database import Session
from app.db.tables import User
from app.schemas.settings import Settings, SettingsUpdate
from app.services import events
from app.services.access import Caller
from app.services.learning import jobs


async def change(session: Session, caller: Caller, changes: SettingsUpdate) -> Settings:
    personal_id = caller.access.personal_id
    merged = col(User.settings).concat(changes.model_dump(mode="json", exclude_none=True))
    changed = update(User).where(col(User.id) == caller.user_id).values(settings=merged)
    settings = Settings(**(await session.scalars(changed.returning(col(User.settings)))).one())
    if not settings.learn_from_turns:
        await jobs.cancel_unfinished(session, caller.user_id)
    event = events.NewEvent("settings.changed", personal_id, caller.user_id)
    await events.record(session, caller, event)
    return settings
