"""What there is to read for a caller, from one query, which spares most recalls five others."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from uuid import UUID

from app.db.database import Database
from app.db.tables import now
from app.schemas.settings import ReviewMode
from app.services import literal
from app.services.access import Caller

_TRANSCRIPTS = """ARRAY(
    SELECT (id, scope_id, passage_count > 0, utc_offset_seconds) FROM transcripts
    WHERE user_id = $1 ORDER BY last_said_at DESC
)"""
_IN_MEMORIES, _IN_PASSAGES = (
    literal.FREQUENCIES.format(scopes=holders, terms="(SELECT $3::bigint[])::bigint[]")
    for holders in (
        "(SELECT $2::uuid[])::uuid[]",
        "ARRAY(SELECT id FROM transcripts WHERE user_id = $1 AND scope_id IN (SELECT unnest($2)))",
    )
)
_OVERVIEW = f"""
SELECT {_TRANSCRIPTS},
    ARRAY(SELECT counts FROM ({_IN_MEMORIES}) counts),
    ARRAY(SELECT counts FROM ({_IN_PASSAGES}) counts),
    bool_or(pins.held), bool_or(conflicts.held), bool_or(withheld_revision > 0)
FROM unnest((SELECT $2::uuid[])) AS asked(id) JOIN scopes USING (id)
LEFT JOIN LATERAL (
    SELECT true FROM memories WHERE scope_id = asked.id AND pinned LIMIT 1
) pins(held) ON true
LEFT JOIN LATERAL (
    SELECT true FROM reviews WHERE scope_id = asked.id AND status = 'pending'
        AND relation = 'conflict' AND proposer_id = $1 LIMIT 1
) conflicts(held) ON true
"""


@dataclass(frozen=True)
class Transcripts:
    """A user's own, in the scopes that are being read."""

    ids: list[UUID]
    scope_ids: list[UUID]
    """Where what was said in them may have been learned, and so be withheld."""
    zone: timezone
    """That of the user's last turn."""

    @classmethod
    async def of(cls, db: Database, caller: Caller, read: Collection[UUID]) -> "Transcripts":
        ((rows,),) = await db.fetch(f"SELECT {_TRANSCRIPTS}", caller.user_id)
        return cls.of_rows(rows, caller, read)

    @classmethod
    def of_rows(
        cls, rows: Sequence[tuple[UUID, UUID, bool, int]], caller: Caller, read: Collection[UUID]
    ) -> "Transcripts":
        zone = timezone(timedelta(seconds=rows[0][-1])) if rows else UTC
        settings, access = caller.settings, caller.access
        # People tell of themselves in any scope, so their conversations count as personal memory.
        if (
            not (access.personal and settings.recall_conversations)
            or settings.review_mode is ReviewMode.MANUAL
        ):
            return cls([], [], zone)
        scopes = {
            id_: scope for id_, scope, has_passages, _ in rows if has_passages and scope in read
        }
        homes = {home for scope in scopes.values() for home in access.lineage_ids(scope)}
        return cls(list(scopes), list(homes | {access.personal.id}), zone)

    def now(self, asked_at: datetime | None) -> datetime:
        return asked_at or now().astimezone(self.zone)


@dataclass(frozen=True)
class Overview:
    transcripts: Transcripts
    in_memories: literal.Frequencies
    in_passages: literal.Frequencies
    """Of the message's terms."""
    has_pins: bool
    has_pending_changes: bool
    withholds: bool

    @classmethod
    async def of(
        cls, db: Database, caller: Caller, scope_ids: Sequence[UUID], terms: literal.QueryTerms
    ) -> "Overview":
        """`scope_ids` must hold their ancestors and the personal scope, as a recall's do."""
        (row,) = await db.fetch(_OVERVIEW, caller.user_id, scope_ids, terms.keys)
        transcripts, in_memories, in_passages, *found = row
        own = Transcripts.of_rows(transcripts, caller, scope_ids)
        return cls(own, in_memories, in_passages, *map(bool, found))
