"""Marks on tokens, and an index that finds an organization's projects among its topics."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("used_by_server", "issues_lasting"):
        op.add_column(
            "tokens", sa.Column(name, sa.Boolean(), nullable=False, server_default="false")
        )
    op.create_index(
        "scopes_projects", "scopes", ["parent_id"], postgresql_where=sa.text("kind = 'project'")
    )
