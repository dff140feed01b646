from alembic import context
from sqlmodel import SQLModel

import app.db.tables  # noqa: F401  Fills the metadata.

context.configure(
    connection=context.config.attributes["connection"], target_metadata=SQLModel.metadata
)
context.run_migrations()
