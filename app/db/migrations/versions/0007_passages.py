"""Passages of conversations, and a job for each user whose stored turns have none yet."""

from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_LEARNED_TURNS_WAIT = """
UPDATE turns SET awaits_passages = true
WHERE messages IS NOT NULL AND id IN (SELECT turn_id FROM jobs WHERE status = 'succeeded')
"""
_JOBS = """
INSERT INTO jobs
    (id, kind, ordering_key, bulk, is_next, user_id, status, attempts, due_at, created_at)
SELECT gen_random_uuid(), 'passages', concat_ws(':', 'passages', user_id, 'bulk'), true, true,
    user_id, 'queued', 0, now(), now()
FROM turns WHERE awaits_passages GROUP BY user_id
"""


def upgrade() -> None:
    op.create_table(
        "transcripts",
        sa.Column("id", sa.Uuid(), primary_key=True),
        _reference("user_id", "users.id", index=True),
        _reference("scope_id", "scopes.id", index=True),
        sa.Column("passage_count", sa.BigInteger(), nullable=False),
        sa.Column("term_total", sa.BigInteger(), nullable=False),
        sa.Column("last_said_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("utc_offset_seconds", sa.Integer(), nullable=False),
    )
    op.create_table(
        "passages",
        sa.Column("number", sa.BigInteger(), sa.Identity(start=2**48), primary_key=True),
        sa.Column("id", sa.Uuid(), nullable=False),
        _reference("transcript_id", "transcripts.id"),
        _reference("turn_id", "turns.id", index=True),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("in_reply_to", sa.String(), nullable=False),
        sa.Column("asked_in", sa.Uuid(), sa.ForeignKey("turns.id", ondelete="CASCADE"), index=True),
        sa.Column("said_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("terms", sa.LargeBinary(), nullable=False),
    )
    op.create_index("passages_by_said", "passages", ["transcript_id", "said_at", "number"])
    op.add_column(
        "turns", sa.Column("awaits_passages", sa.Boolean(), nullable=False, server_default="false")
    )
    op.create_index(
        "turns_awaiting_passages",
        "turns",
        ["user_id", "created_at"],
        postgresql_where=sa.text("awaits_passages"),
    )
    op.execute(_LEARNED_TURNS_WAIT)
    op.execute(_JOBS)


def _reference(name: str, target: str, *, index: bool = False) -> sa.Column[UUID]:
    owner = sa.ForeignKey(target, ondelete="CASCADE")
    return sa.Column(name, sa.Uuid(), owner, nullable=False, index=index)
