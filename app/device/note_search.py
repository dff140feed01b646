"""Finding device notes by their words, on the same terms as the server's literal search."""

from collections import Counter
from dataclasses import dataclass

from app.device.notes import Note, list_notes

_RELEVANT_SHARE = 0.3


@dataclass(frozen=True)
class NoteHit:
    note: Note
    score: float
    """The share of words that match, which is about what the server gives a literal match."""
    relevant: bool
    """It is worth attaching to a task, not merely listing in a search."""


def search_notes(query: str) -> list[NoteHit]:
    """Every note that shares a word with the query, best first."""
    notes = [note for note in list_notes() if note.text]
    if not notes or not query.strip():
        return []
    # The Chinese dictionaries load slowly, so only those who have notes wait for them.
    from app.search.terms import is_identifier, query_terms, text_terms

    asked = set(query_terms(query))
    matches = [asked.intersection(text_terms(f"{note.title}\n{note.text}")) for note in notes]
    holders = Counter(term for matched in matches for term in matched)

    def weight(terms: set[str]) -> float:
        return float(sum(max(holders[term], 1) ** -0.5 for term in terms)) or 1.0

    hits = []
    for note, matched in zip(notes, matches, strict=True):
        if not matched:
            continue
        share = weight(matched) / weight(asked)
        # A long message is about a note when it holds much of that note, or of its title.
        for part in (note.title, note.text):
            own = set(query_terms(part))
            if len(common := own & asked) >= min(2, len(own)) > 0:
                share = max(share, 0.8 * weight(common) / weight(own))
        relevant = share >= _RELEVANT_SHARE or any(map(is_identifier, matched))
        hits.append(NoteHit(note, share, relevant))
    return sorted(hits, key=lambda hit: -hit.score)
