"""An account's settings."""

from sqlalchemy import update
from sqlmodel import col

from app.config import Config
from app.db.database import Session
from app.db.tables import User
from app.errors import Invalid
from app.schemas.settings import Settings, SettingsUpdate
from app.services import events
from app.services.access import Caller
from app.services.learning import jobs


def in_force(settings: Settings, config: Config) -> Settings:
    days = settings.keep_conversations_days
    capped = min(days, config.turn_retention_days or days)
    return settings.model_copy(update={"keep_conversations_days": capped})


async def change(
    session: Session, config: Config, caller: Caller, changes: SettingsUpdate
) -> Settings:
    if (cap := config.turn_retention_days) and (changes.keep_conversations_days or 0) > cap:
        raise Invalid(
            f"This server keeps conversations for at most {cap} days.",
            reason="kept_too_long",
            params={"limit": cap},
        )
    personal_id = caller.access.personal_id
    merged = col(User.settings).concat(changes.model_dump(mode="json", exclude_none=True))
    changed = update(User).where(col(User.id) == caller.user_id).values(settings=merged)
    settings = Settings(**(await session.scalars(changed.returning(col(User.settings)))).one())
    if not settings.learn_from_turns:
        await jobs.cancel_unfinished(session, caller.user_id)
    event = events.NewEvent("settings.changed", personal_id, caller.user_id)
    await events.record(session, caller, event)
    return in_force(settings, config)
