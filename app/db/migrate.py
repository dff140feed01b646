"""Bringing a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection

from app.db.database import Database, Lock, hold
from app.errors import StartupError


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


async def migrate(db: Database) -> None:
    """In one transaction and under a lock, so that replicas may start together."""
    async with db.transaction() as session:
        await hold(session, Lock.MIGRATION)
        connection = await session.connection()
        try:
            await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "head"))
        except CommandError as error:
            raise StartupError(
                f"The database was written by a newer banz ({error}). Upgrade banz."
            ) from error
