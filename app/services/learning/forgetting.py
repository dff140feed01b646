"""Doing as a user asks in a turn: "forget that I…", and "don't keep that"."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from sqlmodel import col, select

from app import limits
from app.db.database import Session, among
from app.db.tables import Memory, Review, Transcript, Turn
from app.learners.base import Learner
from app.schemas.learning import Fate, Finding
from app.search.terms import characters_of, query_terms, text_terms, words
from app.services.access import Caller
from app.services.learning import turn_text
from app.services.learning.evidence import Near, Neighbourhood, Thing
from app.services.learning.proposal import Target, tidy
from app.services.memories import editing, writes
from app.services.recall.candidates import MemoryCandidate
from app.services.recall.echoes import remove_echoes
from app.services.reviews import settling
from app.services.runtime import Runtime
from app.text.verbatim import Phrases
from app.vocabulary import MemoryStatus, ReviewStatus

_NOT_KEPT = "[not kept]"
_MOST_REQUESTS = 10
_MEMORIES_ASKED_ABOUT = 3
# The stemmer keeps "allergy" and "allergic" apart.
_WORD_START = 6
_FORMER = re.compile(
    r"\b(?:old|former|previous|earlier|outdated)\b|[旧舊]的?|(?:[以之先]前|原[来來先]|[过過]去)的?",
    re.IGNORECASE,
)
# With these, a request names a matter and does not say what is known of it.
_OPEN_PLACE = re.compile(
    r"^(?:where|who|when|which \w+|what)\b|哪[里裡儿兒]?|什[么麼]|[谁誰啥]|多少"
    r"|的(?:事[情儿兒]?|信息|情[况況])$",
    re.IGNORECASE,
)


class Request(NamedTuple):
    """A request to forget, and what of the speaker's own it means."""

    text: str
    memories: list[Target]
    review_ids: list[UUID]
    vectors: bytes


async def match(
    runtime: Runtime, caller: Caller, turn: Turn, asked: Sequence[str], *, past: bool
) -> list[Request]:
    """A request in a `past` conversation means nothing that was said after it."""
    learner, scope_ids = runtime.learners.require(), _own_scopes(caller, turn)

    def could_be_meant(memory: MemoryCandidate) -> bool:
        later = past and memory.said_at > turn.ended_at
        return not later and memory.metadata.get("agent") in (None, turn.meta.get("agent"))

    requests = []
    for text in (tidy(each, limits.TEXT_CHARS) for each in asked[:_MOST_REQUESTS]):
        around = Neighbourhood(runtime, text)
        memories = await _meant(learner, text, await around.memories(scope_ids, could_be_meant))
        pending = [] if past else [r for id_ in scope_ids for r in await around.pending(id_)]
        targets = [Target(memory.id, memory.scope_id, memory.text) for memory in memories]
        (vectors,) = await runtime.embedding.vectors_of([text])
        requests.append(Request(text, targets, await _meant(learner, text, pending), vectors))
    return requests


async def carry_out(
    runtime: Runtime,
    session: Session,
    caller: Caller,
    turn: Turn,
    requests: Sequence[Request],
    private: Sequence[str],
    before: Sequence[Turn],
) -> list[Finding]:
    """Leaves `turn.messages` as they are now stored."""
    written = {*_own_scopes(caller, turn), *filter(caller.access.may_write, [turn.scope_id])}
    await writes.lock_scopes(session, written)
    findings = []
    for request in requests:
        same = select(Memory).where(among(col(Memory.id), [m.id for m in request.memories]))
        memories = [
            memory
            for memory in await session.scalars(same)
            if Target(memory.id, memory.scope_id, memory.text) in request.memories
            and memory.status is MemoryStatus.ACTIVE
        ]
        reviews = select(Review).where(among(col(Review.id), request.review_ids))
        found = await _forget(session, caller, memories, (await session.scalars(reviews)).all())
        unmatched = Finding(text=request.text, outcome=Fate.DROPPED, reason="nothing_to_forget")
        findings += found or [unmatched]
        if not found and caller.access.personal and query_terms(request.text):
            # With no memory to withhold it, only its passages can go.
            own = col(Transcript.user_id) == caller.user_id
            await remove_echoes(runtime, session, own, request.text, request.vectors)

    if private and before and await _leave_out(session, before[-1].id, private) is not None:
        learned, proposed = await turn_text.learned_only_from(session, written, [before[-1].id])
        said = " ".join(private)
        found = await _forget(
            session,
            caller,
            [memory for memory in learned if turn_text.says_most_of(said, memory.text)],
            [each for each in proposed if turn_text.says_most_of(said, each.proposed_text)],
        )
        findings += [finding.model_copy(update={"text": None}) for finding in found]
    if private:
        turn.messages = await _leave_out(session, turn.id, private) or turn.messages
    return findings


