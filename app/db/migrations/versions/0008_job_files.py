"""Files that wait for their import jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "job_files",
        sa.Column("job_id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("part", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("job_id", "number", name="job_files_pk"),
        sa.ForeignKeyConstraint(
            ["job_id"], ["jobs.id"], name="job_files_job_id_fk", ondelete="CASCADE"
        ),
    )
