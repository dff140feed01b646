"""When a memory was said and when it ends, its pin and its metadata; terms for more scripts."""

import os

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

from app.search.terms import sort_key
from app.services.literal import length_of, pack_terms, unpack_terms
from app.text.normalize import own_title

revision = "0003"
down_revision = "0002"

_PAGE = 2_000

# A text was said when its unbroken run of versions began. If learning or a review wrote it, it was
# said in the last source turn that had arrived by then.
_VERSIONS_SAID = """
WITH marked AS (
    SELECT *, text_hash IS DISTINCT FROM lag(text_hash) OVER history AS is_new
    FROM memory_versions WINDOW history AS (PARTITION BY memory_id ORDER BY version)
),
firsts AS (
    SELECT v.memory_id, v.version,
        lead(v.version, 1, 2147483647) OVER (PARTITION BY v.memory_id ORDER BY v.version) AS next,
        coalesce(
            (
                SELECT t.ended_at FROM memory_sources s JOIN turns t ON t.id = s.turn_id
                WHERE s.memory_id = v.memory_id AND t.created_at <= v.created_at AND (
                    v.action IN ('created', 'supplemented') OR EXISTS (
                        SELECT FROM reviews r WHERE r.memory_id = v.memory_id AND r.text = v.text
                    )
                )
                ORDER BY t.created_at DESC LIMIT 1
            ),
            CASE WHEN v.version = 1 THEN m.created_at ELSE v.created_at END
        ) AS said_at
    FROM marked v JOIN memories m ON m.id = v.memory_id WHERE v.is_new
)
UPDATE memory_versions v SET said_at = firsts.said_at FROM firsts
WHERE v.memory_id = firsts.memory_id AND v.version >= firsts.version AND v.version < firsts.next
"""
_MEMORIES_SAID = """
UPDATE memories m SET said_at = coalesce(
    (SELECT said_at FROM memory_versions WHERE memory_id = m.id AND version = m.version), created_at
)
"""
_NOT_PLAIN = sa.text(f"""
SELECT number, scope_id, status, title, text, tags, terms FROM memories
WHERE number > :after AND (octet_length(folded) > length(folded) OR folded ~ '[+#]')
ORDER BY number LIMIT {_PAGE}
""")
_REPOST = sa.text("""
INSERT INTO postings SELECT :scope_id, term, :number, count, :length
FROM unnest(CAST(:keys AS bigint[]), CAST(:counts AS int[])) AS given(term, count)
""")


def upgrade() -> None:
    _add_fields()
    _derive_again()
    # Existing accounts keep turns for as long as the server did.
    days = min(int(os.environ.get("BANZ_TURN_RETENTION_DAYS") or 30), 3_650)
    kept = f"jsonb_build_object('keep_conversations_days', {days})"
    op.execute(f"UPDATE users SET settings = settings || {kept}")


def _add_fields() -> None:
    for table in ("memories", "memory_versions"):
        op.add_column(table, sa.Column("said_at", sa.DateTime(timezone=True)))
        op.add_column(table, sa.Column("expires_at", sa.DateTime(timezone=True)))
        op.add_column(
            table, sa.Column("pinned", sa.Boolean(), nullable=False, server_default="false")
        )
        op.add_column(
            table, sa.Column("meta", postgresql.JSONB(), nullable=False, server_default="{}")
        )
    op.execute(_VERSIONS_SAID)
    op.execute(_MEMORIES_SAID)
    for table in ("memories", "memory_versions"):
        op.alter_column(table, "said_at", nullable=False)
    op.create_index("memories_by_said", "memories", ["scope_id", "status", "said_at", "number"])
    for name, condition in {
        "memories_pinned": "pinned",
        "memories_ending": "expires_at IS NOT NULL",
        "memories_rewritten": "content_version > 1",
    }.items():
        op.create_index(name, "memories", ["scope_id"], postgresql_where=sa.text(condition))
    op.add_column(
        "scopes",
        sa.Column("withheld_revision", sa.BigInteger(), nullable=False, server_default="1"),
    )


def _derive_again() -> None:
    """Titles now sort by pinyin, and accents, `C++`, Japanese and Korean give other terms."""
    connection, after, reposted = op.get_bind(), 0, set()
    while rows := connection.execute(_NOT_PLAIN, {"after": after}).all():
        changes = []
        for row in rows:
            terms = pack_terms(own_title(row.title, row.text) or "", row.text, *row.tags)
            changes.append({"number": row.number, "terms": terms, "key": sort_key(row.title)})
            if terms != row.terms and row.status == "active":
                _repost(connection, row.scope_id, row.number, row.terms, terms)
                reposted.add(row.scope_id)
        connection.execute(
            sa.text("UPDATE memories SET terms = :terms, title_key = :key WHERE number = :number"),
            changes,
        )
        after = rows[-1].number
    for scope_id in reposted:
        for statement in (
            "DELETE FROM term_counts WHERE scope_id = :id",
            "INSERT INTO term_counts SELECT scope_id, term, count(*) FROM postings"
            " WHERE scope_id = :id GROUP BY scope_id, term",
            "UPDATE scopes SET term_total ="
            " (SELECT coalesce(sum(count), 0) FROM postings WHERE scope_id = :id) WHERE id = :id",
        ):
            connection.execute(sa.text(statement), {"id": scope_id})


def _repost(
    connection: sa.Connection, scope_id: object, number: int, old: bytes, new: bytes
) -> None:
    memory = {"scope_id": scope_id, "number": number}
    connection.execute(
        sa.text(
            "DELETE FROM postings"
            " WHERE scope_id = :scope_id AND term = ANY(:keys) AND memory_number = :number"
        ),
        memory | {"keys": list(unpack_terms(old))},
    )
    counts = unpack_terms(new)
    posted = {"keys": list(counts), "counts": list(counts.values()), "length": length_of(new)}
    connection.execute(_REPOST, memory | posted)