def _own_scopes(caller: Caller, turn: Turn) -> list[UUID]:
    access = caller.access
    grant = access.grants.get(turn.scope_id)
    if grant and access.is_private(grant):
        return access.lineage_ids(grant.id)
    return [access.personal.id] if access.personal else []


async def _meant(learner: Learner, request: str, nearest: Sequence[Near[Thing]]) -> list[Thing]:
    """Those that say what the request says, or the only one that it names."""
    if not query_terms(request):
        return []
    if (matter := _OPEN_PLACE.sub(" ", request)) != request and (named := _named(matter, nearest)):
        return named
    if _OPEN_PLACE.match(request):
        return []
    meant = [
        each.thing
        for each in nearest[:_MEMORIES_ASKED_ABOUT]
        if await _says(learner, each.text, request)
    ]
    if not meant and nearest:
        verdict = await learner.judge(request, [each.text for each in nearest])
        if verdict.target is not None and verdict.relation == "duplicate":
            meant = [nearest[verdict.target].thing]
    return meant or _named(request, nearest)


async def _says(learner: Learner, text: str, request: str) -> bool:
    """`repeats` errs towards yes, which suits blocking. To forget, the words must agree as well."""
    terms, held = query_terms(request), {term[:_WORD_START] for term in text_terms(text)}
    if held.issuperset(term[:_WORD_START] for term in terms):
        return await learner.repeats(text, [request])
    if {*terms, *characters_of(terms)}.isdisjoint(text_terms(text)):
        return False
    return (await learner.judge(text, [request])).relation == "duplicate"


def _named(request: str, nearest: Sequence[Near[Thing]]) -> list[Thing]:
    """A memory does not call itself old, so "my old address" may mean "My address is…"."""
    for name in filter(query_terms, (request, _FORMER.sub("", request))):
        named = [each for each in nearest if set(words(name)) <= set(words(each.text))]
        named = [each for each in named if Phrases([name]).find(each.text)] or named
        if named:
            return [named[0].thing] if len(named) == 1 else []
    return []


async def _forget(
    session: Session, caller: Caller, memories: Sequence[Memory], reviews: Sequence[Review]
) -> list[Finding]:
    await editing.set_statuses(session, caller, memories, MemoryStatus.FORGOTTEN)
    findings = [
        Finding(text=m.text, outcome=Fate.FORGOTTEN, scope_id=m.scope_id, memory_id=m.id)
        for m in memories
    ]
    for review in reviews:
        if review.status is ReviewStatus.PENDING:
            await settling.mark(session, caller, review, ReviewStatus.REJECTED)
            where = {"scope_id": review.scope_id, "review_id": review.id}
            findings.append(Finding(text=review.proposed_text, outcome=Fate.FORGOTTEN, **where))
    return findings


async def _leave_out(
    session: Session, turn_id: UUID, private: Sequence[str]
) -> list[dict[str, str]] | None:
    """The turn without these words, nor the replies that may echo them. None if it has none."""
    turn = await session.get(
        Turn, turn_id, with_for_update={"key_share": True}, populate_existing=True
    )
    if turn is None or turn.messages is None:
        return None
    phrases, messages, replying = Phrases(private), [], False
    for message in turn.messages:
        text = _NOT_KEPT if replying else message["text"]
        if message["role"] == "user":
            text = phrases.replace(message["text"], _NOT_KEPT)
            replying = text != message["text"]
        messages.append(message | {"text": text})
    if messages == turn.messages:
        return None

    def is_private(found: str) -> bool:
        return turn_text.says_most_of(" ".join(private), found)

    await turn_text.rewrite(session, turn, messages, is_private)
    return messages
