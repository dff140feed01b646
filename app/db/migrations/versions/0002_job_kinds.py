"""Jobs of several kinds, in one queue."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.alter_column("jobs", "outcomes", new_column_name="result")
    op.alter_column("jobs", "user_id", nullable=True)
    op.alter_column("jobs", "turn_id", nullable=True)
    op.add_column("jobs", sa.Column("payload", postgresql.JSONB(none_as_null=True)))
    required = {
        "kind": sa.String,
        "ordering_key": sa.String,
        "is_next": sa.Boolean,
        "bulk": sa.Boolean,
    }
    for name, kind in required.items():
        op.add_column("jobs", sa.Column(name, kind()))
    op.execute("""
        UPDATE jobs SET kind = 'learn', ordering_key = 'learn:' || user_id, bulk = false,
            is_next = id IN (
                SELECT DISTINCT ON (user_id) id FROM jobs WHERE status IN ('queued', 'running')
                ORDER BY user_id, created_at, id
            )
    """)
    for name in required:
        op.alter_column("jobs", name, nullable=False)

    op.drop_index("jobs_unfinished")
    op.create_index(
        "jobs_unfinished",
        "jobs",
        ["ordering_key", "created_at", "id"],
        postgresql_where=sa.text("status IN ('queued', 'running')"),
    )
    is_next = sa.text("is_next")
    op.create_index("jobs_to_claim", "jobs", ["bulk", "due_at"], postgresql_where=is_next)
    op.create_index("jobs_next_of_key", "jobs", ["ordering_key"], postgresql_where=is_next)
