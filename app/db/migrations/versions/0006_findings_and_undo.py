"""What became of each turn, a job's limits, and what a review keeps and can undo."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0006"
down_revision = "0005"

# Of a token that was since revoked, only the turn's own place is known to have been granted.
_LIMITS = """
UPDATE jobs j SET root_ids = ARRAY(
    SELECT s.root_id FROM turns t JOIN scopes s ON s.id = t.scope_id WHERE t.id = j.turn_id
    UNION
    SELECT jsonb_array_elements_text(service -> 'organization_ids')::uuid
    FROM tokens WHERE id = j.service_token_id
    UNION
    SELECT s.id FROM tokens k, members m JOIN scopes s ON s.id = m.scope_id
    WHERE k.id = j.service_token_id AND (k.service ->> 'personal')::bool
      AND m.user_id = j.user_id AND s.kind = 'personal'
) WHERE service_token_id IS NOT NULL
"""
_REVIEWS = """
UPDATE reviews r SET from_turn = EXISTS (SELECT FROM review_sources WHERE review_id = r.id),
    said_at = coalesce((
        SELECT max(ended_at) FROM review_sources s JOIN turns t ON t.id = s.turn_id
        WHERE s.review_id = r.id
    ), created_at)
"""


def upgrade() -> None:
    document, time = postgresql.JSONB(none_as_null=True), sa.DateTime(timezone=True)
    optional: dict[str, dict[str, Any]] = {
        "jobs": {"root_ids": sa.ARRAY(sa.Uuid()), "last_error_code": sa.String()},
        "turns": {"root_ids": sa.ARRAY(sa.Uuid()), "progress": document, "findings": document},
        "reviews": {
            "said_at": time,
            "expires_at": time,
            "seen_by": sa.ARRAY(sa.Uuid()),
            "made_version": sa.Integer(),
        },
        "erased_texts": {"tokens": sa.Integer()},
    }
    for table, columns in optional.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
    with_defaults: list[tuple[str, str, Any, str]] = [
        ("turns", "meta", postgresql.JSONB(), "{}"),
        ("reviews", "meta", postgresql.JSONB(), "{}"),
        ("reviews", "pinned", sa.Boolean(), "false"),
        ("reviews", "from_turn", sa.Boolean(), "false"),
        ("reviews", "version", sa.Integer(), "1"),
    ]
    for table, name, kind, default in with_defaults:
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))

    op.execute(_LIMITS)
    op.execute(
        "UPDATE turns SET root_ids = j.root_ids FROM jobs j"
        " WHERE j.turn_id = turns.id AND j.root_ids IS NOT NULL"
    )
    op.execute("UPDATE jobs SET last_error_code = 'job_failed' WHERE last_error IS NOT NULL")
    op.execute(_REVIEWS)
    op.alter_column("reviews", "said_at", nullable=False)

    op.drop_index("turns_with_text")
    with_text = sa.text("messages IS NOT NULL")
    op.create_index(
        "turns_with_text", "turns", ["user_id", "created_at"], postgresql_where=with_text
    )
    op.create_index("turns_in_order", "turns", ["user_id", "session_id", "created_at"])
