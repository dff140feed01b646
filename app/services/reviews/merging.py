"""What a memory becomes when a proposal replaces, supplements or repeats it."""

from dataclasses import replace

from app import limits
from app.db.tables import Memory, Review, now
from app.search.terms import query_terms, text_terms
from app.services.memories.content import Content, joined_metadata
from app.text.normalize import canonical, derive_title, own_title
from app.vocabulary import MemoryStatus, Relation


def replaced(old: Content, new: Content) -> Content:
    return old.edited(
        own_title(new.title, new.text) or title_unless_stale(old, new.text),
        new.text,
        said_at=new.said_at,
        expires_at=new.expires_at,
        pinned=old.pinned or new.pinned,
        metadata=joined_metadata(new.metadata, old.metadata),
    ).with_tags(new.tags)


def supplemented(old: Content, new: Content, merged_text: str) -> Content:
    return old.edited(
        title_unless_stale(old, merged_text),
        merged_text,
        said_at=max(filter(None, [old.said_at, new.said_at or now()])),
        metadata=joined_metadata(old.metadata, new.metadata),
    ).with_tags(new.tags)


def renewed(old: Content, new: Content) -> Content:
    """A later word may pin a memory or move its end. It gives none to one that had none."""
    said_at = new.said_at or now()
    if old.said_at and said_at <= old.said_at:
        return old
    moves_end = old.expires_at and (new.expires_at or old.expires_at <= said_at)
    expires_at = new.expires_at if moves_end else old.expires_at
    changed = replace(old, expires_at=expires_at, pinned=old.pinned or new.pinned)
    return old if changed == old else replace(changed, said_at=said_at)


def proposed(review: Review) -> Content:
    """The proposal as a memory of its own."""
    title = review.title or derive_title(review.proposed_text)
    return replace(Content.of(review), title=title, text=review.proposed_text)


def changes_target(review: Review, target: Memory) -> bool:
    """Otherwise approval adds a memory."""
    in_reach = target.scope_id == review.scope_id and target.status is MemoryStatus.ACTIVE
    return in_reach and len(text_to_save(review, target)) <= limits.TEXT_CHARS


def text_to_save(review: Review, target: Memory | None) -> str:
    """A supplement whose merge is out of date is appended instead, so that no detail is lost."""
    by_a_person = review.version > 1 and review.text == review.proposed_text
    if not target or review.relation is not Relation.SUPPLEMENT or by_a_person:
        return review.text
    if target.content_version <= (review.target_version or 0):
        return review.text
    if canonical(review.proposed_text) in canonical(target.text):
        return target.text
    if canonical(target.text) in canonical(review.text):
        return review.text
    return f"{target.text.rstrip()}\n{review.proposed_text}"


def approved(review: Review, target: Memory) -> Content:
    old, new = Content.of(target), proposed(review)
    if review.relation is Relation.SUPPLEMENT:
        return supplemented(old, new, text_to_save(review, target))
    return replaced(old, new)


def title_unless_stale(old: Content, text: str) -> str:
    """Empty, and so derived anew, if it names something that the text no longer says."""
    gone = set(text_terms(old.text)) - set(text_terms(text))
    title = own_title(old.title, old.text) or ""
    return title if gone.isdisjoint(query_terms(title)) else ""
