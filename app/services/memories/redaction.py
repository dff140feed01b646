"""Cutting an erased memory's text from the turns and reviews that hold it."""

import asyncio
import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    CompoundSelect,
    Text,
    any_,
    cast,
    func,
    literal,
    literal_column,
    or_,
    true,
)
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from app.db.database import Session, among
from app.db.tables import (
    Memory,
    MemoryVersion,
    Review,
    Scope,
    Turn,
)
from app.services.access import Caller
from app.services.learning import turn_text
from app.text import verbatim
from app.text.normalize import HAN
from app.text.sentences import size
from app.text.verbatim import Phrases

MARK = "[erased]"
# A text of this size does not turn up in someone else's turn or review by chance.
_DISTINCTIVE_BYTES = 18
_TURNS_AT_ONCE = 100
_MOST_PATTERNS = 50
_SAME_IN_EVERY_LOCALE = re.compile(f"[a-z0-9]+|[{HAN}]")


class Erased(NamedTuple):
    """All that one memory ever said, and where."""

    memory: Memory
    texts: dict[bytes, str]
    scope_ids: set[UUID]
    phrases: Phrases
    distinctive: Phrases

    @classmethod
    def of(cls, memory: Memory, versions: Sequence[Sequence[Any]]) -> "Erased":
        """Each version gives its scope, its hash and its text."""
        # Of two versions with one hash, one may be blank already.
        texts = {digest: text for _, digest, text in sorted(versions, key=lambda v: v[2] != MARK)}
        distinctive = (text for text in texts.values() if size(text) >= _DISTINCTIVE_BYTES)
        scope_ids = {scope_id for scope_id, _, _ in versions}
        return cls(memory, texts, scope_ids, Phrases(texts.values()), Phrases(distinctive))

    @property
    def readers(self) -> SelectOfScalar[UUID]:
        """The scopes in which it could be recalled."""
        keys = Scope.id, Scope.parent_id, Scope.root_id
        return select(Scope.id).where(or_(*(among(col(key), self.scope_ids) for key in keys)))


async def erase_sources(session: Session, erased: Erased, ids: CompoundSelect[UUID]) -> None:
    """With the earlier words that a source only confirmed, as "yes, remember that" does."""
    sources = (await session.scalars(select(Turn).where(col(Turn.id).in_(ids)))).all()
    learned = select(MemoryVersion.text).where(
        MemoryVersion.memory_id == erased.memory.id,
        col(MemoryVersion.version).in_([1, erased.memory.version]),
    )
    versions = set(await session.scalars(learned))
    for source in sources:
        found = (
            f.get("text")
            for f in source.findings or []
            if f.get("memory_id") == str(erased.memory.id)
        )
        said = " ".join(m["text"] for m in source.messages or [] if m["role"] == "user")
        facts = [
            fact
            for fact in set(filter(None, found)) or versions
            if not turn_text.says_most_of(said, fact)
        ]
        if facts:
            await _erase_confirmed(session, source, facts)
    await turn_text.drop_text(session, [source.id for source in sources])


async def _erase_confirmed(session: Session, source: Turn, facts: Sequence[str]) -> None:
    def says_it(text: str) -> bool:
        return any(turn_text.says_most_of(text, fact) for fact in facts)

    earlier = turn_text.before(source).with_for_update(key_share=True)
    for turn in (await session.scalars(earlier)).all():
        if any(says_it(message["text"]) for message in turn.messages or []):
            messages = [
                m | {"text": MARK} if says_it(m["text"]) else m for m in turn.messages or []
            ]
            await turn_text.rewrite(session, turn, messages, says_it)


async def redact_reviews(session: Session, caller: Caller, erased: Erased) -> None:
    """Other proposals that quote it go. Reasons lose the quotation, also once in a version."""
    above = select(Scope.root_id).where(among(col(Scope.id), erased.scope_ids))
    nearby = select(Scope.id).where(col(Scope.root_id).in_(above))
    writable = [id_ for id_ in await session.scalars(nearby) if caller.access.may_write(id_)]
    in_reach = {*writable, *erased.scope_ids}
    parts = func.concat_ws(" ", Review.title, Review.text, Review.reason)
    reviews = select(Review).where(among(col(Review.scope_id), in_reach), _may_hold(parts, erased))
    for review in (await session.scalars(reviews)).all():
        phrases = erased.phrases if review.proposer_id == caller.user_id else erased.distinctive
        if review.scope_id in erased.scope_ids and phrases.find(review.text):
            await session.delete(review)
            continue
        review.reason = review.reason and phrases.replace(review.reason, MARK)
        review.title = None if phrases.find(review.title or "") else review.title
    versions = (
        select(MemoryVersion)
        .join(Memory)
        .where(
            among(col(Memory.scope_id), in_reach),
            col(Memory.id) != erased.memory.id,
            col(Memory.version) > 1,
            col(MemoryVersion.reason).is_not(None),
            _may_hold(col(MemoryVersion.reason), erased),
        )
    )
    for version in await session.scalars(versions):
        phrases = erased.phrases if version.actor_id == caller.user_id else erased.distinctive
        version.reason = phrases.replace(version.reason or "", MARK)


async def redact_turns(session: Session, caller: Caller, erased: Erased) -> None:
    """Turns that only repeat the text keep the rest of theirs.

    A colleague's own words are never changed: only what an assistant may have recalled is.
    """
    own = col(Turn.user_id) == caller.user_id
    if caller.service_token_id:
        own &= among(col(Turn.scope_id), caller.access.readable_ids)
    recalling = col(Turn.scope_id).in_(erased.readers) & (
        col(Turn.created_at) > erased.memory.created_at
    )
    stored = func.concat(cast(col(Turn.messages), Text), cast(col(Turn.findings), Text))
    repeating = select(Turn.id).where(own | recalling, _may_hold(stored, erased))
    ids = (await session.scalars(repeating.order_by(col(Turn.id)))).all()
    for start in range(0, len(ids), _TURNS_AT_ONCE):
        some = select(Turn).where(among(col(Turn.id), ids[start : start + _TURNS_AT_ONCE]))
        locked = some.with_for_update(key_share=True).execution_options(populate_existing=True)
        for turn in (await session.scalars(locked)).all():
            await _redact_turn(session, turn, erased, own=turn.user_id == caller.user_id)


async def _redact_turn(session: Session, turn: Turn, erased: Erased, *, own: bool) -> None:
    phrases = erased.phrases if own else erased.distinctive
    messages = await asyncio.to_thread(
        lambda: [
            m | {"text": phrases.replace(m["text"], MARK)} if own or m["role"] != "user" else m
            for m in turn.messages or []
        ]
    )
    quoted = any(phrases.find(each.get("text") or "") for each in turn.findings or [])
    if turn.messages and (messages != turn.messages or quoted):
        await turn_text.rewrite(session, turn, messages, lambda text: bool(phrases.find(text)))


def _may_hold(column: Any, erased: Erased) -> ColumnElement[bool]:
    """A rough sieve, so that only a few texts leave the database to be searched."""
    if len(erased.texts) > _MOST_PATTERNS:
        return true()
    patterns = [
        "%".join(
            ["", *list(filter(_SAME_IN_EVERY_LOCALE.fullmatch, verbatim.tokens(text)))[:8], ""]
        )
        for text in erased.texts.values()
    ]
    folded = func.lower(func.normalize(column, literal_column("NFKC")).collate("C"))
    return func.replace(folded, "ß", "ss").like(any_(literal(patterns, ARRAY(Text))))
