"""End users, whose ids are unique within their service only."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("users", sa.Column("service", sa.String()))
    for column in ("name", "external_id"):
        key = f"users_{column}_key"
        op.drop_constraint(key, "users")
        op.create_index(
            key, "users", [column], unique=True, postgresql_where=sa.text("service IS NULL")
        )
    op.create_index("users_of_service", "users", ["service", "external_id"], unique=True)
