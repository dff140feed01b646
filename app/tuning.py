"""The numbers that ranking goes by. `BANZ_RANKING` varies them, which the benchmarks use."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cutoff:
    # Whether the message calls for anything: the match that is needed, and what moves that.
    calls_for_memory: float = 0.228
    literal_weight: float = 0.5
    generality_weight: float = 0.35
    plainly_general_weight: float = 0.35
    first_person_bonus: float = 0.07
    length_weight: float = 0.08

    # What comes with the best.
    share_of_best: float = 0.55
    good_by_itself: float = 0.27
    loose_places: int = 5
    loosely_good: float = 0.18
    loose_generality_weight: float = 0.15
    first_places: int = 10
    later_share_of_best: float = 0.8

    # Without vectors.
    least_literal: float = 0
    literal_share_of_best: float = 0.55


@dataclass(frozen=True, slots=True)
class Tuning:
    # Reading a message and a memory.
    most_parts: int = 12
    """Of a long message, each embedded by itself."""
    questions_searched: int = 3
    whole_memory_bytes: int = 480
    """A longer memory is embedded in pieces."""

    # Words: BM25. Memories are short, so a repeat says little, and only an unusual length counts.
    saturation: float = 0.6
    length_penalty: float = 0.25
    usual_length: int = 60
    imagined_memories: int = 20
    """In a scope of three memories, a word that one holds is not therefore common."""
    character_weight: float = 0.5
    rare_memories: int = 3
    """An identifier that no more memories hold is rare."""

    # Candidates.
    candidates: int = 24
    wider_for_a_period: int = 3

    # The score.
    literal_weight: float = 0.5
    similarity_per_literal: float = 0.6
    """About what a memory's similarity would be, for its literal score, if it had a vector."""
    whole_share: float = 0.35
    """Of a long message's score; the rest comes from its best part."""
    aside_penalty: float = 0.2
    identifier_bonus: float = 0.2
    period_gain: float = 0.5
    hop_weight: float = 0.2

    # What is attached.
    memories: Cutoff = Cutoff()
    excerpts: Cutoff = Cutoff(
        calls_for_memory=0.42,
        plainly_general_weight=0.8,
        share_of_best=0.55,
        good_by_itself=0.36,
        loose_places=0,
        first_places=16,
        least_literal=0.25,
    )
    answer_penalty: float = 0.2
    """What the assistant said matters less often than what the user did."""
    least_answer: float = 0.45
    excerpt_share: float = 0.6
    """Excerpts stop when the block has filled this much of its budget."""
    near_copy: float = 0.75
    """The share of their terms that near-copies have in common."""
    copies_attached: int = 3
    same_matter: float = 0.33
    """The similarity from which a later memory is the later word on an earlier one."""
    least_new_terms: int = 3
    """What must be left of an excerpt once the attached memories are cut from it."""
    holds_memory: float = 0.8
    """The share of a memory's terms with which an excerpt counts as saying it."""

    # Whether a passage says what is withheld, scored as if that were the query.
    says_withheld: float = 0.35
    says_outdated: float = 0.55
    """Quoting what has only ended or changed does less harm than quoting what was forgotten."""
    source_says_withheld: float = 0.25
    """In the turn that it was learned from."""
    asked_about_discount: float = 0.12
    words_of_withheld: float = 0.6
    """A literal score that is enough by itself."""

    # Search, which is more lenient than recall.
    loosely_related: float = 0.14
    searched_share_of_best: float = 0.7

    # The reranker.
    reranked: int = 20
    reranker_weight: float = 0.07
    least_reranker_trust: float = 0.2


DEFAULT_TUNING = Tuning()
