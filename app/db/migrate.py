"""Bringing a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import Connection

from app.db.database import Database, Lock, Session, hold
from app.errors import StartupError

_FOLDER = Path(__file__).with_name("migrations")


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    return config


async def migrate(db: Database) -> None:
    """In one transaction and under a lock, so that replicas may start together."""
    async with db.transaction() as session:
        await hold(session, Lock.MIGRATION)
        await upgrade(session, "head")


async def upgrade(session: Session, revision: str) -> None:
    connection = await session.connection()
    try:
        await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), revision))
    except CommandError as error:
        raise StartupError(
            f"The database was written by a newer banz ({error}). Upgrade banz."
        ) from error


def known_revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory(_FOLDER).walk_revisions()]


async def revision_of(session: Session) -> str | None:
    """None for a database that banz has never used."""
    connection = await session.connection()
    return await connection.run_sync(
        lambda sync: MigrationContext.configure(sync).get_current_revision()
    )
