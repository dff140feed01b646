"""Ranking must not quietly get worse. The data is the project's own, and model-labelled."""

from testkit.labelled import OWN_DATA, Marks, read_sets
from tests.support.api import eventually

(POOL,) = read_sets(OWN_DATA)[0].pools


async def filled(service):
    ann = await service.user("ann")
    await ann.import_entries([memory.entry() for memory in POOL.memories])
    return ann


async def marks(user, **fields):
    return Marks.of(
        [
            (POOL.gold_texts(query), await user.recalled(query.text, max_chars=9500, **fields))
            for query in POOL.queries
        ]
    )


async def test_ranking_and_cut_off_hold_their_marks(semantic):
    ann = await filled(semantic)
    await semantic.indexed()

    # Each bar leaves room for a query or two, as int8 arithmetic differs between processors.
    fast = await marks(ann)
    assert fast.recall >= 0.81
    assert fast.ndcg >= 0.75
    assert fast.quiet >= 0.9
    assert fast.median_items <= 5
    uncut = await marks(ann, min_score=0)
    assert uncut.recall >= 0.91
    assert uncut.ndcg >= 0.82

    async def reranks():
        return "not_reranked" not in (await ann.recall("押金", effort="thorough"))["notes"]

    await eventually(reranks, seconds=900)
    thorough = await marks(ann, effort="thorough")
    assert thorough.ndcg >= fast.ndcg + 0.01
    assert thorough.quiet == fast.quiet


async def test_words_alone_hold_their_marks(service):
    literal = await marks(await filled(service))
    assert literal.ndcg >= 0.5
    assert literal.quiet >= 0.5


def test_marks_are_computed_as_defined():
    answers = [({"a", "b"}, ["x", "a"]), ({"a"}, ["a"]), (set(), []), (set(), ["x"])]
    marked = Marks.of(answers)
    assert (marked.recall, marked.quiet, marked.median_items) == (0.75, 0.5, 1.5)
    assert round(marked.ndcg, 3) == 0.693
