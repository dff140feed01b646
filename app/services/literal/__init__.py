"""Literal search: BM25 over postings in Postgres."""

from app.services.literal.matching import (
    FREQUENCIES,
    Frequencies,
    QueryTerms,
    WeightedQuery,
    best_matches,
    best_numbers,
    weigh,
)
from app.services.literal.packing import TermTable, length_of, pack_terms, unpack_terms
from app.services.literal.postings import Document, add, remove

__all__ = [
    "FREQUENCIES",
    "Document",
    "Frequencies",
    "QueryTerms",
    "TermTable",
    "WeightedQuery",
    "add",
    "best_matches",
    "best_numbers",
    "length_of",
    "pack_terms",
    "remove",
    "unpack_terms",
    "weigh",
]
