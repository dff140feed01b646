"""Filling large stores straight by SQL, since embedding a million texts would take over an hour.

Each text joins two of a few embedded parts, and its vector is the sum of theirs. So all texts and
vectors differ, and a text is still near the queries that its words answer.
"""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID, uuid4, uuid5

import numpy as np

from app.config import Config
from app.db.database import Connection
from app.db.tables import now
from app.inference.embedder import Vectors, unit_rows
from app.inference.local import LocalEmbedder
from app.search.terms import term_key, text_terms
from app.search.vector_index import pack_vectors
from app.server.stores import existing_database
from app.services.literal.packing import TERM, length_of
from app.services.memories.content import text_hash

_AT_ONCE = 50_000
_PASSAGES_A_TURN = 4
_TURNS_A_SESSION = 10
_NOISE = 0.005

# A row of `postings` in COPY's binary format: a count of fields, and each after its size.
_POSTING = np.dtype(">i2, >i4,V16, >i4,>i8, >i4,>i8, >i4,>i4, >i4,>i4")
_COPY_START, _COPY_END = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff\xff"


class _Blend(NamedTuple):
    text: str
    terms: bytes
    vectors: bytes


class Parts:
    def __init__(self, texts: Sequence[str], embedder: LocalEmbedder) -> None:
        self.texts = texts
        self._terms = [list(map(term_key, text_terms(text))) for text in texts]
        self._vectors: Vectors = embedder.encode(texts)

    def blends(self, numbers: range) -> Iterator[_Blend]:
        chance = np.random.default_rng(numbers.start)
        pairs = chance.integers(len(self.texts), size=(len(numbers), 2))
        sums = self._vectors[pairs].sum(axis=1)
        vectors = unit_rows(sums + _NOISE * chance.standard_normal(sums.shape, np.float32))
        for number, (first, second), vector in zip(numbers, pairs.tolist(), vectors, strict=True):
            terms = Counter([*self._terms[first], *self._terms[second], term_key(str(number))])
            text = f"{self.texts[first]} {self.texts[second]} #{number}"
            yield _Blend(text, np.array([*terms.items()], TERM).tobytes(), pack_vectors(vector))


