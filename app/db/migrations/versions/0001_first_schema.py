"""The first schema."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=True),
        sa.Column("type", sa.String(), nullable=False),
        sa.Column("scope_id", sa.Uuid(), nullable=False),
        sa.Column("subject_id", sa.Uuid(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=True),
        sa.Column("actor_id", sa.Uuid(), nullable=False),
        sa.Column("service_token_id", sa.Uuid(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="events_pk"),
    )
    op.create_index(
        "events_in_scope",
        "events",
        ["scope_id", "number"],
        postgresql_where=sa.text("number IS NOT NULL"),
    )
    op.create_index(
        "events_number", "events", ["number"], postgresql_where=sa.text("number IS NOT NULL")
    )
    op.create_index(
        "events_unnumbered", "events", ["id"], postgresql_where=sa.text("number IS NULL")
    )
    op.create_table(
        "index_collections",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("probe", sa.LargeBinary(), nullable=False),
        sa.Column("space", sa.Uuid(), nullable=False),
        sa.Column("error", sa.String(), nullable=True),
        sa.Column("changed_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("name", name="index_collections_pk"),
    )
    op.create_table(
        "index_tasks",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("collection", sa.String(), nullable=False),
        sa.Column("memory_number", sa.BigInteger(), nullable=False),
        sa.Column("bulk", sa.Boolean(), nullable=False),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        sa.Column("leased_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column(
            "created_at", sa.DateTime(timezone=True), server_default=sa.func.now(), nullable=False
        ),
        sa.PrimaryKeyConstraint("id", name="index_tasks_pk"),
    )
    op.create_index("index_tasks_in_order", "index_tasks", ["collection", "bulk", "id"])
    op.create_table(
        "instance",
        sa.Column("hash_key", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("hash_key", name="instance_pk"),
    )
    op.create_table(
        "memory_vectors",
        sa.Column("memory_number", sa.BigInteger(), nullable=False),
        sa.Column("space", sa.Uuid(), nullable=False),
        sa.Column("content_version", sa.Integer(), nullable=False),
        sa.Column("vectors", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("memory_number", "space", name="memory_vectors_pk"),
    )
    op.create_table(
        "postings",
        sa.Column("scope_id", sa.Uuid(), nullable=False),
        sa.Column("term", sa.BigInteger(), nullable=False),
        sa.Column("memory_number", sa.BigInteger(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint(
            "scope_id",
            "term",
            "memory_number",
            name="postings_pk",
            postgresql_include=["count", "length"],
        ),
    )
    op.create_table(
        "scopes",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("parent_id", sa.Uuid(), nullable=True),
        sa.Column("root_id", sa.Uuid(), nullable=False),
        sa.Column("external_id", sa.String(), nullable=True),
        sa.Column("external_id_owner", sa.Uuid(), nullable=True),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("active_count", sa.BigInteger(), nullable=False),
        sa.Column("forgotten_count", sa.BigInteger(), nullable=False),
        sa.Column("term_total", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["parent_id"], ["scopes.id"], name="scopes_parent_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="scopes_pk"),
    )
    op.create_index(
        "scopes_external_id_key", "scopes", ["external_id_owner", "external_id"], unique=True
    )
    op.create_index("scopes_parent_id_index", "scopes", ["parent_id"])
    op.create_index("scopes_root_id_index", "scopes", ["root_id"])
    op.create_table(
        "term_counts",
        sa.Column("scope_id", sa.Uuid(), nullable=False),
        sa.Column("term", sa.BigInteger(), nullable=False),
        sa.Column("memories", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("scope_id", "term", name="term_counts_pk"),
    )
    op.create_table(
        "users",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("external_id", sa.String(), nullable=True),
        sa.Column("is_admin", sa.Boolean(), nullable=False),
        sa.Column("settings", postgresql.JSONB(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="users_pk"),
        sa.UniqueConstraint("external_id", name="users_external_id_key"),
        sa.UniqueConstraint("name", name="users_name_key"),
    )
    op.create_table(
        "erased_texts",
        sa.Column("scope_id", sa.Uuid(), nullable=False),
        sa.Column("keyed_hash", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["scope_id"], ["scopes.id"], name="erased_texts_scope_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("scope_id", "keyed_hash", name="erased_texts_pk"),
    )
    op.create_table(
        "idempotency_records",
        sa.Column("user_id", sa.Uuid(), nullable=False),
        sa.Column("key_digest", sa.LargeBinary(), nullable=False),
        sa.Column("request_digest", sa.LargeBinary(), nullable=False),
        sa.Column("result", postgresql.JSONB(none_as_null=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="idempotency_records_user_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "key_digest", name="idempotency_records_pk"),
    )
    op.create_index("idempotency_records_created_at_index", "idempotency_records", ["created_at"])
    op.create_table(
        "members",
        sa.Column("scope_id", sa.Uuid(), nullable=False),
        sa.Column("user_id", sa.Uuid(), nullable=False),
        sa.Column("role", sa.String(32), nullable=False),
        sa.ForeignKeyConstraint(
            ["scope_id"], ["scopes.id"], name="members_scope_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="members_user_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("scope_id", "user_id", name="members_pk"),
    )
    op.create_index("members_user_id_index", "members", ["user_id"])
    op.create_table(
        "memories",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("scope_id", sa.Uuid(), nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("origin", sa.String(32), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("content_version", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("tags", sa.ARRAY(sa.Text()), nullable=False),
        sa.Column("text_hash", sa.LargeBinary(), nullable=False),
        sa.Column("title_key", sa.Text(collation="C"), nullable=False),
        sa.Column("folded", sa.String(), nullable=False),
        sa.Column("terms", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["scope_id"], ["scopes.id"], name="memories_scope_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="memories_pk"),
        sa.UniqueConstraint("number", name="memories_number_key"),
        sa.UniqueConstraint("scope_id", "text_hash", name="memories_scope_id_text_hash_key"),
    )
    op.create_index(
        "memories_by_created", "memories", ["scope_id", "status", "created_at", "number"]
    )
    op.create_index("memories_by_title", "memories", ["scope_id", "status", "title_key", "number"])
    op.create_index(
        "memories_by_updated", "memories", ["scope_id", "status", "updated_at", "number"]
    )
    op.create_table(
        "tokens",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("user_id", sa.Uuid(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("configured", sa.Boolean(), nullable=False),
        sa.Column("read_only", sa.Boolean(), nullable=False),
        sa.Column("service", postgresql.JSONB(none_as_null=True), nullable=True),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="tokens_user_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="tokens_pk"),
        sa.UniqueConstraint("digest", name="tokens_digest_key"),
    )
    op.create_index("tokens_user_id_index", "tokens", ["user_id"])
    op.create_table(
        "turns",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("user_id", sa.Uuid(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("turn_id", sa.String(), nullable=False),
        sa.Column("scope_id", sa.Uuid(), nullable=False),
        sa.Column("messages", postgresql.JSONB(none_as_null=True), nullable=True),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("utc_offset_seconds", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="turns_user_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="turns_pk"),
        sa.UniqueConstraint(
            "user_id", "session_id", "turn_id", name="turns_user_id_session_id_turn_id_key"
        ),
    )
    op.create_index("turns_scope_id_index", "turns", ["scope_id"])
    op.create_index(
        "turns_with_text", "turns", ["created_at"], postgresql_where=sa.text("messages IS NOT NULL")
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("user_id", sa.Uuid(), nullable=False),
        sa.Column("turn_id", sa.Uuid(), nullable=False),
        sa.Column("service_token_id", sa.Uuid(), nullable=True),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("claim", sa.Uuid(), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("outcomes", postgresql.JSONB(none_as_null=True), nullable=True),
        sa.Column("last_error", sa.String(), nullable=True),
        sa.Column("last_error_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["turn_id"], ["turns.id"], name="jobs_turn_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="jobs_user_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="jobs_pk"),
        sa.UniqueConstraint("turn_id", name="jobs_turn_id_key"),
    )
    op.create_index("jobs_of_user", "jobs", ["user_id", "created_at", "id"])
    op.create_index(
        "jobs_unfinished",
        "jobs",
        ["user_id", "created_at", "id"],
        postgresql_where=sa.text("status IN ('queued', 'running')"),
    )
    op.create_table(
        "memory_sources",
        sa.Column("memory_id", sa.Uuid(), nullable=False),
        sa.Column("turn_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(
            ["memory_id"], ["memories.id"], name="memory_sources_memory_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["turn_id"], ["turns.id"], name="memory_sources_turn_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("memory_id", "turn_id", name="memory_sources_pk"),
    )
    op.create_index("memory_sources_turn_id_index", "memory_sources", ["turn_id"])
    op.create_table(
        "memory_versions",
        sa.Column("memory_id", sa.Uuid(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("scope_id", sa.Uuid(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("text_hash", sa.LargeBinary(), nullable=False),
        sa.Column("tags", sa.ARRAY(sa.Text()), nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("action", sa.String(32), nullable=False),
        sa.Column("reason", sa.String(), nullable=True),
        sa.Column("actor_id", sa.Uuid(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["actor_id"], ["users.id"], name="memory_versions_actor_id_fk", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["memory_id"], ["memories.id"], name="memory_versions_memory_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("memory_id", "version", name="memory_versions_pk"),
    )
    op.create_index("memory_versions_actor_id_index", "memory_versions", ["actor_id"])
    op.create_table(
        "reviews",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("scope_id", sa.Uuid(), nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("relation", sa.String(32), nullable=False),
        sa.Column("title", sa.String(), nullable=True),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("proposed_text", sa.String(), nullable=False),
        sa.Column("text_hash", sa.LargeBinary(), nullable=False),
        sa.Column("tags", sa.ARRAY(sa.Text()), nullable=False),
        sa.Column("reason", sa.String(), nullable=True),
        sa.Column("target_id", sa.Uuid(), nullable=True),
        sa.Column("target_version", sa.Integer(), nullable=True),
        sa.Column("promoted_id", sa.Uuid(), nullable=True),
        sa.Column("memory_id", sa.Uuid(), nullable=True),
        sa.Column("proposer_id", sa.Uuid(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("settled_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["memory_id"], ["memories.id"], name="reviews_memory_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["promoted_id"], ["memories.id"], name="reviews_promoted_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["proposer_id"], ["users.id"], name="reviews_proposer_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["scope_id"], ["scopes.id"], name="reviews_scope_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["target_id"], ["memories.id"], name="reviews_target_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="reviews_pk"),
    )
    op.create_index("reviews_by_text", "reviews", ["scope_id", "text_hash"])
    op.create_index("reviews_in_scope", "reviews", ["scope_id", "status", "created_at", "id"])
    op.create_index("reviews_memory_id_index", "reviews", ["memory_id"])
    op.create_index("reviews_promoted_id_index", "reviews", ["promoted_id"])
    op.create_index("reviews_proposer_id_index", "reviews", ["proposer_id"])
    op.create_index("reviews_target_id_index", "reviews", ["target_id"])
    op.create_table(
        "review_sources",
        sa.Column("review_id", sa.Uuid(), nullable=False),
        sa.Column("turn_id", sa.Uuid(), nullable=False),
        sa.ForeignKeyConstraint(
            ["review_id"], ["reviews.id"], name="review_sources_review_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["turn_id"], ["turns.id"], name="review_sources_turn_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("review_id", "turn_id", name="review_sources_pk"),
    )
    op.create_index("review_sources_turn_id_index", "review_sources", ["turn_id"])
    op.create_table(
        "service_visits",
        sa.Column("token_id", sa.Uuid(), nullable=False),
        sa.Column("user_id", sa.Uuid(), nullable=False),
        sa.Column("recorded_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["token_id"], ["tokens.id"], name="service_visits_token_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="service_visits_user_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("token_id", "user_id", name="service_visits_pk"),
    )
    op.create_index("service_visits_user_id_index", "service_visits", ["user_id"])
    op.create_table(
        "sign_in_codes",
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("token_id", sa.Uuid(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["token_id"], ["tokens.id"], name="sign_in_codes_token_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("digest", name="sign_in_codes_pk"),
    )
    op.create_index("sign_in_codes_token_id_index", "sign_in_codes", ["token_id"])
    op.execute(
        "INSERT INTO instance VALUES (uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()))"
    )
