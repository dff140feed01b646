"""What a database holds, asked of the database: it may be of another release than this code."""

from typing import cast

from sqlalchemy import MetaData, Table, text
from sqlalchemy.dialects.postgresql import dialect

from app.db.database import Connection, Session

_QUOTER = dialect().identifier_preparer  # type: ignore[no-untyped-call]


async def tables_of(session: Session) -> list[Table]:
    """Each after those that it refers to."""
    metadata = MetaData()
    await (await session.connection()).run_sync(metadata.reflect)
    return metadata.sorted_tables


def names_in_sql(tables: list[Table]) -> str:
    return ", ".join(_QUOTER.format_table(table) for table in tables)


async def copying_connection(session: Session) -> Connection:
    """The session's own connection, inside its transaction: SQLAlchemy has no COPY."""
    await session.execute(text("SET LOCAL DateStyle = ISO"))
    # A server's limits are meant for requests.
    await session.execute(text("SET LOCAL statement_timeout = 0"))
    await session.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
    raw = await (await session.connection()).get_raw_connection()
    return cast("Connection", raw.driver_connection)