@dataclass(frozen=True)
class Store:
    """One user's personal scope on a running server."""

    data_dir: Path
    user_id: UUID

    async def add_memories(self, parts: Parts, count: int) -> None:
        await self._fill(self._memories, parts, count)

    async def add_passages(self, parts: Parts, count: int) -> None:
        await self._fill(self._passages, parts, count)

    async def _fill(self, write: Any, parts: Parts, count: int) -> None:
        config = Config(data_dir=self.data_dir, database_url=None)
        async with existing_database(config, "benchmark") as db:
            connection = await db.connect()
            scope_id = await connection.fetchval(
                "SELECT id FROM scopes JOIN members ON scope_id = id"
                " WHERE kind = 'personal' AND user_id = $1",
                self.user_id,
            )
            for start in range(0, count, _AT_ONCE):
                blends = list(parts.blends(range(start, min(count, start + _AT_ONCE))))
                async with connection.transaction():
                    holder_id, numbers = await write(connection, scope_id, blends)
                    await _make_searchable(connection, holder_id, numbers, blends)
            await connection.execute(
                "INSERT INTO term_counts SELECT $1, term, count(*) FROM postings"
                " WHERE scope_id = $1 GROUP BY term",
                holder_id,
            )
            await connection.execute("VACUUM ANALYZE")

    async def _memories(
        self, connection: Connection, scope_id: UUID, blends: Sequence[_Blend]
    ) -> tuple[UUID, list[int]]:
        numbers, moment = await _numbers(connection, "memories", len(blends)), now()
        same = {"scope_id": scope_id, "status": "active", "origin": "imported", "tags": []}
        same |= {"version": 1, "content_version": 1, "pinned": False, "meta": "{}"}
        same |= dict.fromkeys(("said_at", "created_at", "updated_at"), moment)
        rows = [
            same
            | dict.fromkeys(("title", "title_key", "text", "folded"), one.text)
            | {"id": uuid4(), "number": n, "terms": one.terms, "text_hash": text_hash(one.text)}
            for n, one in zip(numbers, blends, strict=True)
        ]
        await _copy(connection, "memories", rows)
        await connection.execute(
            "UPDATE scopes SET active_count = active_count + $2, term_total = term_total + $3"
            " WHERE id = $1",
            scope_id,
            *_sizes(blends),
        )
        return scope_id, numbers

    async def _passages(
        self, connection: Connection, scope_id: UUID, blends: Sequence[_Blend]
    ) -> tuple[UUID, list[int]]:
        transcript_id = uuid5(self.user_id, str(scope_id))
        await connection.execute(
            "INSERT INTO transcripts (id, user_id, scope_id, passage_count, term_total,"
            " last_said_at, utc_offset_seconds) VALUES ($1, $2, $3, $4, $5, now(), 0)",
            transcript_id,
            self.user_id,
            scope_id,
            *_sizes(blends),
        )
        same = {"user_id": self.user_id, "scope_id": scope_id, "messages": "[]", "meta": "{}"}
        same |= {"awaits_passages": False, "utc_offset_seconds": 0, "created_at": now()}
        turns: list[dict[str, Any]] = [
            same
            | {"id": uuid4(), "session_id": str(at // _TURNS_A_SESSION), "turn_id": str(at)}
            | {"ended_at": now() - timedelta(hours=at)}
            for at in range(len(blends) // _PASSAGES_A_TURN + 1)
        ]
        await _copy(connection, "turns", turns)
        numbers, rows = await _numbers(connection, "passages", len(blends)), []
        for at, (number, one) in enumerate(zip(numbers, blends, strict=True)):
            turn, place = turns[at // _PASSAGES_A_TURN], at % _PASSAGES_A_TURN
            rows.append(
                {"id": uuid4(), "number": number, "transcript_id": transcript_id}
                | {"turn_id": turn["id"], "said_at": turn["ended_at"]}
                | {"role": "assistant" if place else "user", "text": one.text, "terms": one.terms}
                | {"in_reply_to": blends[at - place].text[:150] if place else ""}
            )
        await _copy(connection, "passages", rows)
        return transcript_id, numbers


def _sizes(blends: Sequence[_Blend]) -> tuple[int, int]:
    return len(blends), length_of(b"".join(one.terms for one in blends))


async def _numbers(connection: Connection, table: str, count: int) -> list[int]:
    taken = "SELECT nextval((SELECT pg_get_serial_sequence($1, 'number')::regclass))"
    rows = await connection.fetch(f"{taken} FROM generate_series(1, $2)", table, count)
    return [row[0] for row in rows]


async def _copy(connection: Connection, table: str, rows: Sequence[dict[str, Any]]) -> None:
    records = (tuple(row.values()) for row in rows)
    await connection.copy_records_to_table(table, records=records, columns=list(rows[0]))


async def _make_searchable(
    connection: Connection, holder_id: UUID, numbers: Sequence[int], blends: Sequence[_Blend]
) -> None:
    """The server's own worker then puts the stored vectors into the index."""
    terms = np.frombuffer(b"".join(one.terms for one in blends), TERM)
    owners = np.repeat(np.arange(len(blends)), [len(one.terms) // TERM.itemsize for one in blends])
    lengths = np.bincount(owners, terms["count"])[owners]
    scope, holders = np.void(holder_id.bytes), np.array(numbers)[owners]
    fields = 5, 16, scope, 8, terms["key"], 8, holders, 4, terms["count"], 4, lengths
    postings = np.empty(len(terms), _POSTING)
    for name, values in zip(_POSTING.names or (), fields, strict=True):
        postings[name] = values
    in_order = postings[terms["key"].argsort(kind="stable")]
    source = io.BytesIO(_COPY_START + in_order.tobytes() + _COPY_END)
    await connection.copy_to_table("postings", source=source, format="binary")

    ((name, space),) = await connection.fetch(
        "SELECT name, space FROM index_collections WHERE state = 'active'"
    )
    vectors = [
        {"memory_number": number, "space": space, "content_version": 1, "vectors": one.vectors}
        for number, one in zip(numbers, blends, strict=True)
    ]
    await _copy(connection, "memory_vectors", vectors)
    tasks = [{"collection": name, "memory_number": number, "bulk": True} for number in numbers]
    await _copy(connection, "index_tasks", tasks)
