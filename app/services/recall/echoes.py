"""Telling which passages say what a withheld text said, in its words or in others."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
from sqlalchemy import ColumnElement
from sqlmodel import col, select

from app.db.database import Session, among
from app.db.tables import Passage, Transcript
from app.inference.embedder import Vectors
from app.search.terms import query_terms
from app.search.vector_index import IndexUnavailable, pack_vectors, unpack_vectors
from app.services import literal, passages
from app.services.index import collections
from app.services.recall.candidates import PassageCandidate, Pool
from app.services.recall.meaning import Meaning
from app.services.runtime import Runtime
from app.services.withheld import Why, Withheld, WithheldTexts

_SUSPECTS = 4
_SEARCHED = 500
_UNRELATED = 0.2


async def remove_echoes(
    runtime: Runtime, session: Session, whose: ColumnElement[bool], text: str, vectors: bytes | None
) -> None:
    """For good, as the text is not kept to compare with. `whose` is a condition on `Transcript`."""
    if not (transcript_ids := (await session.scalars(select(Transcript.id).where(whose))).all()):
        return
    collection, calibration = await collections.to_search(runtime), runtime.embedding.calibration
    pool = Pool(runtime, collection, PassageCandidate, transcript_ids)
    words = await literal.weigh(runtime.db, transcript_ids, query_terms(text))
    found = await pool.by_words(words, _SEARCHED)
    gone, dimensions = Withheld(Why.FORGOTTEN, text, literal.pack_terms(text), []), 1
    if calibration and vectors:
        gone.vectors, dimensions = vectors, len(calibration.centre)
        queries = calibration.centred(unpack_vectors(vectors, dimensions))
        with suppress(IndexUnavailable):
            found = await pool.nearest(queries, _SEARCHED // len(queries), found)
    saying = await saying_withheld(runtime, found, [WithheldTexts([gone], dimensions)])
    if numbers := [passage.number for passage, says in zip(found, saying, strict=True) if says]:
        await passages.remove(session, among(col(Passage.number), numbers))


async def saying_withheld(
    runtime: Runtime,
    found: Sequence[PassageCandidate],
    withheld: Sequence[WithheldTexts],
    counts: Callable[[Withheld], bool] = lambda _: True,
    asked: Vectors | None = None,
) -> list[bool]:
    """Each withheld text that is near a passage is tried as a query: would it find the passage?

    Less is enough when the message, whose vector is `asked`, is itself about that text.
    """
    suspects = {
        id(text): text
        for texts in withheld
        for one in found
        for text in (
            *texts.nearest(one.terms, one.vectors, _SUSPECTS, counts),
            *filter(counts, texts.learned_from(one.turn_key)),
        )
    }.values()
    if not suspects:
        return [False] * len(found)
    tuning, each_ones_terms = runtime.config.ranking, [query_terms(text.text) for text in suspects]
    words = await literal.weigh(
        runtime.db,
        list({one.transcript_id for one in found}),
        [term for terms in each_ones_terms for term in terms],
        each_ones_terms,
        tuning,
    )
    by_words = words.match(literal.TermTable([one.terms for one in found]))[0][1:]
    similarity = _similarity(runtime, list(suspects), [one.vectors for one in found])
    scores = np.where(np.isnan(similarity), tuning.similarity_per_literal * by_words, similarity)
    scores += tuning.literal_weight * by_words
    is_source = np.array([[one.turn_key in text.turn_ids for one in found] for text in suspects])
    is_outdated = [[text.why in (Why.ENDS, Why.CORRECTED_AWAY)] for text in suspects]
    elsewhere = np.where(is_outdated, tuning.says_outdated, tuning.says_withheld)
    if asked is not None:
        closeness = np.nan_to_num(_similarity(runtime, list(suspects), [pack_vectors(asked)]))
        elsewhere = elsewhere - (closeness - _UNRELATED).clip(0, tuning.asked_about_discount)
    says = scores >= np.where(is_source, tuning.source_says_withheld, elsewhere)
    # With no vectors to go by, an echo in other words cannot be told from the rest of its turn.
    says |= is_source & np.isnan(similarity)
    says |= by_words >= tuning.words_of_withheld
    # A reply is quoted with its question, and tends to take it up.
    told_in = {
        one.turn_key
        for one, column in zip(found, says.T, strict=True)
        if one.role == "user" and column.any()
    }
    return [
        bool(column.any()) or (one.role == "assistant" and one.turn_key in told_in)
        for one, column in zip(found, says.T, strict=True)
    ]


def _similarity(
    runtime: Runtime, texts: Sequence[Withheld], found: Sequence[bytes | None]
) -> Vectors:
    """A row for each text, NaN where either has no vector."""
    table = np.full((len(texts), len(found)), np.nan, np.float32)
    embedded = [at for at, text in enumerate(texts) if text.vectors]
    if (calibration := runtime.embedding.calibration) and embedded:
        each = [
            unpack_vectors(texts[at].vectors or b"", len(calibration.centre)) for at in embedded
        ]
        by_piece, _ = Meaning(np.concatenate(each), [], calibration).compare(found)
        starts = np.cumsum([0, *map(len, each[:-1])])
        table[embedded] = np.maximum.reduceat(by_piece, starts)
    return table
